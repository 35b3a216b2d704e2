// The trace lines that pass a search and a choice of task and event. A long recording is searched a
// part at a time, so that the window stays responsive.
#ifndef WK_UI_FILTER_H
#define WK_UI_FILTER_H

#include "ui/record/recording.h"

typedef struct {
    GString *text;      // in any letter case
    wk_id subject;      // WK_ID_NONE for any
    wk_event_kind kind; // WK_EVENT_KIND_COUNT for any
    GArray *matches;    // event numbers
    uint64_t scanned;
} wk_filter;

void wk_filter_init(wk_filter *filter);
void wk_filter_clear(wk_filter *filter);

// To be called after a change to the choices, or to another recording.
void wk_filter_restart(wk_filter *filter);

bool wk_filter_is_set(const wk_filter *filter);
bool wk_filter_is_done(const wk_filter *filter, const wk_recording *recording);

// Looks at the next few thousand events.
void wk_filter_work(wk_filter *filter, const wk_recording *recording);

// How many lines come from events before this one, and the event on a line.
uint64_t wk_filter_lines_before(const wk_filter *filter, const wk_recording *recording,
                                uint64_t event);
uint64_t wk_filter_event(const wk_filter *filter, const wk_recording *recording, uint64_t line);

// Whether `text` holds `word`, in any letter case.
bool wk_contains(const char *text, const char *word);

#endif
