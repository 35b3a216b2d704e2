"""Reads each report with an XML parser."""

import unittest
from xml.etree import ElementTree

from support import AWKWARD_NAMES, AWKWARD_TEXT, Case

TASK = {"name": "a", "do": ["park"]}


class JUnit(Case):
    def cases(self, scenario, *options, status):
        root = ElementTree.parse(self.export("--junit", scenario, *options, status=[status])).getroot()
        (self.suite,) = root
        for holder in root, self.suite:
            self.assertEqual(int(holder.get("tests")), len(root.findall(".//testcase")))
            self.assertEqual(int(holder.get("failures")), len(root.findall(".//failure")))
        self.assertEqual(int(self.suite.get("skipped")), len(root.findall(".//skipped")))
        self.assertEqual(root.get("failures") != "0", status == 1)
        return [
            (case.get("name"), *(f"{part.tag}: {part.get('message')}" for part in case))
            for case in root.iter("testcase")
        ]

    def test_each_expectation_is_a_case(self):
        expect = [{"event": "poll"}, {"report": "tasks.a.polls", "is": 2}]
        held, failed = self.cases({"tasks": [TASK], "expect": expect}, status=1)
        self.assertEqual(held, ('expect[0] {"event":"poll"}',))
        self.assertEqual(failed[0], 'expect[1] {"report":"tasks.a.polls","is":2}')
        self.assertRegex(failed[1], "^failure: .*2.*1")
        self.assertEqual(self.suite[0].get("classname"), "app")

    def test_a_live_run_skips_times(self):
        scenario = {"duration": "1ms", "tasks": [TASK], "expect": [{"event": "poll", "first": "1h"}]}
        ((_, outcome),) = self.cases(scenario, "--live", status=0)
        self.assertEqual(outcome, "skipped: times vary in a live run")

    def test_an_unexpected_fault_fails_and_an_expected_one_does_not(self):
        nodes = [{"name": "A", "do": ["park"]}, {"name": "B", "deps": ["A ready"]}]
        ((name, outcome),) = self.cases({"nodes": nodes}, status=1)
        self.assertEqual(name, "unexpected[0] ready_dep_timeout B")
        self.assertRegex(outcome, "^failure: at 100ms: .*B")
        self.assertEqual(len(self.cases({"nodes": nodes, "expect": [{"event": "fault"}]}, status=0)), 1)

    def test_findings_past_the_tenth_are_counted(self):
        late = {"every": "1ms", "times": 25, "deadline": "1us", "do": [{"work": "2us"}]}
        cases = self.cases({"tasks": [{"name": "a", "do": [late]}]}, status=1)
        self.assertEqual(cases[9][0], "unexpected[9] deadline_miss a")
        self.assertEqual([outcome for _, outcome in cases[10:]], ["failure: and 15 more"])

    def test_a_report_is_never_empty(self):
        self.assertEqual(self.cases({"tasks": [TASK]}, status=0), [("no unexpected fault or finding",)])

    def test_names_and_text_stay_text(self):
        late = {"every": "1ms", "times": 1, "deadline": 0, "do": [{"work": "1us"}]}
        scenario = {
            "title": AWKWARD_TEXT,
            "tasks": [{"name": name, "do": [late]} for name in AWKWARD_NAMES],
            "expect": [{"event": "log", "who": name, "text": AWKWARD_TEXT} for name in AWKWARD_NAMES],
        }
        names = [name.split(" ")[-1] for name, _ in self.cases(scenario, status=1)]
        self.assertEqual(names[8:], [*AWKWARD_NAMES[:6], "\\u001b[2J\\u009b", "]]>\\uffff"])
        self.assertEqual(self.suite.get("name"), 'line\\nbreak\\t"</failure>\\u0007')


unittest.main()
