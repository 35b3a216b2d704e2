// Commands, options, exit statuses, and what goes to which stream.
#include "tests/support/shell.h"

static const wk_shell_case cases[] = {
    {"waken --version", 0, "waken " WK_VERSION "\n", ""},
    {"waken --help", 0, "Usage: *lab*run*check*graph*Example:*", ""},
    {"waken run --help", 0, "Usage: waken run *--trace*Example:\n  waken run *", ""},
    {"waken check -h", 0, "Usage: waken check *Example:\n  waken check *", ""},
    {"waken graph --help", 0, "Usage: waken graph *Example:\n  waken graph *", ""},
    {"waken", 2, "", "waken: give a command*--help*"},
    {"waken good.json", 2, "", "*`waken run good.json`*"},
    {"waken launch good.json", 2, "", "*launch is not a command*"},
    {"waken run", 2, "", "*needs a scenario file*"},
    {"waken run good.json app.c", 2, "", "*app.c*o such file*"},
    {"waken run good.json failing.json", 2, "", "*takes one scenario file*"},
    {"waken run good.json --rewind x", 2, "", "*no option --rewind*"},
    {"waken run good.json --colour x", 2, "", "*no option --colour*"},
    {"waken run good.json -xy", 2, "", "*no option -xy*"},
    {"waken run good.json --trace", 2, "", "*--trace needs a value*"},
    {"waken run good.json --trace --quiet", 2, "", "*--trace needs a value*"},
    {"waken run good.json --quiet=no", 2, "", "*--quiet takes no value*"},
    {"waken run good.json --seed 1 --seed 2", 2, "", "*--seed is given twice*"},
    {"waken run good.json --seed -1", 2, "", "*--seed: \"-1\" is not a whole number*"},
    {"waken run good.json --duration 5", 2, "", "*--duration: \"5\" has no unit*"},
    {"waken run good.json \"$(printf -- '--\\033\\377')\"", 2, "", "*no option --\\u001b\uFFFD\n*"},
    {"waken run missing.json", 2, "", "*missing.json*No such file*"},

    {"waken run good.json", 0, "*core0 a says \"hello\"\n*\ntasks *\ncores *Passed after 2ms*", ""},
    {"waken run --quiet - < good.json", 0, "", ""},
    {"cp good.json ./-é; LC_ALL=C waken run --quiet --duration '1500 µs' -- -é", 0, "", ""},
    {"waken run failing.json --quiet", 1,
     "FAILED  expect[1] *\n        wanted 2, but saw 1\nFailed after 2ms: 1 of 2 *", ""},
    {"waken run good.json --seed 7 --duration 1s --quiet --trace -", 0,
     "{\"t\":0,\"event\":\"scenario\"*\"seed\":7,\"duration_ns\":1000000000,*", ""},
    {"waken run good.json --seed 1 >a; waken run good.json --seed 1 >b; cmp a b", 0, "", ""},
    {"waken run good.json --seed 1 >a; waken run good.json --seed 2 >b; cmp -s a b", 1, "", ""},
    {"waken run livelock.json >out; wc -l <out; cat out", 0,
     "1??\n*more lines like those above\n*FINDING livelock*poll_cost*", ""},
    {"NO_COLOR= TERM=xterm script -qec 'waken run good.json' /dev/null", 0, "*\033[32mPassed*", ""},
    {"NO_COLOR=1 TERM=xterm script -qec 'waken run good.json' /dev/null", 0, "*\nPassed*", ""},

    {"waken check good.json failing.json", 0, "good.json: ok\nfailing.json: ok\n", ""},
    {"waken check missing.json good.json", 2, "good.json: ok\n", "*missing.json*"},
    {"waken check - <\"$ROOT\"/tests/cases/hazards/shared-state.json", 0, "*1 warning\n",
     "*count*"},
    {"waken check --strict \"$ROOT\"/tests/cases/hazards/shared-state.json", 1, "*", "*count*"},
    {"waken graph good.json", 0, "digraph*", ""},
    {"waken graph good.json --format Mermaid", 0, "*flowchart*", ""},
    {"waken graph good.json --format c", 0, "*void app_boot(void) {*", ""},
    {"waken graph good.json --format svg", 2, "", "*use dot, mermaid or c*"},

    {"cp \"$(command -v waken)\" .; ./waken lab", 2, "", "*cannot start *waken-lab*SDL2*"},
    {"cp \"$(command -v waken)\" .; printf '#!/bin/sh\\necho \"$#:$1\"' >waken-lab;"
     "chmod +x waken-lab; ./waken lab 'a b' --live",
     0, "2:a b\n", ""},
};

WK_SHELL_TESTS(cases)
