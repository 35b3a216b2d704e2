// An output that cannot be written is told of, and a run that is ended leaves whole files.
#include "tests/support/shell.h"

#define FULL "waken: cannot write /dev/full: No space*"

static const wk_shell_case cases[] = {
    {"waken run good.json --quiet --junit /dev/full", 2, "", FULL},
    {"waken run good.json --quiet --perfetto /dev/full", 2, "", FULL},
    {"waken run endless.json --quiet --perfetto /dev/full", 2, "", FULL},
    {"waken run endless.json --quiet --vcd /dev/full", 2, "", FULL},
    {"waken schema >/dev/full", 2, "", "*standard output: No space*"},
    {"waken manual >/dev/full", 2, "", "*standard output: No space*"},
    {"echo old >p; waken run good.json --perfetto p --junit no/j; echo $?; cat p", 0, "2\nold\n",
     "waken: cannot write no/j: No such file*"},
    {"waken run good.json --vcd out --junit out", 2, "", "*two outputs*"},
    {"waken run good.json --junit good.json", 2, "", "*is the scenario itself*"},
    {"waken run good.json --junit -", 0, "<?xml*</testsuites>\n", "*Passed*"},
    {"waken run endless.json --perfetto p --junit j | head -n 1 >/dev/null; tail -qn 1 p j", 0,
     "]}\n</testsuites>\n", ""},
    {"waken schema good.json", 2, "", "*takes no file*"},
    {"waken manual --format csh", 2, "", "*csh is not supported*"},
};

WK_SHELL_TESTS(cases)
