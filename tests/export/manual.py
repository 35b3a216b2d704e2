"""Gives the man page to mandoc, and each completion script to its shell."""

import re
import unittest

from support import WAKEN, Case, output_of

COMMANDS = re.findall(r"^  (\w+) +[A-Z]", output_of(WAKEN, "--help"), re.MULTILINE)
RUN_OPTIONS = re.findall(r"^  (--\w+)", output_of(WAKEN, "run", "--help"), re.MULTILINE)


class Manual(Case):
    def script(self, name):
        (self.folder / name).write_text(output_of(WAKEN, "manual", "--format", name))
        return self.folder / name

    def test_the_man_page_has_every_command_and_option(self):
        output_of("mandoc", "-Tlint", "-Werror", self.script("man"))
        page = re.sub(".\b", "", output_of("mandoc", "-Tascii", self.script("man")))
        self.assertLessEqual({"run", "lab", "manual"}, set(COMMANDS))
        for word in [f"   waken {name}\n" for name in COMMANDS] + RUN_OPTIONS + ["--screenshot OUT.png"]:
            self.assertIn(word, page)

    def bash(self, *words):
        call = """. "$1"; shift; compopt() { echo FILES; }; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _waken waken "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}" """
        return output_of("bash", "-c", call, "bash", self.script("bash"), "waken", *words).split()

    def test_bash(self):
        self.assertEqual(self.bash(""), ["--help", "--version", *COMMANDS])
        self.assertEqual(self.bash("run", "--"), ["--help", *RUN_OPTIONS])
        self.assertEqual(self.bash("lab", "--scr"), ["--screenshot"])
        self.assertEqual(self.bash("run", "--vcd", ""), ["FILES"])
        self.assertEqual(self.bash("run", "--seed", ""), [])

    def test_zsh(self):
        call = """_arguments() { print -l -- "$@" }; words=(waken run ''); CURRENT=3; . "$1" """
        given = output_of("zsh", "-fc", call, "zsh", self.script("zsh"))
        self.assertIn("--report[Write the run's figures as JSON]:OUT.json:_files\n", given)
        self.assertEqual(re.findall(r"^--\w+", given, re.MULTILINE), ["--help", *RUN_OPTIONS])

    def test_fish(self):
        call = "source $argv[1]; complete -C 'waken sch'; complete -C 'waken run --repo'"
        home = {"HOME": self.folder, "PATH": "/usr/bin:/bin"}
        offers = output_of("fish", "--no-config", "-c", call, self.script("fish"), env=home)
        self.assertRegex(offers, "^schema\t.*\n--report\tWrite the run's figures as JSON\n$")


unittest.main()
