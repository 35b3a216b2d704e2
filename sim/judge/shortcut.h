// For the head of the stream: the judge's work on a routine event, with no call.
#ifndef WK_SHORTCUT_H
#define WK_SHORTCUT_H

#include "sim/judge/ledger/routine.h"
#include "sim/judge/state.h"

WK_INLINED bool wk_judge_needs_thought(const wk_judge *judge, const wk_event *event) {
    return judge->needs_thought[event->kind] ||
           (event->kind == WK_EVENT_PENDING && event->object == WK_ID_NOTHING);
}

// Does what wk_judge_accept would, or does nothing and returns false.
WK_INLINED bool wk_judge_try_shortcut(wk_judge *judge, const wk_event *event) {
    return !WK_RARELY(wk_judge_needs_thought(judge, event)) &&
           wk_ledger_record_routine(&judge->ledger, event);
}

#endif
