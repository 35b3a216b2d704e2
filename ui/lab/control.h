// Everything that a key or a click can ask of the lab. One table gives each control its keys, and
// its line in the help and in tooltips.
#ifndef WK_UI_CONTROL_H
#define WK_UI_CONTROL_H

#include "ui/lab/lab.h"

typedef enum {
    WK_DO_NOTHING,
    WK_DO_PLAY,
    WK_DO_NEXT_EVENT,
    WK_DO_PREVIOUS_EVENT,
    WK_DO_NEXT_POLL,
    WK_DO_PREVIOUS_POLL,
    WK_DO_NEXT_PROBLEM,
    WK_DO_PREVIOUS_PROBLEM,
    WK_DO_NEXT_SPAN,
    WK_DO_PREVIOUS_SPAN,
    WK_DO_NEXT_CAPTION,
    WK_DO_PREVIOUS_CAPTION,
    WK_DO_START,
    WK_DO_END,
    WK_DO_FASTER,
    WK_DO_SLOWER,

    WK_DO_ZOOM_IN,
    WK_DO_ZOOM_OUT,
    WK_DO_PAN_LEFT,
    WK_DO_PAN_RIGHT,
    WK_DO_FIT,
    WK_DO_SWITCH_AXIS,
    WK_DO_SELECT_NEXT,
    WK_DO_SELECT_PREVIOUS,
    WK_DO_SWITCH_GRAPH,
    WK_DO_SWITCH_SPLIT,
    WK_DO_FOLD,
    WK_DO_SEARCH,
    WK_DO_NEXT_MATCH,
    WK_DO_PICK_EVENT,
    WK_DO_ONLY_SELECTED,
    WK_DO_ABOUT,

    WK_DO_PICK_ACTION,
    WK_DO_UNDO,
    WK_DO_SAVE,
    WK_DO_SWITCH_LIVE,
    WK_DO_RERUN,

    WK_DO_MENU,
    WK_DO_BACK,
    WK_DO_SWITCH_THEME,
    WK_DO_LARGER,
    WK_DO_SMALLER,
    WK_DO_HELP,
    WK_DO_QUIT,

    // These have no key, and take an argument.
    WK_DO_GO_TO,  // an event's number
    WK_DO_SELECT, // an id
    WK_DO_CHOOSE, // an index into the picker's choices
    WK_DO_OPEN,   // an index into the menu's books
    WK_DO_SOURCE, // a wk_source
    WK_CONTROL_COUNT,
} wk_control;

typedef struct {
    const char *key, *other_key; // a character as typed, or a name such as "Shift+Right"
    const char *help;
    bool without_run; // it works in the menu too
} wk_control_info;

extern const wk_control_info wk_controls[WK_CONTROL_COUNT];

void wk_lab_do(wk_lab *lab, wk_control control, uint64_t argument);

// Takes a key wherever the focus is: as text, as a move in a list, or as a control.
void wk_lab_press(wk_lab *lab, const char *key);

// Stops playing, or simulating towards a goal, so that the user can move the cursor.
void wk_lab_pause(wk_lab *lab);

#endif
