"""What the benchmark scripts share: ways to time one thing, and taking turns."""
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Callable, NamedTuple, Optional, Union

Json = dict[str, Any]
Word = Union[str, Path]


class Sample(NamedTuple):
    cost: float  # of one operation
    checksum: Optional[int] = None


Timer = Callable[[], Sample]


def program(path: Path, workload: str, size: int, ops: int) -> Timer:
    """One that prints `ops nanoseconds checksum`."""
    def run() -> Sample:
        quiet = {**os.environ, "SYSTEMC_DISABLE_COPYRIGHT_MESSAGE": "1"}
        output = subprocess.check_output([path, workload, str(size), str(ops)], env=quiet, timeout=120)
        done, nanoseconds, checksum = map(int, output.split()[-3:])
        return Sample(nanoseconds / done, checksum)

    return run


def nanoseconds(command: list[Word], output: Path = Path(os.devnull)) -> float:
    with output.open("w") as sink:
        began = time.perf_counter_ns()
        subprocess.run(command, check=True, stdout=sink)
        return time.perf_counter_ns() - began


def difference(busy: list[Word], idle: list[Word], ops: int, output: Path = Path(os.devnull)) -> Timer:
    """A command, less the time that it takes to load and start with nothing to do."""
    return lambda: Sample((nanoseconds(busy, output) - nanoseconds(idle)) / ops)


def write(folder: Path, scenario: Json) -> Path:
    path = folder / f"{len(list(folder.iterdir()))}.json"
    path.write_text(json.dumps(scenario, separators=(",", ":")))
    return path


def take_turns(timers: list[Timer], rounds: int) -> list[Sample]:
    """The median of each."""
    turns = [[timer() for timer in timers] for _ in range(rounds)]
    for samples in zip(*turns):
        if len({sample.checksum for sample in samples}) > 1:
            sys.exit(f"a checksum differs from run to run: {samples}")
    return [Sample(statistics.median(sample.cost for sample in samples), samples[0].checksum)
            for samples in zip(*turns)]
