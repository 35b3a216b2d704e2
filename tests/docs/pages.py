"""Keeps the manual true: its links, its sessions, and the code that it quotes.

A block after a paragraph that ends "Save this as `NAME`:" or "Change `NAME`:" is written to that
file. In a `console` block each `$` line is run, and must print the lines below it, in that order;
an ellipsis stands for anything.
"""
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"((?:^[^\n`][^\n]*\n|^`[^`][^\n]*\n)*)\n```(\w*)\n((?:.*\n)*?)```$", re.M)


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.S | re.M)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Pages(unittest.TestCase):
    def assert_has_lines(self, wanted, text):
        lines = iter(" ".join(line.split()) for line in text.splitlines())
        for line in wanted.splitlines():
            pattern = ".*".join(map(re.escape, " ".join(line.split()).split("…")))
            if pattern not in ("", ".*"):
                self.assertTrue(any(re.fullmatch(pattern, seen) for seen in lines), f"no {line!r} in\n{text[-3000:]}")

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose(page)):
                with self.subTest(page=page.name, link=f"{target}#{anchor}"):
                    other = page.parent / target if target else page
                    self.assertTrue("://" in target or other.exists() and (not anchor or anchor in anchors(other)))

    def test_the_readme_lists_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"(docs/{page.name})", PAGES[0].read_text())

    def test_the_guided_reading_quotes_the_code(self):
        source = None
        blocks = BLOCK.findall((ROOT / "docs/executor.md").read_text())
        for lead, _, quoted in blocks:
            named = re.search(r"From\s`(.*?)`:\n$", lead)
            source = (ROOT / named[1]).read_text().replace("\\\n", "\n") if named else source
            self.assert_has_lines(quoted, source)
        self.assertGreater(len(blocks), 5)

    def test_the_other_pages_quote_theirs(self):
        for page in PAGES:
            for lead, _, quoted in BLOCK.findall(page.read_text()):
                if named := re.search(r"From\s`(tests/.*?)`:\n$", lead):
                    self.assert_has_lines(quoted, (ROOT / named[1]).read_text())

    def play(self, page, folder):
        count = 0
        for lead, kind, body in BLOCK.findall(page.read_text()):
            if saved := re.search(r"(?:Save\sthis\sas|Change)\s`([^`]*)`:\n$", lead):
                (folder / saved[1]).write_text(body)
            for command, wanted in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body if kind == "console" else "", re.M):
                ran = subprocess.run(command, shell=True, cwd=folder, text=True, stdout=subprocess.PIPE,
                                     stderr=subprocess.STDOUT, timeout=120)
                self.assertIn(ran.returncode, (0, 1) if wanted else (0,), f"{command}\n{ran.stdout[-3000:]}")
                self.assert_has_lines(wanted, ran.stdout)
                count += 1
        return count

    def test_every_session_prints_what_it_shows(self):
        os.environ["PATH"] = f"{Path(os.environ['WAKEN']).parent}:{os.environ['PATH']}"
        count = 0
        for page in PAGES:
            with self.subTest(page=page.name), tempfile.TemporaryDirectory() as folder:
                (Path(folder) / "scenarios").symlink_to(ROOT / "scenarios")
                (Path(folder) / "build").symlink_to(Path(os.environ["WAKEN"]).parent)
                count += self.play(page, Path(folder))
        self.assertGreater(count, 3)


unittest.main()
