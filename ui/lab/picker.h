// A list to choose from, narrowed by typing: the actions, or the kinds of event.
#ifndef WK_UI_PICKER_H
#define WK_UI_PICKER_H

#include "ui/session/action.h"

typedef enum { WK_PICK_ACTION, WK_PICK_EVENT } wk_pick;

typedef struct {
    const char *label, *hint;
    wk_action action;
    wk_event_kind kind; // WK_EVENT_KIND_COUNT for all
} wk_choice;

typedef struct {
    wk_pick pick;
    wk_id favourite; // its actions come first
    GString *query;
    GArray *choices; // of wk_choice
    GStringChunk *labels;
    uint32_t chosen;
} wk_picker;

void wk_picker_init(wk_picker *picker);
void wk_picker_clear(wk_picker *picker);

// Lists the choices that hold every word of the query. A number in it is the value to send or set.
void wk_picker_refresh(wk_picker *picker, const wk_scenario *scenario);

static inline const wk_choice *wk_picker_choice(const wk_picker *picker, uint32_t index) {
    return &g_array_index(picker->choices, wk_choice, index);
}

#endif
