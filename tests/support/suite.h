// Each test program defines its tests with Check and names them here; support/main.c runs them.
#ifndef WK_TEST_SUITE_H
#define WK_TEST_SUITE_H

#include <check.h>

void add_tests(TCase *tests);

#endif
