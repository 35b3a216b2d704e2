// The judge stands in the stream of events. It keeps the report, checks expectations, and adds the
// events that follow from others: closed spans, and the findings that no single step can see.
#ifndef WK_JUDGE_H
#define WK_JUDGE_H

#include "sim/scenario/scenario.h"
#include "sim/snapshot.h"

typedef struct wk_judge wk_judge;

// Passes each event on to `next`, whose `accept` may be null, with its own after their causes and
// before the `end` event. In a live run it is called from any core, but never from two at once.
wk_judge *wk_judge_new(const wk_scenario *scenario, bool live, wk_sink next);
void wk_judge_accept(wk_judge *judge, const wk_event *event);
void wk_judge_free(wk_judge *judge);

// After the `end` event: whether every expectation held, with no unexpected fault or finding.
bool wk_judge_ok(const wk_judge *judge);
int64_t wk_judge_figure(const wk_judge *judge, wk_figure_ref ref);

// The rest is for runs that are varied and repeated. In those, a time can be checked only against
// bounds. Call the second before the first event.
bool wk_expectation_names_exact_time(const wk_expect_decl *decl);
void wk_judge_skip_exact_times(wk_judge *judge);

// The first unexpected fault or finding, or else the first expectation that failed.
typedef struct {
    wk_event_kind event; // WK_EVENT_END for an expectation
    uint32_t kind;       // or the expectation's place
} wk_failure;

wk_failure wk_judge_failure(const wk_judge *judge);

static inline bool wk_failure_is_like(wk_failure one, wk_failure other) {
    return one.event == other.event && one.kind == other.kind;
}

// To begin again: mark it before the first event; afterwards release it, and restore the snapshot.
void wk_judge_mark(wk_judge *judge, wk_snapshot *start);
void wk_judge_release(wk_judge *judge);

#endif
