// One entry of `spans`: the spans of it that are open.
#ifndef WK_SPAN_H
#define WK_SPAN_H

#include "sim/judge/ledger/ledger.h"

typedef struct {
    const wk_scenario *scenario;
    const wk_span_decl *decl;
    wk_span_account *account;
    GQueue open;          // oldest first
    GHashTable *by_value; // of GQueue, where spans pair by value
    uint64_t last_cause;  // of the last close
} wk_span;

void wk_span_init(wk_span *span, wk_ledger *ledger, uint32_t index);
void wk_span_clear(wk_span *span);

// Appends `span` events and missed deadlines to `derived`, an array of wk_event. An event that both
// ends and begins a span ends the older one. `cause` numbers the outside event that this one is or
// follows from: each closes spans only once, so spans that watch spans come to rest.
void wk_span_observe(wk_span *span, const wk_event *event, uint64_t cause, GArray *derived);

// Appends a finding for each open span that is past its deadline.
void wk_span_find_overdue(const wk_span *span, const wk_event *end, GArray *derived);

#endif
