// The guide that hunts. From a run's seed it picks a few *places in the code* at which to preempt,
// among those that touch shared memory, and a leaning for each range.
//
// PCT picks its few among all the steps of a run, so its odds fall with the run's length, and with
// every step that touches nothing shared. A bug lives at places, of which there are far fewer.
#ifndef WK_STRATEGY_H
#define WK_STRATEGY_H

#include "sim/explore/steering/survey.h"
#include "sim/run/random.h"

constexpr int WK_MOST_ARMED = 12;
constexpr int WK_RECENT_AIMS = 4;

typedef struct {
    wk_guide guide;
    uint32_t most_preemptions; // in a run; the caller may lower it
    const wk_survey *survey;
    uint64_t plain_seed;

    // The present run's.
    wk_random random;
    uint64_t salt;
    bool is_plain, roams;
    uint8_t roaming_rarity, tie_style, lateness, draw_style;
    uint32_t preemptions;
    uint64_t draws_left;
    wk_time aims[WK_RECENT_AIMS];
    uint32_t aim_count;
    uint32_t armed[WK_MOST_ARMED], armed_count;
    uint8_t odds[WK_SITE_SLOTS]; // 0 for never; or a preemption there is made once in 2^(this - 1)
} wk_strategy;

// With no survey it goes by chance alone. The scenario's own seed gives the usual run. Free it with
// g_free.
wk_strategy *wk_strategy_new(const wk_scenario *scenario, const wk_survey *survey);

#endif
