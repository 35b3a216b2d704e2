// Code that lives in malloc and printf, as a user's firmware might. It is built into the test, and
// as shared objects with and without _FORTIFY_SOURCE.
#ifndef WK_TEST_CHURN_H
#define WK_TEST_CHURN_H

#include <stdio.h>

typedef struct {
    // Prints one line: the number, and then its negative.
    void (*print)(FILE *file, int number);
} wk_churn;

extern const wk_churn wk_test_churn;

#endif
