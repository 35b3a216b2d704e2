// examples/fuzz.c finds nothing as it is, and saves a replay once its firmware has a bug.
#include "tests/support/shell.h"

#define TAKE "cp \"$ROOT\"/tests/bugs/examples/receiver.* . && export CC=clang-22 && "
#define FUZZ "CFLAGS=\"-fsanitize=fuzzer-no-link $CFLAGS\" " BUILD_ROOT "/tests/bugs/example-fuzz"

static const wk_shell_case cases[] = {
    {TAKE FUZZ " -seed=1 -runs=20000 2>&1 | tail -n 1", 0, "Done 20000 runs*", ""},
    {TAKE "export CFLAGS=-DOFF_BY_ONE && " FUZZ " -seed=1 -runs=2000000 >log 2>&1; "
          "waken run receiver.json receiver.c --replay bug.json --quiet",
     1, "*usual run of seed*asserted \"self->count < LONGEST\"*", "*"},
};

WK_SHELL_TESTS(cases)
