// When firmware cannot go on, its core is left where it is, and the run ends with a finding.
#ifndef WK_CRASH_H
#define WK_CRASH_H

#include "sim/scenario/scenario.h"

// Only noted at first, since little is safe in the handler of a fault.
typedef struct {
    wk_event finding; // its `who` is WK_ID_NONE until there is a crash
    const void *instruction;
    char cause[512];
} wk_crash_note;

// For the chip's configuration.
void wk_crash_prepare_thread(void);
void wk_crash_on_panic(const char *complaint);

// On the chip. The cause follows the actor's name: "divided by zero". `instruction` may be NULL.
G_GNUC_PRINTF(3, 4)
_Noreturn void wk_crash(wk_finding_kind kind, const void *instruction, const char *cause, ...);

// Has the stack overflow now if it is about to, and not half way through the writing of an event.
void wk_crash_need_stack(void);

// On the host, once the run is over: makes the finding, if there was a crash.
struct wk_run;
void wk_crash_report(struct wk_run *run);

#endif
