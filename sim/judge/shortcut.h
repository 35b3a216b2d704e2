// For the head of the stream: the judge's work on a routine event, with no call.
#ifndef WK_SHORTCUT_H
#define WK_SHORTCUT_H

#include "sim/judge/ledger/routine.h"
#include "sim/judge/state.h"

// It needs thought even if others of its kind do not.
WK_INLINE bool wk_is_suspicious(const wk_event *event) {
    return event->kind == WK_EVENT_PENDING && event->object == WK_ID_NOTHING;
}

#endif
