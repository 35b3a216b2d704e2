// examples/property.c passes as it is, and fails once its system has a fault.
#include "tests/support/shell.h"

#define TAKE "cp \"$ROOT\"/tests/bugs/examples/receiver.* . && "
#define PROPERTY BUILD_ROOT "/tests/bugs/example-property"

static const wk_shell_case cases[] = {
    {TAKE PROPERTY, 0, "*100%: Checks: 1*", ""},
    {TAKE "sed -i s/300us/900us/ receiver.json && " PROPERTY, 1, "*usual run of seed*", ""},
    {TAKE "sed -i s/frames_received/frames/ receiver.c && " PROPERTY, 1, "*",
     "*no variable that is not static called \"frames_received\"*"},
    {TAKE "rm receiver.json && " PROPERTY, 1, "*", "receiver.json: *"},
};

WK_SHELL_TESTS(cases)
