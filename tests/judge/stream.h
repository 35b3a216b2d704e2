// Feeds a judge events that are written by hand, and keeps what it passes on.
#ifndef WK_TEST_STREAM_H
#define WK_TEST_STREAM_H

#include "sim/judge/judge.h"
#include "tests/support/suite.h"

typedef struct {
    wk_scenario *scenario;
    wk_judge *judge;
    GString *story;   // every event, through the narrator
    GString *derived; // the judge's own: "TIME KIND WHO;"
    GString *summary, *failures, *report;
} wk_judged;

// In `json`, ' stands for ". Each event is "TIME EVENT WHO KEY=VALUE ...;", on core 0 unless it
// says otherwise. The result lasts until the next call.
const wk_judged *wk_test_judge(const char *json, const char *events);
const wk_judged *wk_test_judge_live(const char *json, const char *events);

// A figure of the last run, by its path in the JSON report.
int64_t wk_test_figure(const char *path);

#define ASSERT_CONTAINS(text, part) \
    ck_assert_msg(strstr(text, part) != nullptr, "no \"%s\" in:\n%.2000s", part, text)

#endif
