// Positions along the timeline. On the true axis, a position is a time in nanoseconds. On the
// stretched one, every event has room of its own and a sleep grows only with its logarithm, so that
// a poll of a microsecond can be seen, and followed, beside a sleep of a second.
//
// Every function here needs a recording that holds at least one event.
#ifndef WK_UI_AXIS_H
#define WK_UI_AXIS_H

#include "ui/record/recording.h"

typedef enum { WK_AXIS_STRETCHED, WK_AXIS_TRUE, WK_AXIS_COUNT } wk_axis;

// The distance to the next event on the stretched axis, from one that left this state: 1 if no time
// passes.
double wk_stretched_gap(const wk_state *state, wk_time elapsed);

// A dropped event stands at the start, and one that is yet to come at the end.
double wk_position_of_event(const wk_recording *recording, wk_axis axis, uint64_t number);

// Where the time is first reached.
double wk_position_of_time(const wk_recording *recording, wk_axis axis, wk_time time);

wk_time wk_time_at(const wk_recording *recording, wk_axis axis, double position);

// How many events lie at or before a position, counting those dropped.
uint64_t wk_events_upto(const wk_recording *recording, wk_axis axis, double position);

static inline double wk_axis_start(const wk_recording *recording, wk_axis axis) {
    return wk_position_of_event(recording, axis, recording->first);
}

static inline double wk_axis_end(const wk_recording *recording, wk_axis axis) {
    return wk_position_of_event(recording, axis, recording->end);
}

#endif
