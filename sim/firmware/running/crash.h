// When firmware cannot go on, its core is left where it is, and the run ends with a finding.
#ifndef WK_CRASH_H
#define WK_CRASH_H

#include "sim/scenario/scenario.h"

// Only noted at first, since little is safe in the handler of a fault.
typedef struct {
    wk_event finding;     // its `who` is WK_ID_NONE until there is a crash
    const void *calls[8]; // where the firmware was, the innermost first
    uint8_t call_count;
    char cause[512];
} wk_crash_note;

// For the chip's configuration.
void wk_crash_prepare_thread(void);
void wk_crash_on_panic(const char *complaint);

// Whether the caller is on a chip that has firmware. Safe in a signal handler.
bool wk_crash_is_possible(void);

// On the chip. The cause follows the actor's name: "divided by zero".
[[noreturn]] G_GNUC_PRINTF(2, 3) void wk_crash(wk_finding_kind kind, const char *cause, ...);

// The same for a signal handler, which may not format text.
[[noreturn]] void wk_crash_plainly(wk_finding_kind kind, const char *cause);

// Has the stack overflow now if it is about to, and not half way through the writing of an event.
void wk_crash_need_stack(void);

// On the host, once the run is over: makes the finding, if there was a crash.
struct wk_run;
void wk_crash_report(struct wk_run *run);

#endif
