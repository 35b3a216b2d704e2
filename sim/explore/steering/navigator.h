// A guide that writes down the route of each run. It either follows a route, or asks another guide.
#ifndef WK_NAVIGATOR_H
#define WK_NAVIGATOR_H

#include "sim/explore/steering/route.h"
#include "sim/probe/probe.h"

typedef struct {
    wk_guide guide;
    wk_route taken; // by the latest run; it lacks any turn of the plan that could not be taken
    const wk_scenario *scenario;
    wk_guide *adviser;
    GArray *plan;     // of wk_turn, sorted
    uint64_t *counts; // by actor and kind
} wk_navigator;

void wk_navigator_init(wk_navigator *navigator, const wk_scenario *scenario);
void wk_navigator_clear(wk_navigator *navigator);

// Both give the guide for the runs to come.
wk_guide *wk_navigator_follow(wk_navigator *navigator, const wk_route *route);
wk_guide *wk_navigator_record(wk_navigator *navigator, wk_guide *adviser);

#endif
