// What each task was doing when the run ended: what it waits for, and who holds that.
#ifndef WK_UNFINISHED_H
#define WK_UNFINISHED_H

#include "sim/judge/ledger/ledger.h"
#include "sim/trace/text.h"

// Appends nothing if every task has finished.
void wk_unfinished_append(const wk_ledger *ledger, wk_style style, GString *out);

#endif
