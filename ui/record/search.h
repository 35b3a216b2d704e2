// Binary search for where a key belongs, which bsearch does not tell.
#ifndef WK_UI_SEARCH_H
#define WK_UI_SEARCH_H

#include <stddef.h>
#include <stdint.h>

// How many items have a key below this one. Each begins with its key, and they are sorted by it.
static inline uint32_t wk_count_below(const void *items, uint32_t count, size_t size,
                                      uint64_t key) {
    uint32_t low = 0;
    uint32_t high = count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const void *item = (const char *)items + middle * size;
        if (*(const uint64_t *)item < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

#endif
