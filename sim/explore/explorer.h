// A system that is ready to be run over and over, each time a different way.
#ifndef WK_EXPLORER_H
#define WK_EXPLORER_H

#include "sim/explore/steering/navigator.h"
#include "sim/explore/steering/strategy.h"
#include "sim/trace/text.h"

typedef struct {
    const wk_scenario *scenario;
    wk_firmware *firmware;
    wk_survey *survey;
    wk_strategy *strategy;
    wk_navigator navigator;
    wk_run *run;
} wk_explorer;

// The firmware, which may be null, can have no other run until this is freed.
wk_explorer *wk_explorer_new(const wk_scenario *scenario, wk_firmware *firmware);
void wk_explorer_free(wk_explorer *explorer);

// As many as take a second or a few, going by the work in a run and not by the host's speed.
uint64_t wk_explorer_default_runs(const wk_explorer *explorer);

// Each makes one run, and gives its judge. The last two leave its route in `navigator.taken`.
const wk_judge *wk_explorer_try(wk_explorer *explorer, uint64_t seed);
const wk_judge *wk_explorer_record(wk_explorer *explorer, uint64_t seed);
const wk_judge *wk_explorer_follow(wk_explorer *explorer, const wk_route *route);

// shrink.c. After a recorded run that failed: looks for a run that fails in the same way with the
// fewest preemptions, and then the fewest other turns. It ends by following that one.
const wk_judge *wk_explorer_shrink(wk_explorer *explorer);

// Appends the route of the latest run, and what failed in it.
void wk_explorer_append_failure(const wk_explorer *explorer, wk_style style, GString *out);

#endif
