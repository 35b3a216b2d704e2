// Many runs, shared among processes: firmware has one set of globals in each, and may wreck it. Run
// number n has the first seed plus n, so no result depends on who makes it.
#ifndef WK_CREW_H
#define WK_CREW_H

#include "sim/explore/explorer.h"
#include "sim/explore/worst.h"

constexpr uint64_t WK_NO_RUN = UINT64_MAX;

typedef struct {
    uint64_t first_seed;
    uint64_t first_run, stride, count; // the numbers of the runs to make
    uint32_t jobs;
    bool stops_at_failure;
    const GArray *figures;
    // Called some times a second, or null.
    void (*show_progress)(uint64_t done, uint64_t count, uint64_t failures);
} wk_search;

typedef struct {
    uint64_t runs, failures;
    uint64_t first_failure; // a run's number, or WK_NO_RUN
    uint64_t fatal_run;     // one that its process did not survive, or WK_NO_RUN
    bool was_interrupted;
    wk_extremes *extremes; // the caller frees it; past a stop, it may count some later runs
} wk_search_result;

// SIGINT and SIGTERM end it early. Gives false, with errno set, if the host has no room for it.
bool wk_search_run(wk_explorer *explorer, const wk_search *search, wk_search_result *result);

#endif
