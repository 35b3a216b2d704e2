// C files on the command line: compiling them, and what is said when they do not fit.
#include "tests/support/shell.h"

#define TAKE(name) "cp \"$ROOT\"/tests/firmware/cases/" name "* . && "
#define EDIT(file, change) "sed -i '" change "' " file " && "
#define BLINK "waken run blink.json blink.c --quiet"

static const wk_shell_case cases[] = {
    // The compiler
    {TAKE("blink") EDIT("blink.c", "s/&led/\\&lde/") BLINK, 2, "", "*blink.c:13:*error*lde*"},
    {TAKE("blink") "echo 'static int spare;' >>blink.c && " BLINK, 0, "", "*warning*spare*"},
    {TAKE("blink") EDIT("blink.c", "s/for (;;) {/for (int i = 0;; i++) {/") BLINK, 2, "",
     "*error*"},
    {TAKE("blink") "CC=no-such-cc " BLINK, 2, "", "*cannot run the C compiler `no-such-cc`*"},
    {TAKE("blink") "CFLAGS='\"' " BLINK, 2, "", "*CFLAGS has an unmatched quote*"},
    {TAKE("blink") EDIT("blink.c", "s/(500)/(HALF)/") "CFLAGS=\"-O2 '-DHALF=250 + 250'\" " BLINK, 0,
     "", ""},
    {TAKE("blink") "mkdir tmp 'a b' && mv blink.c 'a b' && TMPDIR=tmp waken run blink.json 'a "
                   "b'/*.c --quiet && ls tmp",
     0, "", ""},
    {TAKE("thermometer") "waken run thermometer.json thermometer.c", 2, "",
     "*undefined symbol: thermometer; name the C file*"},
    {TAKE(
         "thermometer") "CC=gcc waken run thermometer.json \"$PWD\"/*.c --trace a >story && "
                        "CC=clang-22 CFLAGS=-O0 waken run thermometer.json *.c --trace b >story && "
                        "cmp a b",
     0, "", ""},
    {TAKE("standalone") "CC=gcc CFLAGS=-O2 waken run standalone.* --trace a >story && "
                        "CC=clang-22 waken run standalone.* --trace b >story && cmp a b",
     0, "", ""},

    // Names
    {TAKE("blink") "waken run blink.json", 2, "", "*C runs only if you name it*"},
    {TAKE("blink") EDIT("blink.json", "s/\"blink\"/\"blnk\"/") BLINK, 2, "",
     "*blinker is to run \"blnk\", but*"},
    {TAKE("blink") EDIT("blink.c", "s/wk_pin, led);/& WK_EXTERN(wk_uart, com);/") BLINK, 2, "",
     "blink.c:4: blink.json has no wk_uart named \"com\"*"},
    {TAKE("blink") EDIT("blink.c", "s/WK_EXTERN.*/wk_pin led; WK_NAME(led);/") BLINK, 2, "",
     "*\"led\"*"},
    {TAKE("blink") EDIT("blink.json", "s/blink.c:15/blnk.c:15/") BLINK, 2, "", "*blnk.c:15*"},
    {TAKE("uart") EDIT("uart.json", "s/on_serial/echo/") "waken run uart.*", 2, "",
     "*a handler cannot wait*"},
    {TAKE("uart") EDIT("uart.json", "s/on_serial/abort/") "waken run uart.*", 2, "",
     "*rx is to run \"abort\", but*"},
    {TAKE("standalone") "echo '{\"tasks\": [{\"name\": \"s\", \"do\": [{\"send\": \"edges\"}]}]}' "
                        "| waken run - standalone.c",
     2, "", "*tasks[0].do[0]*int32_t*"},

    // Commands and outputs
    {TAKE("standalone") "waken run standalone.c --duration 6ms", 0,
     "*COUNTER says \"saw edge 3\"*Passed*", ""},
    {TAKE("blink") BLINK " --trace - | head -n 1", 0,
     "*\"frame_bytes\":*\"sources\":[\"blink.c\"]*", ""},
    {TAKE("blink") BLINK " --trace blink.c; grep -c WK_ASYNC blink.c", 0, "1\n",
     "*blink.c is the firmware itself*"},
    {TAKE("blink") "waken check blink.json", 0, "blink.json: ok; *name the C files too\n", ""},
    {TAKE("mixed") "waken check --strict mixed.json mixed.c", 0, "mixed.json: ok\n", ""},
    {TAKE("uart") TAKE("blink") "waken check uart.json blink.json blink.c", 2, "blink.json: ok\n",
     "*uart.json has no wk_pin*"},
    {TAKE("standalone") "waken graph standalone.c", 0, "digraph*COUNTER*", ""},
    {"waken check \"$ROOT\"/scenarios/hazards/spawn-arguments*.json", 0, "*: ok\n*: ok\n", ""},
    {"cp \"$ROOT\"/scenarios/lessons/17-* . && waken run 17-*.json", 2, "",
     "*only if you name it*"},
};

WK_SHELL_TESTS(cases)
