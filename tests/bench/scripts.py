"""The workloads of waken-bench as scenarios. Each function takes N and a number of rounds, and gives
the file and how many operations that is. With no rounds, a file only loads and boots."""
from timing import Json

PAUSE = {"sleep": "1us"}
SOME_TIME = ["1us", "100ms"]
Scripted = tuple[Json, int]


def crowd(size: int, steps: list[Json]) -> list[Json]:
    return [{"name": f"t{i}", "do": steps} for i in range(size)]


def repeat(rounds: int, *steps: object) -> list[Json]:
    return [{"loop": list(steps), "times": rounds}] if rounds else []


def waiters(kind: str, size: int, rounds: int) -> Scripted:
    objects = [{"name": "o", "kind": kind}]
    if kind in ("mutex", "semaphore"):
        return {"objects": objects, "tasks": crowd(size, repeat(rounds, {"lock": "o", "do": [PAUSE]}))}, size * rounds
    sends = rounds if kind in ("watch", "pubsub") else size * rounds
    sender = {"name": "sender", "do": repeat(sends, PAUSE, {"send": "o"})}
    return {"objects": objects, "tasks": [*crowd(size, [{"loop": [{"recv": "o"}]}]), sender]}, size * rounds


def select(size: int, rounds: int) -> Scripted:
    steps = repeat(rounds, {"select": [[{"recv": "o"}], ["yield"]]}, {"work": "1ns"})
    return {"objects": [{"name": "o", "kind": "signal"}], "tasks": crowd(size, steps)}, size * rounds


def timeout(size: int, rounds: int) -> Scripted:
    steps = repeat(rounds, {"timeout": "1s", "do": ["yield"]}, {"work": "1ns"})
    return {"tasks": crowd(size, steps)}, size * rounds


def sleep(size: int, rounds: int) -> Scripted:
    return {"tasks": crowd(size, repeat(rounds, {"sleep": SOME_TIME}))}, size * rounds


def cancel(size: int, rounds: int) -> Scripted:
    turns = [step for i in range(size) for step in ({"cancel": f"t{i}"}, "yield", {"spawn": f"t{i}"})]
    boss = {"name": "boss", "do": repeat(rounds, *turns, {"work": "1ns"})}
    return {"tasks": [*crowd(size, [{"sleep": ["1s", "2s"]}]), boss]}, size * rounds


def order(kind: str, size: int, rounds: int) -> Scripted:
    def task(i: int) -> Json:
        scattered = i * 2654435761 % 2**32
        every = {"every": "1s", "times": rounds, "do": []}
        if kind == "deadline":
            every["deadline"] = f"{1 + (scattered >> 8)}ns"
        return {"name": f"t{i}", "priority": scattered >> 24, "do": [every] if rounds else []}

    return {"executors": [{"name": "e", "order": kind}], "tasks": [task(i) for i in range(size)]}, size * rounds


def ring(executors: list[Json], rounds: int) -> Scripted:
    count = len(executors)
    hops = [[{"recv": f"s{i}"}, {"send": f"s{(i + 1) % count}"}] for i in range(count)]
    hops[0] = [{"work": "1ns"}, *reversed(hops[0])]
    return {"executors": [{"name": f"e{i}", **place} for i, place in enumerate(executors)],
            "objects": [{"name": f"s{i}", "kind": "signal"} for i in range(count)],
            "tasks": [{"name": f"t{i}", "executor": f"e{i}", "do": repeat(rounds, *hop)}
                      for i, hop in enumerate(hops)]}, count * rounds


def tiers(size: int, rounds: int) -> Scripted:
    return ring([{}, *({"tier": f"P{size - 1 - i}"} for i in range(size))], rounds)


def cores(size: int, rounds: int) -> Scripted:
    return ring([{"core": i} for i in range(size)], rounds)


ROUNDS_OF = {"start": ["teardown", "start"],
             "respawn_terminate": ["teardown_continue", "respawn_terminate"],
             "resume_pausable": ["teardown", "resume_pausable"],
             "start_node": [{"stop_node": "n0"}, {"start_node": "n0"}],
             "resume_node": [{"stop_node": "n0"}, {"resume_node": "n0"}],
             "activate": [{"deactivate": "n0"}, {"activate": "n0"}],
             "restart": [{"restart": "n0"}]}


def supervisor(operation: str, shape: str, size: int, rounds: int) -> Scripted:
    def deps(i: int) -> range:
        return {"chain": range(max(i - 1, 0), i), "fan": range(min(i, 1)), "dense": range(max(i - 16, 0), i)}[shape]

    mode = "pause" if operation.startswith("resume") else "terminate"
    nodes = [{"name": f"n{i}", "mode": mode, "deps": [f"n{dep}" for dep in deps(i)], "do": ["park"]}
             for i in range(size)]
    times = size * rounds if operation.endswith("_node") else rounds
    asker = {"name": "asker", "do": repeat(times, PAUSE, *ROUNDS_OF[operation])}
    return {"nodes": nodes, "tasks": [asker]}, size * rounds


def pool(size: int, rounds: int) -> Scripted:
    return {"pools": [{"name": "p", "min": 1, "max": size, "do": ["busy", "park"]}],
            "tasks": [{"name": "asker", "do": repeat(rounds, PAUSE, "teardown", "start")}]}, size * rounds
