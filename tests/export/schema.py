"""Holds the schema to the loader's verdicts, under a real validator."""

import json
import unittest

from jsonschema import Draft7Validator
from support import ROOT, WAKEN, Case, output_of, scenario_files

SCHEMA = json.loads(output_of(WAKEN, "schema"))
VALIDATOR = Draft7Validator(SCHEMA)

# The others are not JSON, or wrong only in the light of the rest of the file.
CAUGHT = """bare-number-time capacity-too-large critical-waits expectation-on-no-event handler-waits
    misspelt-key misspelt-step negative-time newer-version tier-out-of-range two-verbs
    unknown-unit zero-period""".split()


def with_step(step):
    objects = [{"name": "q", "kind": "channel"}, {"name": "x", "kind": "var"}]
    return {"objects": objects, "tasks": [{"name": "a", "do": [step]}]}


def with_handler(step):
    return {**with_step("park"), "irqs": [{"name": "h", "do": [step]}]}


def with_entry(section, entry):
    return {**with_step("park"), section: [entry]}


def nested(depth):
    return {"if": "x == 0", "do": [nested(depth - 1)]} if depth else "yield"


GOOD = [
    *(with_step({"sleep": time}) for time in [0, "0", "1.5 MS", "2µs", "2μs", "1e3ns", [0, "1h"]]),
    with_step({"work": "Forever", "note": ["anything"]}),
    with_step({"chance": 0.5, "do": []}),
    with_step({"send": "q", "value": [-5, 5]}),
    with_step("YIELD"),
    with_step(nested(20)),
    with_handler({"recv": "q", "else": []}),
    with_entry("events", {"every": [0, "1ms"], "do": []}),
    with_entry("executors", {"name": "E", "tier": "p3"}),
    with_entry("objects", {"name": "c", "kind": "Channel", "capacity": 1000000}),
    with_entry("captions", {"event": "poll", "who": "a", "text": "hello"}),
    with_entry("captions", {"when": {"event": "log", "text": "x"}, "text": "hello"}),
    {**with_step("park"), "seed": 2**64 - 1},
]

BAD = [
    *(with_step({"sleep": time}) for time in ["5", "ms", "1,5ms", "forever", ["1ms"], True]),
    with_step({"every": "0.0e1ms", "do": []}),
    with_step({"every": "1ms"}),
    with_step({"chance": 101, "do": []}),
    with_step({"select": []}),
    with_step({"assert": "x"}),
    with_step({}),
    with_step("sleep"),
    with_handler({"if": "x == 0", "do": [{"recv": "q"}]}),
    with_entry("tasks", {"name": "a b", "do": []}),
    with_entry("tasks", {"name": "a"}),
    with_entry("objects", {"name": "m", "kind": "mutex", "capacity": 2}),
    with_entry("expect", {"event": "poll", "value": 1}),
    with_entry("expect", {"event": "fault", "kind": "race"}),
    with_entry("expect", {"order": [{"event": "poll", "count": 1}]}),
    with_entry("expect", {"report": "ok"}),
    with_entry("captions", {"event": "poll"}),
    {**with_step("park"), "seed": 2**64},
]


def closed_objects(schema):
    if isinstance(schema, dict):
        if schema.get("additionalProperties") is False:
            yield schema
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else []:
        yield from closed_objects(part)


class Schema(Case):
    def test_it_is_a_schema_that_describes_every_key(self):
        Draft7Validator.check_schema(SCHEMA)
        keys = [key for shape in closed_objects(SCHEMA) for key in shape["properties"].values()]
        self.assertGreater(len(keys), 200)
        self.assertEqual([key for key in keys if key is not True and not key["description"]], [])
        self.assertEqual(SCHEMA["properties"]["duration"]["default"], "10s")

    def test_every_scenario_validates(self):
        for path in scenario_files():
            with self.subTest(path.name):
                VALIDATOR.validate(json.loads(path.read_bytes()))

    def test_refused_files_do_not(self):
        for name in CAUGHT:
            with self.subTest(name):
                scenario = json.loads((ROOT / f"tests/refused/{name}.json").read_bytes())
                self.assertFalse(VALIDATOR.is_valid(scenario))

    def test_it_agrees_with_the_loader(self):
        for scenarios, status in (GOOD, 0), (BAD, 2):
            for scenario in scenarios:
                with self.subTest(scenario):
                    output_of(WAKEN, "check", "-", input=json.dumps(scenario), status=[status])
                    self.assertEqual(VALIDATOR.is_valid(scenario), status == 0)


unittest.main()
