// A watchdog: unless it is fed in time, it stops the chip.
#ifndef WK_WATCHDOG_H
#define WK_WATCHDOG_H

#include "hal_sim/chip.h"

typedef struct {
    wk_countdown countdown;
    wk_time timeout;
} wk_watchdog;

#define WK_WATCHDOG(ticks) {.timeout = (ticks)}

// Both are for code that runs on the chip.
void wk_watchdog_start(wk_watchdog *watchdog, wk_time timeout);
void wk_watchdog_feed(wk_watchdog *watchdog);

#endif
