// Whether an event matches a pattern of an expectation, a span or a caption.
#ifndef WK_PATTERN_H
#define WK_PATTERN_H

#include "sim/scenario/scenario.h"

bool wk_pattern_matches(const wk_scenario *scenario, const wk_pattern *pattern,
                        const wk_event *event);

// The same, whatever its `_ns` fields say: for live runs, whose times vary.
bool wk_pattern_matches_untimed(const wk_scenario *scenario, const wk_pattern *pattern,
                                const wk_event *event);

#endif
