// One entry of `expect`, checked as the events go by, in memory that does not grow with the run.
#ifndef WK_EXPECTATION_H
#define WK_EXPECTATION_H

#include "sim/judge/checks/sieve.h"
#include "sim/judge/judge.h"

constexpr int WK_TIMES_KEPT = 5;

typedef struct {
    const wk_scenario *scenario;
    const wk_expect_decl *decl;
    bool skipped;
    uint64_t matches;             // for an order, how many of its patterns
    wk_time times[WK_TIMES_KEPT]; // of the first matches
    wk_time latest;
    uint64_t on_time;       // how many matches in a row, from the first, agree with `at`
    wk_time first_off_time; // of the match after those

    // For `always`: both sides, which are kept as they were when a write made it false.
    int32_t sides[2];
    wk_event last_write; // `who` is none until there is one
} wk_expectation;

void wk_expectation_init(wk_expectation *expectation, const wk_scenario *scenario, uint32_t index,
                         bool live);

void wk_expectation_listen(const wk_expectation *expectation, wk_sieve *sieve, uint32_t listener);
void wk_expectation_observe(wk_expectation *expectation, const wk_event *event);

// Whether one of its patterns matches this fault or finding, even if it is skipped.
bool wk_expectation_foresees(const wk_expectation *expectation, const wk_event *event);

// Once the run has ended. If it failed, appends what was wanted and what was seen.
bool wk_expectation_failed(const wk_expectation *expectation, const wk_judge *judge, GString *why);

#endif
