// The timers of Arm's MPS2 boards. Both kinds count down.
#ifndef WK_CMSDK_TIMERS_H
#define WK_CMSDK_TIMERS_H

#include <stdint.h>

typedef struct {
    uint32_t load, value, control;
} wk_dual_timer;

typedef struct {
    uint32_t control, value, reload, clear;
} wk_simple_timer;

static inline void wk_dual_timer_start(volatile wk_dual_timer *timer) {
    enum { THIRTY_TWO_BITS = 1 << 1, ENABLE = 1 << 7 };
    timer->load = UINT32_MAX;
    timer->control = THIRTY_TWO_BITS | ENABLE;
}

// It interrupts on going from 1 to 0, and then counts a whole lap.
static inline void wk_simple_timer_set(volatile wk_simple_timer *timer, uint32_t delay) {
    enum { ENABLE = 1 << 0, INTERRUPT = 1 << 3 };
    timer->control = 0;
    timer->clear = 1;
    timer->reload = UINT32_MAX;
    timer->value = delay;
    timer->control = ENABLE | INTERRUPT;
}

#endif
