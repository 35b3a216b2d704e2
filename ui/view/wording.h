// Short texts for the views. Each lasts until the next frame begins.
#ifndef WK_UI_WORDING_H
#define WK_UI_WORDING_H

#include "ui/view/frame.h"

// Exact, and from a minute on in days, hours and minutes: "2d 3h 0.5s".
const char *wk_say_time(wk_frame *frame, wk_time time);

// To three digits or so: "1.23ms", "4.5h".
const char *wk_say_roughly(wk_frame *frame, wk_time time);

// With the decimals of the trace, so that it does not jump about while it runs.
const char *wk_say_clock(wk_frame *frame, wk_time time);

const char *wk_say_number(wk_frame *frame, uint64_t number); // "12,345"
const char *wk_say_count(wk_frame *frame, uint64_t count, const char *noun);
const char *wk_say_key(wk_frame *frame, const char *key);
const char *wk_say_tier(wk_tier tier);
const char *wk_say_phase(wk_phase phase);

// What a suspended task waits for: "waits for uart".
const char *wk_say_wait(wk_frame *frame, wk_id on, wk_id also_on);

// A task's, handler's, object's or span's state at the cursor, in a few words.
const char *wk_say_state(wk_frame *frame, wk_id id);

// The event as the trace tells it, but for a problem only its name: "deadline miss: motor".
const char *wk_say_event(wk_frame *frame, const wk_event *event);
const char *wk_say_explanation(wk_frame *frame, const wk_event *event);

// What such an event means, for someone who is learning.
const char *wk_say_meaning(const wk_scenario *scenario, const wk_event *event);

static inline bool wk_is_problem(const wk_event *event) {
    return event->kind == WK_EVENT_FAULT || event->kind == WK_EVENT_FINDING;
}

wk_colour wk_event_colour(const wk_event *event);

#endif
