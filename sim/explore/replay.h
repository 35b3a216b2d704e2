// One of explore's runs, made again for `run` or the lab to show.
#ifndef WK_REPLAY_H
#define WK_REPLAY_H

#include "sim/run/run.h"

typedef struct wk_replay wk_replay;

typedef struct {
    const wk_scenario *scenario;
    wk_firmware *firmware; // or null
} wk_sources;

// `which` is a file's path, "-" for standard input, or "seed=N". It appends warnings to `messages`;
// or what is wrong, and gives null. The firmware must have no run meanwhile.
wk_replay *wk_replay_new(const char *which, const wk_sources *sources, GString *messages);
void wk_replay_free(wk_replay *replay); // takes null

// For wk_run_options. The guide serves any number of runs, one at a time.
uint64_t wk_replay_seed(const wk_replay *replay);
wk_guide *wk_replay_guide(wk_replay *replay);

// Once a run has ended: appends the turns that it took, and whether any could not be taken.
void wk_replay_append_story(const wk_replay *replay, GString *out);

#endif
