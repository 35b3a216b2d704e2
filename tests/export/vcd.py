"""Passes each dump through GTKWave's reader and back, and through PulseView's."""

import re
import unittest
from urllib.parse import unquote

from support import AWKWARD_NAMES, PREEMPTION, Case, output_of, scripted_files


def read_waves(text):
    """Gives each signal's changes, by scope and name, with only the last of each instant."""
    header, body = text.split("$enddefinitions $end")
    waves, by_code = {}, {}
    for words in (line.split(" ") for line in header.split("\n")):
        if words[0] == "$scope":
            scope = words[2]
        elif words[0] == "$var":
            by_code[words[3]] = waves[scope, unquote(words[4])] = {}
    for line in body.split("\n"):
        if line.startswith("#"):
            now = int(line[1:])
        elif change := re.fullmatch(r"r(\S+) (\S+)", line) or re.fullmatch(r"([01])(\S+)", line):
            by_code[change[2]][now] = int(float(change[1]))
    return waves


def time_high(wave, end):
    return sum((until - since) * wave[since] for since, until in zip(wave, [*wave, end][1:]))


def last(wave):
    return wave[max(wave)]


class Vcd(Case):
    def waves(self, scenario):
        output_of("vcd2fst", self.export("--vcd", scenario), self.folder / "out.fst")
        return read_waves(output_of("fst2vcd", self.folder / "out.fst"))

    def test_gtkwave_sees_pins_variables_and_states(self):
        waves = self.waves(PREEMPTION)
        self.assertEqual(waves["pins", "led"], {0: 0, 3000: 1, 7001: 0})
        self.assertEqual(waves["variables", "n"], {0: 7, 5000: -(2**31)})
        self.assertEqual(waves["objects", "q.length"], {0: 0, 2000: 1, 3000: 0})
        self.assertEqual(waves["tasks", "slow.running"], {0: 1, 2000: 0, 3000: 0, 5000: 1, 7001: 0})
        self.assertEqual(time_high(waves["tasks", "slow.preempted"], 10000), 3000)
        self.assertEqual(waves["tasks", "fast.waiting"], {0: 1, 2000: 0})
        self.assertEqual(waves["tasks", "fast.queued"], {0: 0, 2000: 1, 3000: 0})
        self.assertEqual(waves["interrupts", "adc.active"], {0: 0, 2000: 1, 3000: 0})
        self.assertEqual(waves["executors", "HIGH.pending"], {0: 0, 2000: 1, 3000: 0})
        self.assertEqual(waves["cores", "core0.awake"], {0: 1, 7001: 0})

    def test_pulseview_sees_every_wire_to_the_end(self):
        dump = self.export("--vcd", PREEMPTION)
        bits = output_of("sigrok-cli", "-i", dump, "-I", "vcd:downsample=1000", "-O", "bits")
        self.assertIn("\nled:00011110 00\n", bits)
        self.assertIn("\nslow.running:11000110 00\n", bits)

    def test_every_scenario_agrees_with_its_report(self):
        for path in scripted_files():
            if "livelock" in path.read_text("utf-8"):
                continue
            with self.subTest(path.name):
                self.compare_with_report(self.waves(path))

    def compare_with_report(self, waves):
        end = self.report["end_ns"]
        for name, task in self.report["tasks"].items():
            self.assertEqual(time_high(waves["tasks", name + ".running"], end), task["run_ns"])
            self.assertEqual(last(waves["tasks", name + ".polls"]), task["polls"])
        for name, node in self.report["nodes"].items():
            self.assertEqual(last(waves["tasks", name + ".up"]), node["state"] in ("running", "stopping"))
        for number, core in enumerate(self.report["cores"]):
            self.assertEqual(end - time_high(waves["cores", f"core{number}.awake"], end), core["idle_ns"])
        for (scope, name), wave in waves.items():
            if scope in ("pins", "variables"):
                self.assertEqual(last(wave), self.report["objects"][name]["value"])

    def test_names_stay_text(self):
        pins = [{"name": name, "kind": "pin", "value": 1} for name in AWKWARD_NAMES]
        waves = self.waves({"duration": "1us", "objects": pins, "tasks": [{"name": "t", "do": []}]})
        self.assertEqual([name for scope, name in waves if scope == "pins"], AWKWARD_NAMES)
        self.assertNotRegex((self.folder / "out").read_text("utf-8"), "[\x1b\x9b]")

    def test_thousands_of_signals_stay_apart(self):
        count = 3000
        variables = [{"name": f"v{i}", "kind": "var", "value": i} for i in range(count)]
        waves = self.waves({"objects": variables, "tasks": [{"name": "t", "do": []}]})
        self.assertEqual([waves["variables", f"v{i}"][0] for i in range(count)], list(range(count)))


unittest.main()
