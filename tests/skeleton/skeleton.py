"""Compiles `waken graph --format c` for the host and for a chip, and compares each run with the file's.

The arguments are the host's compiler and flags, `--`, and then its libraries.
"""

import json
import subprocess
import sys
import unittest

from boards import QEMU, capture_on, decode, events_in
from support import AWKWARD_NAMES, AWKWARD_TEXT, ROOT, WAKEN, Case, output_of, scripted_files

COMPILER = [*sys.argv[1 : sys.argv.index("--")], f"-I{ROOT}", f"-I{ROOT}/hal_sim/port", "-std=c11"]
COMPILER += ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Wmissing-prototypes", "-Werror"]
LIBRARIES = sys.argv[sys.argv.index("--") + 1 :]

# Each would end a string or a comment, join two lines, or clash as an identifier.
C_NAMES = [*AWKWARD_NAMES, "*/", "??/", "%s%n", "a-b", "a_b", "a+b", "int", "9", "\u202eright"]


def bring_up(events):
    """Up to the first stop or load: what follows depends on the scripts, which are only stubs in C."""
    order = []
    for event in events:
        if event["event"] in ("request", "inject", "stopping", "exited", "unready", "busy"):
            break
        if event["event"] in ("started", "ready", "fault"):
            order.append((event["event"], event["who"], event.get("kind"), event["t"]))
    return order


class Skeleton(Case):
    def generate(self, path):
        (self.folder / "app.c").write_text(output_of(WAKEN, "graph", path, "--format", "c"), "utf-8")
        return self.folder / "app.c"

    def on_host(self, source, duration):
        output_of(*COMPILER, "-o", self.folder / "app", source, *LIBRARIES)
        with open(self.folder / "host.bin", "wb") as capture:
            subprocess.run([self.folder / "app", str(duration)], stdout=capture, check=True, timeout=60)
        return decode(self.folder / "host.bin")

    def on_chip(self, source, duration):
        files = [source, QEMU / "skeleton.c", f"-DDURATION_NS={duration}"]
        return decode(capture_on("mps2-an521", self.folder, *files))

    def compare(self, path):
        """Gives the three traces."""
        from_json = events_in(output_of(WAKEN, "run", path, "--trace", "-", status=(0, 1)))
        wanted = [step[:3] for step in bring_up(from_json)]
        self.assertTrue(wanted)
        # A real chip takes time where the simulated one takes none.
        source, duration = self.generate(path), bring_up(from_json)[-1][3] + 20_000_000
        traces = [self.on_host(source, duration), self.on_chip(source, duration)]
        for trace in traces:
            self.assertEqual([step[:3] for step in bring_up(trace)][: len(wanted)], wanted)
        return [from_json, *traces]

    def test_graphs_come_up_in_the_same_order(self):
        paths = [*ROOT.glob("tests/cases/bringup/*.json"), ROOT / "scenarios/systems/gateway.json"]
        self.assertGreater(len(paths), 6)
        for path in paths:
            with self.subTest(path.name):
                self.compare(path)

    def test_every_system_and_lesson_compiles(self):
        paths = [path for path in scripted_files() if path.parent.name in ("systems", "lessons")]
        sources = [self.generate(path).rename(self.folder / f"{i}.c") for i, path in enumerate(paths)]
        output_of(*COMPILER, "-fsyntax-only", *sources)

    def test_a_request_is_not_made_before_its_cue(self):
        script = [{"restart": "A"}, {"recv": "cue"}, "teardown"]
        scenario = {"objects": [{"name": "cue", "kind": "signal"}], "nodes": [{"name": "A"}]}
        (self.folder / "app.json").write_text(json.dumps({**scenario, "tasks": [{"name": "t", "do": script}]}))
        trace = self.on_host(self.generate(self.folder / "app.json"), 1_000_000)
        self.assertEqual([event["operation"] for event in trace if event["event"] == "request"], ["restart"])

    def test_names_stay_text(self):
        script = [{"log": AWKWARD_TEXT + "\\"}, {"log": "??/"}, "ready", "park"]
        deps = [[], *([name + " ready"] for name in C_NAMES)]
        scenario = {
            "title": AWKWARD_TEXT + "\\",
            "executors": [{"name": name, "tier": "P1"} for name in C_NAMES[:3]],
            "objects": [{"name": "o" + name, "kind": "channel"} for name in C_NAMES],
            "nodes": [{"name": name, "deps": dep, "do": script} for name, dep in zip(C_NAMES, deps)],
        }
        (self.folder / "app.json").write_text(json.dumps(scenario))
        for trace in self.compare(self.folder / "app.json"):
            self.assertEqual([event["who"] for event in trace if event["event"] == "started"], C_NAMES)
            for part in ("executors", "objects"):
                names = {entry["name"] for entry in trace[0]["source"][part]} - {"main"}
                self.assertEqual(names, {entry["name"] for entry in scenario[part]})
        self.assertNotRegex((self.folder / "app.c").read_text("utf-8"), "[\x1b\x9b\x07\u202e]")


unittest.main(argv=sys.argv[:1])
