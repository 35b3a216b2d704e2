// Rewrites a scenario's JSON, to hold what the user did in the lab.
#ifndef WK_UI_AMEND_H
#define WK_UI_AMEND_H

#include "sim/scenario/scenario.h"

// `source`, the scenario's JSON, with these entries added to its `events`, and with this seed and
// duration if they differ from its own. Free it with g_free.
char *wk_amend_source(const char *source, const wk_scenario *scenario, const GPtrArray *entries,
                      uint64_t seed, wk_time duration);

#endif
