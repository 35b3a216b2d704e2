// The formats that draw states keep a ledger of their own, since in a live run the judge's is ahead
// of the events that they have seen.
#ifndef WK_EXPORT_STATE_H
#define WK_EXPORT_STATE_H

#include "sim/judge/ledger/ledger.h"
#include "sim/scenario/store.h"
#include "sim/trace/story/phrase.h"

// The end of a poll or a handler may be among the events that a live run has lost.
static inline void wk_follow(wk_ledger *ledger, const wk_event *event) {
    wk_ledger_record(ledger, event);
    if (event->kind != WK_EVENT_LOST) return;
    for (size_t i = 0; i < WK_MAX_CORES; i++) ledger->cores[i].depth = 0;
}

// null for anything but a node.
static inline const wk_node_account *wk_node_account_of(const wk_ledger *ledger, wk_id id) {
    const wk_scenario *scenario = ledger->scenario;
    if (!wk_group_of(scenario, id)) return nullptr;
    return &ledger->nodes[scenario->tasks[wk_index(scenario, id)].node];
}

// A pin, or a var that is not one for each task.
static inline bool wk_has_one_value(const wk_scenario *scenario, wk_id id) {
    return wk_is(scenario, id, WK_ANY_VARIABLE) && !wk_object_named(scenario, id)->per_task;
}

#endif
