"""Reads traces by the rules of Perfetto's importer, and compares them with the run's report."""

import json
import unittest
from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal

from support import AWKWARD_NAMES, AWKWARD_TEXT, PREEMPTION, Case, scripted_files


@dataclass
class Slice:
    track: str
    depth: int
    category: str
    name: str
    start: int
    end: int = None


class Trace:
    def __init__(self, path):
        self.slices, self.arrows, self.instants = [], [], []
        self.counters = defaultdict(list)
        self.processes, self.threads, self.owners = {}, {}, {}
        self.open, self.flying = defaultdict(list), {}
        self.now = 0
        for record in json.loads(path.read_text("utf-8"), parse_float=Decimal)["traceEvents"]:
            self.read(record)
        assert not any(self.open.values()), "a slice never ends"

    def read(self, record):
        phase, pid, tid = record["ph"], record["pid"], record["tid"]
        assert record["ts"] * 1000 >= self.now, "time goes back"
        assert self.owners.setdefault(tid, pid) == pid, "a thread is in two processes"
        self.now = int(record["ts"] * 1000)
        stack = self.open[tid]
        if phase == "M":
            names, key = {"process_name": (self.processes, pid), "thread_name": (self.threads, tid)}[
                record["name"]
            ]
            names[key] = record["args"]["name"]
        elif phase == "C":
            ((series, value),) = record["args"].items()
            self.counters[self.processes[pid], record["name"], series].append((self.now, value))
        elif phase == "B":
            track = f"{self.processes[pid]}/{self.threads[tid]}"
            stack.append(Slice(track, len(stack), record["cat"], record["name"], self.now))
            self.slices.append(stack[-1])
        elif phase == "E":
            assert (record["cat"], record["name"]) == (stack[-1].category, stack[-1].name)
            stack.pop().end = self.now
        elif phase == "s":
            assert (record["cat"], record["name"], record["id"]) not in self.flying
            self.flying[record["cat"], record["name"], record["id"]] = stack[-1]
        elif phase == "f":
            assert record["bp"] == "e"
            source = self.flying.pop((record["cat"], record["name"], record["id"]))
            self.arrows.append((source.name, stack[-1].name))
        else:
            assert phase == "i" and record["s"] == "t" and tid in self.threads
            self.instants.append((record["cat"], record["name"]))


class Perfetto(Case):
    def trace(self, *arguments):
        return Trace(self.export("--perfetto", *arguments))

    def test_preemption_is_drawn_on_the_tracks_of_its_tiers(self):
        trace = self.trace(PREEMPTION)
        self.assertEqual(
            [(s.track, s.depth, s.name, s.start, s.end) for s in trace.slices if "core" in s.track],
            [
                ("core0/P2", 0, "HIGH", 0, 0),
                ("core0/P2", 1, "fast", 0, 0),
                ("core0/thread", 0, "slow", 0, 7001),
                ("core0/P0", 0, "adc", 2000, 3000),
                ("core0/P2", 0, "HIGH", 3000, 5000),
                ("core0/P2", 1, "fast", 3000, 5000),
                ("core0/thread", 1, "critical section", 7000, 7001),
            ],
        )
        self.assertEqual(trace.arrows[-1], ("adc", "fast"))
        self.assertEqual(trace.counters["objects", "q", "length"], [(0, 0), (2000, 1), (3000, 0)])
        self.assertEqual(trace.counters["objects", "n", "value"], [(0, 7), (5000, -(2**31))])
        self.assertEqual(trace.counters["core0", "HIGH", "queued"][-2:], [(2000, 1), (3000, 0)])

    def test_a_node_shows_its_states(self):
        node = {"name": "NET", "cleanup": [{"sleep": "1us"}]}
        events = [{"at": "2us", "do": [{"stop_node": "NET"}]}]
        trace = self.trace({"duration": "9us", "nodes": [node], "events": events})
        self.assertEqual(
            [(s.name, s.start, s.end) for s in trace.slices if s.track == "nodes/NET"],
            [("running", 0, 2000), ("stopping", 2000, 3000)],
        )

    def test_every_scenario_agrees_with_its_report(self):
        for path in scripted_files():
            if "livelock" in path.read_text("utf-8"):
                continue
            with self.subTest(path.name):
                self.compare_with_report(self.trace(path))

    def compare_with_report(self, trace):
        polls = Counter(s.name for s in trace.slices if s.category == "poll")
        arrivals = Counter(target for _, target in trace.arrows)
        for name, task in self.report["tasks"].items():
            self.assertEqual(polls[name], task["polls"])
            self.assertGreaterEqual(arrivals[name], task["polls"])
        for (_, name, series), samples in trace.counters.items():
            values = [value for _, value in samples]
            if series == "queued":
                self.assertEqual(max(values), self.report["executors"][name]["max_queue"])
            else:
                self.assertEqual(values[-1], self.report["objects"][name][series])

    def test_names_and_text_stay_text(self):
        tasks = [{"name": name, "do": [{"log": AWKWARD_TEXT}]} for name in AWKWARD_NAMES]
        trace = self.trace({"tasks": tasks})
        self.assertEqual([s.name for s in trace.slices if s.category == "poll"], AWKWARD_NAMES)
        self.assertIn(("log", '$end says "line\\nbreak\\t\\"</failure>\\u0007"'), trace.instants)

    def test_a_run_that_ends_inside_a_poll_closes_it(self):
        task = {"name": "hung", "do": [{"critical": [{"work": "forever"}]}]}
        trace = self.trace({"duration": "2us", "tasks": [task]})
        self.assertEqual([s.end for s in trace.slices if "core" in s.track], [2000, 2000])

    def test_a_live_run_agrees_with_its_report(self):
        last = {"name": "last", "do": [{"sleep": "20ms"}, {"assert": "0 == 1"}]}
        scenario = {**PREEMPTION, "duration": "1h", "tasks": [*PREEMPTION["tasks"], last]}
        self.compare_with_report(self.trace(scenario, "--live"))


unittest.main()
