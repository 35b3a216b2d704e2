// For tests of random systems: WAKEN_SEEDS says how many to try, and WAKEN_FIRST_SEED where to
// begin.
#ifndef WK_TEST_SEEDS_H
#define WK_TEST_SEEDS_H

#include <glib.h>
#include <stdint.h>

#include "tests/support/suite.h"

// Each batch is one test, so that no count of seeds looks like a hang.
constexpr int WK_SEEDS_A_BATCH = 500;

static inline uint32_t wk_setting(const char *name, uint32_t fallback) {
    const char *text = g_getenv(name);
    guint64 number = fallback;
    if (text && !g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT32, &number, nullptr)) {
        g_error("%s must be a whole number", name);
    }
    return (uint32_t)number;
}

static inline int wk_count_batches(uint32_t usual_count) {
    return (int)((wk_setting("WAKEN_SEEDS", usual_count) + WK_SEEDS_A_BATCH - 1) /
                 WK_SEEDS_A_BATCH);
}

static inline void wk_try_batch_of_seeds(int batch, uint32_t usual_count, void (*try)(uint32_t)) {
    const uint32_t first = wk_setting("WAKEN_FIRST_SEED", 0);
    const uint32_t begin = (uint32_t)batch * WK_SEEDS_A_BATCH;
    const uint32_t end = MIN(wk_setting("WAKEN_SEEDS", usual_count), begin + WK_SEEDS_A_BATCH);
    for (uint32_t i = begin; i < end; i++) try(first + i);
}

#endif
