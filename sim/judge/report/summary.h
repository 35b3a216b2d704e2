// What `waken run` says when the run has ended.
#ifndef WK_SUMMARY_H
#define WK_SUMMARY_H

#include "sim/judge/judge.h"
#include "sim/trace/text.h"

typedef struct {
    wk_style style;
    uint64_t lost_events; // that a live run's outputs did not get
} wk_summary_options;

// The report's tables, what each unfinished task is doing, each expectation, and the verdict.
void wk_summary_append(const wk_judge *judge, const wk_summary_options *options, GString *out);

// Only what went wrong, which may be nothing.
void wk_summary_append_failures(const wk_judge *judge, const wk_summary_options *options,
                                GString *out);

#endif
