// Runs the built command from a shell, as users do.
#ifndef WK_TEST_SHELL_H
#define WK_TEST_SHELL_H

#include <glib.h>

#include "tests/support/suite.h"

// A script and what it must give. It runs in a new folder that holds the files of tests/cli/files,
// with `waken` on its PATH and the checkout in $ROOT. An output's pattern may use * and ?.
typedef struct {
    const char *script;
    int status;
    const char *out, *err;
} wk_shell_case;

void wk_test_shell(const wk_shell_case *wanted);

// The whole of a test program that only runs a table of them.
#define WK_SHELL_TESTS(cases)                                                                 \
    START_TEST(the_script_answers_as_documented) {                                            \
        wk_test_shell(&(cases)[_i]);                                                          \
    }                                                                                         \
    END_TEST                                                                                  \
    void add_tests(TCase *tests) {                                                            \
        tcase_add_loop_test(tests, the_script_answers_as_documented, 0, G_N_ELEMENTS(cases)); \
    }

#endif
