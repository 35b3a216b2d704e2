#include "tests/live/churn.h"

#include <stdlib.h>

// Blocks this large come from under the allocator's lock.
constexpr int LEAST_BYTES = 2000;
constexpr int MORE_BYTES = 512;

static void print(FILE *file, int number) {
    const size_t size = LEAST_BYTES + (size_t)number % MORE_BYTES;
    char *const text = malloc(size);
    if (!text) abort();
    (void)snprintf(text, size, "%d", number);
    (void)fprintf(file, "%s %d\n", text, -number);
    free(text);
}

const wk_churn wk_test_churn = {print};
