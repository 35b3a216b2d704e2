// The virtual back end's own state, for the files of this folder.
#ifndef WK_TIMELINE_H
#define WK_TIMELINE_H

#include "hal_sim/machine.h"
#include "hal_sim/virtual/fiber.h"

typedef struct {
    wk_time resume_at[WK_MAX_CORES];
    wk_core *current; // whose stack the scheduler is on
    wk_time horizon;  // how far the host has asked it to go
    // Until just before this, nothing happens but to the running core; 0 where that is not known.
    wk_time undisturbed;
    uint8_t spinners; // a bit for each core that is in wk_spin_wait
    wk_fiber fibers[WK_MAX_CORES];
    wk_fiber host;
} wk_timeline;

// Suspends the calling core until `until`, or until it is kicked or its alarm fires.
void wk_timeline_wait(wk_core *core, wk_time until);

// The calling core is left as it stands in `resume_at`.
void wk_timeline_switch(wk_core *core, uint8_t next);

void wk_timeline_wake_spinners(wk_chip *chip);

// ties.c. One of the cores that are due now; there is one at least.
uint8_t wk_choose_core(const wk_chip *chip);

#endif
