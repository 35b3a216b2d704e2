// Runs a scenario that a test has written, through the same interface as the command and the lab.
#ifndef WK_TEST_PLAY_H
#define WK_TEST_PLAY_H

#include "sim/run/run.h"
#include "tests/support/suite.h"

typedef struct {
    wk_scenario *scenario;
    wk_run *run;
    GArray *events; // of wk_event
} wk_play;

// In `json`, ' stands for ". The run has not begun.
wk_play *wk_play_new(const char *json, uint64_t seed);
void wk_play_free(wk_play *play);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(wk_play, wk_play_free)

void wk_play_to_end(wk_play *play);

static inline const wk_event *wk_play_event(const wk_play *play, guint index) {
    return &g_array_index(play->events, wk_event, index);
}

int64_t wk_play_figure(const wk_play *play, wk_figure figure, const char *name);

#endif
