"""Decodes what the conformance suite streams from QEMU: whole, cut, damaged, and forged."""

import os
import random
import subprocess
import tempfile
import unittest
from functools import cache
from pathlib import Path

from boards import QEMU, SCRATCH, capture_on, decode, events_in
from support import ROOT, WAKEN, Case, output_of

HEAD = b"\x89waken\x1a\x01"
BEGIN, END, FIRST_DESCRIPTION, CODE_COUNT = 56, 57, 58, 76


@cache
def suite_on(board):
    sources = [*ROOT.glob("tests/conformance/suite/*.c"), QEMU / "conformance.c"]
    return capture_on(board, Path(tempfile.mkdtemp(dir=SCRATCH.name)), *sources)


def number(value):
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + number(value >> 7)


def sealed(records):
    """A capture with the right check byte after each record."""
    capture, check = bytearray(HEAD), 1
    for record in records:
        for byte in record:
            check ^= byte
            for _ in range(8):
                check = (check << 1 ^ (0x07 if check & 0x80 else 0)) & 0xFF
        capture += record + bytes([check])
    return bytes(capture)


def records_of(capture):
    records, at = [], len(HEAD)
    while at < len(capture):
        end = at + 2
        for _ in range(1 + bin(capture[at + 1] & 0x1F).count("1")):
            while capture[end] >= 0x80:
                end += 1
            end += 1
        if capture[at] >= FIRST_DESCRIPTION:
            end = capture.index(0, end) + 1
        records.append(capture[at:end])
        at = end + 1
    return records


def forge(records, luck):
    """Sound bytes that tell a story no chip could."""
    records = list(records)
    for _ in range(luck.choice([1, 5, 40])):
        place = luck.randrange(1, len(records))
        other = luck.choice(records)
        if luck.random() < 0.3:
            del records[place]
        elif luck.random() < 0.5:
            records.insert(place, other)
        else:
            code = luck.randrange(CODE_COUNT)
            numbers = [luck.choice([1, 2, 9, 255, 2**32, 2**64 - 1]) for _ in range(2)]
            body = bytes([code, 0x18 | luck.choice([0, 0, 0x20, 0xE0]), 1]) + b"".join(map(number, numbers))
            records.insert(place, body + (b"\xff.\x1b\0" if code >= FIRST_DESCRIPTION else b""))
    return sealed(records)


def story(events, *kinds):
    return [f"{event['event']} {event['who']}" for event in events if event["event"] in kinds]


class Capture(Case):
    def decode_bytes(self, capture):
        done = subprocess.run([WAKEN, "decode", "-"], input=capture, capture_output=True, timeout=60)
        return done.returncode, events_in(done.stdout.decode()), done.stderr.decode()

    def open_in_lab(self, capture):
        if not os.environ["HAS_LAB"]:
            return
        (self.folder / "in.bin").write_bytes(capture)
        output_of(WAKEN, "decode", "in.bin", "--trace", "in.jsonl", status=(0, 2), cwd=self.folder)
        output_of(WAKEN, "lab", "in.jsonl", "--at", "1ms", "--screenshot", "lab.png", cwd=self.folder)
        self.assertIn(b"PNG", (self.folder / "lab.png").read_bytes()[:4])

    def test_the_trace_tells_what_the_suite_did(self):
        for board in ("microbit", "mps2-an521"):
            with self.subTest(board):
                events = decode(suite_on(board))
                self.assertEqual(
                    story(events, "irq_enter", "irq_exit")[:8],
                    [f"irq_enter {name}" for name in ("LOW", "HIGH", "urgent")]
                    + [f"irq_exit {name}" for name in ("urgent", "HIGH", "LOW")]
                    + ["irq_enter PEER", "irq_exit PEER"],
                )
                self.assertEqual(
                    ", ".join(story(events, "started", "stopped")),
                    "started BUS, started NET, started APP, stopped APP, stopped NET, "
                    "started NET, started APP, stopped APP, stopped NET, stopped BUS",
                )
                self.assertEqual(story(events, "job"), ["job director"] * 29)
                self.assertEqual(story(events, "finding", "fault", "end"), ["end world"])
                times = [event["t"] for event in events]
                self.assertEqual(times, sorted(times))
                self.assertEqual(times[-1] // 10**9, 1000)
                self.assertLess(suite_on(board).stat().st_size, 8 * len(events))

    def test_values_and_cores_come_through(self):
        events = decode(suite_on("mps2-an521"))
        sends = [e for e in events if e["event"] == "send" and e["object"] == "back"][:200]
        self.assertEqual([(e["core"], e["value"]) for e in sends], [(1, n) for n in range(1, 201)])

    def test_the_lab_opens_it(self):
        self.open_in_lab(suite_on("mps2-an521").read_bytes())

    def test_all_before_a_cut_or_damage_is_kept(self):
        whole = suite_on("mps2-an521").read_bytes()
        kinds = [(event["t"], event["event"]) for event in decode(suite_on("mps2-an521"))]
        head, tail = whole[:5001], whole[5001:]
        for capture, wanted_status, wanted_text in [
            (head, 0, "is cut"),
            (b"boot loader 1.0\r\n" + head, 0, "is cut"),
            (head + tail[1:], 2, "is damaged"),
            (head + bytes([tail[0] ^ 4]) + tail[1:], 2, "is damaged"),
            (head + whole, 2, "begins again"),
        ]:
            status, events, complaint = self.decode_bytes(capture)
            self.assertEqual(status, wanted_status)
            self.assertIn(wanted_text, complaint)
            self.assertGreater(len(events), 500)
            self.assertEqual([(event["t"], event["event"]) for event in events], kinds[: len(events)])

    def test_what_is_no_capture_is_refused(self):
        for capture, wanted_text in [
            (b"", "no capture begins"),
            (b'{"t": 0}', "no capture begins"),
            (HEAD[:-1] + b"\x09", "version 9"),
            (HEAD, "is cut before"),
            (HEAD + bytes(100), "is damaged before"),
            (sealed([bytes([BEGIN, 0, 0])]), "is damaged before"),
            (sealed([bytes([BEGIN, 8, 0, 1]), bytes([END, 0, 0])]), "makes no system"),
        ]:
            status, events, complaint = self.decode_bytes(capture)
            self.assertEqual((status, events), (2, []))
            self.assertIn(wanted_text, complaint)

    def test_forged_records_are_refused_or_survived(self):
        whole = suite_on("mps2-an521").read_bytes()
        records = records_of(whole)
        self.assertEqual(sealed(records), whole)
        shown = []
        for seed in range(40):
            capture = forge(records[:400], random.Random(seed))
            status, events, complaint = self.decode_bytes(capture)
            self.assertIn(status, (0, 2), (seed, complaint))
            self.assertNotIn("\x1b", complaint)
            shown += [capture] if events else []
        self.assertGreater(len(shown), 20)
        for capture in shown[:3]:
            self.open_in_lab(capture)

    def test_a_full_disk_is_an_error(self):
        output_of(WAKEN, "decode", suite_on("mps2-an521"), "--trace", "/dev/full", status=(2,))


unittest.main()
