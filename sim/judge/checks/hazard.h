// The findings that follow from the stream of events. Each function appends those it finds to
// `derived`, an array of wk_event.
#ifndef WK_HAZARD_H
#define WK_HAZARD_H

#include "sim/judge/ledger/ledger.h"

// For a `pending` on nothing, once in each run of the task.
void wk_hazard_find_lost_waker(wk_ledger *ledger, const wk_event *pending, GArray *derived);

// Polls older than the watchdog's timeout, each once.
void wk_hazard_find_masked_hangs(wk_ledger *ledger, const wk_event *feed, GArray *derived);

void wk_hazard_find_deadlocks(const wk_ledger *ledger, const wk_event *end, GArray *derived);

#endif
