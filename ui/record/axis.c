#include "ui/record/axis.h"

#include <math.h>

static bool is_working(const wk_state *state) {
    for (uint8_t core = 0; core < state->scenario->core_count; core++) {
        if (state->stacks[core].depth) return true;
    }
    return false;
}

// Work grows with its square root, so that a long poll still looks long.
double wk_stretched_gap(const wk_state *state, wk_time elapsed) {
    if (!elapsed) return 1;
    const double microseconds = (double)elapsed / 1000;
    if (!is_working(state)) return 1.5 + 0.4 * log2(1 + microseconds);
    return fmin(2.5 + 0.17 * sqrt(microseconds), 50);
}

static wk_time time_of_event(const wk_recording *recording, uint64_t number) {
    return number < recording->end ? wk_recording_event(recording, number)->t : recording->now;
}

double wk_position_of_event(const wk_recording *recording, wk_axis axis, uint64_t number) {
    number = MAX(number, recording->first);
    if (axis == WK_AXIS_TRUE) return (double)time_of_event(recording, number);
    if (number < recording->end) return wk_recording_entry(recording, number)->stretched;
    const wk_entry *last = wk_recording_entry(recording, recording->end - 1);
    const wk_time since = recording->now - last->event.t;
    return last->stretched + (since ? wk_stretched_gap(recording->head, since) : 0);
}

uint64_t wk_events_upto(const wk_recording *recording, wk_axis axis, double position) {
    uint64_t low = recording->first;
    uint64_t high = recording->end;
    while (low < high) {
        const uint64_t middle = low + (high - low) / 2;
        if (wk_position_of_event(recording, axis, middle) <= position) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Between two events, both axes run evenly. `next` is the first event past the position.
static double convert(const wk_recording *recording, uint64_t next, wk_axis from, wk_axis to,
                      double position) {
    if (next == recording->first) return wk_axis_start(recording, to);
    const double from_left = wk_position_of_event(recording, from, next - 1);
    const double from_right = wk_position_of_event(recording, from, next);
    const double to_left = wk_position_of_event(recording, to, next - 1);
    const double to_right = wk_position_of_event(recording, to, next);
    if (position >= from_right) return to_right;
    return to_left + (to_right - to_left) * (position - from_left) / (from_right - from_left);
}

double wk_position_of_time(const wk_recording *recording, wk_axis axis, wk_time time) {
    if (axis == WK_AXIS_TRUE) return (double)time;
    const uint64_t next = wk_events_upto(recording, WK_AXIS_TRUE, (double)time - 1);
    return convert(recording, next, WK_AXIS_TRUE, axis, (double)time);
}

wk_time wk_time_at(const wk_recording *recording, wk_axis axis, double position) {
    if (axis == WK_AXIS_TRUE) return (wk_time)round(fmax(position, 0));
    const uint64_t next = wk_events_upto(recording, axis, position);
    return (wk_time)round(convert(recording, next, axis, WK_AXIS_TRUE, position));
}
