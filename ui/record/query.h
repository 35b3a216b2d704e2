// Questions that the views ask of a state or a recording.
#ifndef WK_UI_QUERY_H
#define WK_UI_QUERY_H

#include "ui/record/axis.h"

// One place in a line of tasks.
typedef struct {
    uint64_t line; // an executor for its run queue, an object for its waiters or holders, or none
    wk_id who;
    uint64_t rank; // lower goes first; for a timer, its due time
    uint64_t arrival;
    bool woken;
} wk_place;

// These return a new array of wk_place, sorted by line, and each line in the order it is served.
GArray *wk_list_queued(const wk_state *state);
GArray *wk_list_ties(const wk_state *state, wk_tie_kind kind);

typedef struct {
    const wk_place *at;
    uint32_t count;
} wk_line;

wk_line wk_line_of(const GArray *places, wk_id line);

// Why a task or handler ran last, or is queued, after `seen` events: the event that queued it, then
// the one that queued its waker, and so on back to a timer, the outside world or boot. Returns how
// many event numbers it put in `chain`.
uint32_t wk_trace_causes(const wk_recording *recording, wk_id who, uint64_t seen, uint64_t *chain,
                         uint32_t room);

typedef struct {
    wk_id by;
    wk_time length;
} wk_delay;

// Who else had the core from the event that queued `who` until that run ended, or until now, after
// `seen` events. A new array of wk_delay, longest first; empty if that would take too long to tell.
GArray *wk_list_delays(const wk_recording *recording, wk_id who, uint64_t cause, uint64_t seen,
                       wk_time now);

// The same for the whole job that this event ended; or, on every core, for the span that it closed.
GArray *wk_list_span_delays(const wk_recording *recording, uint64_t closing);

// The CPU time that a lane has used until now, after `seen` events.
wk_time wk_ran_until(const wk_recording *recording, wk_lane lane, uint64_t seen, wk_time now);

// The nearest poll after `from`, or before it, of this task or of any for WK_ID_NONE; or
// WK_NO_EVENT.
uint64_t wk_next_poll(const wk_recording *recording, wk_id task, uint64_t from, bool forwards);

#endif
