// The events of a run, with what makes them quick to use: checkpoints of the state, for seeking,
// and each lane's history, for drawing. Past a limit, the oldest events are dropped.
#ifndef WK_UI_RECORDING_H
#define WK_UI_RECORDING_H

#include "ui/record/state.h"

constexpr int WK_RECORDING_LIMIT = 6'000'000;

constexpr uint64_t WK_NO_EVENT = UINT64_MAX;

typedef struct {
    wk_event event;
    double stretched; // its position on the stretched axis
} wk_entry;

// A lane changed.
typedef struct {
    uint64_t event;
    wk_time ran; // CPU time until then, so that the load between any two marks is one subtraction
    int32_t shows;
    wk_phase phase;
} wk_mark;

typedef struct {
    const wk_mark *at;
    uint32_t count;
} wk_marks;

// Events are numbered from 0, and keep their numbers when older ones go.
typedef struct {
    const wk_scenario *scenario;
    uint64_t first, end, limit;
    wk_time now; // how far the run has come, which may be past its last event
    bool ended;
    uint64_t lost;
    uint64_t *caption_events; // for each caption, the first event that matches it, or WK_NO_EVENT

    wk_entry *entries; // a ring, once it has grown to `limit`
    uint64_t room;
    uint64_t texts; // how many entries own a copy of their event's text
    wk_state *head;
    GPtrArray *checkpoints;
    uint64_t next_checkpoint;
    GArray **lanes;
} wk_recording;

wk_recording *wk_recording_new(const wk_scenario *scenario, uint64_t limit);
void wk_recording_free(wk_recording *recording);
void wk_recording_add(wk_recording *recording, const wk_event *event);

// Makes `*state`, which may be null, the state after the first `seen` events.
void wk_recording_seek(const wk_recording *recording, wk_state **state, uint64_t seen);

static inline wk_entry *wk_recording_entry(const wk_recording *recording, uint64_t number) {
    g_assert(recording->limit > 0);
    return &recording->entries[number < recording->limit ? number : number % recording->limit];
}

static inline const wk_event *wk_recording_event(const wk_recording *recording, uint64_t number) {
    return &wk_recording_entry(recording, number)->event;
}

// A lane's first mark may be of a dropped event: it says how the lane stood at the first one kept.
wk_marks wk_recording_marks(const wk_recording *recording, wk_lane lane);

// How many of the marks come from events before this one.
uint32_t wk_marks_before(wk_marks marks, uint64_t event);

// The nearest event after `from`, or before it, that marked the lane; or WK_NO_EVENT.
uint64_t wk_recording_next_mark(const wk_recording *recording, wk_lane lane, uint64_t from,
                                bool forwards);

#endif
