"""Runs the built command, whose path is in $WAKEN, in a new folder for each test."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WAKEN = os.path.abspath(os.environ["WAKEN"])

# Each is special in one of the formats.
AWKWARD_NAMES = ['a"b\\', "<x>&'", "$end", "bus[3]", "5%", "温度", "\x1b[2J\x9b", "]]>\uffff"]
AWKWARD_TEXT = 'line\nbreak\t"</failure>\x07'

# A thread-mode poll, preempted by a handler and then by the task that the handler wakes.
PREEMPTION = {
    "duration": "10us",
    "executors": [{"name": "HIGH", "tier": "P2"}],
    "objects": [
        {"name": "q", "kind": "channel", "capacity": 2},
        {"name": "led", "kind": "pin"},
        {"name": "n", "kind": "var", "value": 7},
    ],
    "irqs": [{"name": "adc", "at": "2us", "do": [{"send": "q"}, {"work": "1us"}]}],
    "tasks": [
        {"name": "slow", "do": [{"work": "4us"}, {"critical": [{"work": "1ns"}]}, {"toggle": "led"}]},
        {
            "name": "fast",
            "executor": "HIGH",
            "do": [{"recv": "q"}, {"toggle": "led"}, {"work": "2us"}, {"set": "n", "to": -(2**31)}],
        },
    ],
}


def scenario_files():
    files = sorted([*ROOT.glob("scenarios/**/*.json"), *ROOT.glob("tests/cases/**/*.json")])
    assert len(files) > 50
    return files


def scripted_files():
    return [path for path in scenario_files() if '"run":' not in path.read_text("utf-8")]


def output_of(*command, status=(0,), **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)
    assert done.returncode in status, (command, done.returncode, done.stderr)
    return done.stdout


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def export(self, option, scenario, *options, status=(0, 1)):
        """Gives the path of what the option wrote, and leaves the run's report in self.report."""
        if isinstance(scenario, dict):
            (self.folder / "app.json").write_text(json.dumps(scenario))
            scenario = "app.json"
        command = [WAKEN, "run", scenario, "--quiet", "--report", "report", option, "out", *options]
        output_of(*command, status=status, cwd=self.folder)
        self.report = json.loads((self.folder / "report").read_text("utf-8"))
        return self.folder / "out"
