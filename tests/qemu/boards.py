"""Builds and runs images that stream their trace, and reads the captures."""

import json
import tempfile
from functools import cache
from pathlib import Path

from support import ROOT, WAKEN, output_of

QEMU = ROOT / "tests/qemu"
SCRATCH = tempfile.TemporaryDirectory()


@cache
def runtime(board):
    folder = Path(SCRATCH.name, board)
    output_of(QEMU / "image", "runtime", board, folder, "-DWK_TRACING=1", QEMU / "semihosting.c")
    return sorted(folder.glob("*.o"))


def capture_on(board, folder, *sources):
    output_of(QEMU / "image", "link", board, folder / "app.elf", "-DWK_TRACING=1", *runtime(board), *sources)
    output_of(QEMU / "image", "run", board, "app.elf", cwd=folder)
    return folder / "capture.bin"


def events_in(trace):
    return [json.loads(line) for line in trace.split("\n")[:-1]]


def decode(capture):
    return events_in(output_of(WAKEN, "decode", capture))
