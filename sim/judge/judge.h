// The judge stands in the stream of events. It keeps the report, checks expectations, and adds the
// events that follow from others: closed spans, and the findings that no single step can see.
#ifndef WK_JUDGE_H
#define WK_JUDGE_H

#include "sim/scenario/scenario.h"

typedef struct wk_judge wk_judge;

// Passes each event on to `next`, whose `accept` may be NULL, with its own after their causes and
// before the `end` event. In a live run it is called from any core, but never from two at once.
wk_judge *wk_judge_new(const wk_scenario *scenario, bool live, wk_sink next);
void wk_judge_accept(wk_judge *judge, const wk_event *event);
void wk_judge_free(wk_judge *judge);

// After the `end` event: whether every expectation held, with no unexpected fault or finding.
bool wk_judge_ok(const wk_judge *judge);
int64_t wk_judge_figure(const wk_judge *judge, wk_figure_ref ref);

#endif
