// What a few pilot runs show of a system, for the strategy to aim by. The pilots are the same
// whatever is explored afterwards, so a seed alone decides a run.
#ifndef WK_SURVEY_H
#define WK_SURVEY_H

#include "sim/probe/probe.h"
#include "sim/run/run.h"

typedef enum {
    WK_SITE_PRIVATE, // no other context was seen to touch what it does, unless both only read
    WK_SITE_LISTED,  // it is in `sites`
    WK_SITE_STRANGE, // never reached, or never with anything at hand to preempt it
} wk_site_class;

typedef struct {
    uint32_t slot;
    uint32_t chances; // to be preempted there: the most in any one run
} wk_shared_site;

typedef struct {
    uint8_t classes[WK_SITE_SLOTS]; // of wk_site_class
    GArray *sites;                  // of wk_shared_site
    GArray *instants; // of wk_time, rising: when things happened, once for each run that saw it
    uint64_t draws;   // the most in one run
    uint64_t cost;    // the events and accesses of an average run
} wk_survey;

// The firmware, which may be null, must have no other run meanwhile.
wk_survey *wk_survey_new(const wk_scenario *scenario, wk_firmware *firmware);
void wk_survey_free(wk_survey *survey);

#endif
