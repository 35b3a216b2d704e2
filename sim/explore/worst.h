// The least and the greatest that each figure of the report has been, over many runs.
#ifndef WK_WORST_H
#define WK_WORST_H

#include "sim/judge/judge.h"

typedef struct {
    int64_t value;
    uint64_t run; // the first that had it, counted from the first seed
} wk_record;

typedef struct {
    wk_record least, greatest;
} wk_extremes;

// Of wk_figure_ref: all of them, or only those that a summary shows.
GArray *wk_worst_list_figures(const wk_scenario *scenario, bool all);

// Each of these has one wk_extremes for each of the `figures`.
void wk_worst_begin(const GArray *figures, wk_extremes *extremes);
void wk_worst_note(const GArray *figures, wk_extremes *extremes, const wk_judge *judge,
                   uint64_t run);
void wk_worst_merge(const GArray *figures, wk_extremes *extremes, const wk_extremes *more);

typedef struct {
    const wk_scenario *scenario;
    const GArray *figures;
    const wk_extremes *extremes;
    uint64_t first_seed;
} wk_worst;

// In the shape of a run's report, which needs all the figures.
void wk_worst_append_json(const wk_worst *worst, GString *out);

// For each kind of latency, queue and load, a line about whoever had it worst.
void wk_worst_append_lines(const wk_worst *worst, GString *out);

#endif
