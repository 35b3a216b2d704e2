// What every part of the core needs: the tick type, contracts, and a few compiler attributes.
#ifndef WK_BASE_H
#define WK_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// An instant or a duration, in ticks of the port's clock.
typedef uint64_t wk_time;

#define WK_NEVER UINT64_MAX

// Sums saturate, so a huge delay means "never" and not "soon".
static inline wk_time wk_time_add(wk_time a, wk_time b) {
    return a + b < a ? WK_NEVER : a + b;
}

static inline wk_time wk_time_min(wk_time a, wk_time b) {
    return a < b ? a : b;
}

static inline wk_time wk_time_scale(wk_time time, uint64_t factor) {
    wk_time product;
    return __builtin_mul_overflow(time, factor, &product) ? WK_NEVER : product;
}

#define WK_MUST_USE __attribute__((warn_unused_result))
#define WK_USUALLY(condition) __builtin_expect(!!(condition), 1)
#define WK_RARELY(condition) __builtin_expect(!!(condition), 0)

// A short cut does what the general code would, and an inlined function is worth a copy for each
// call. A build with -Os has neither.
#ifdef __OPTIMIZE_SIZE__
#define WK_SHORT_CUT(condition) false
#define WK_INLINE static inline
#else
#define WK_SHORT_CUT(condition) (condition)
#define WK_INLINE __attribute__((always_inline)) static inline
#endif

#define WK_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define WK_CONTAINER_OF(pointer, type, member) \
    ((type *)(void *)((char *)(pointer) - offsetof(type, member)))

#endif
