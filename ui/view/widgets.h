// Buttons, chips and scrolling panes.
#ifndef WK_UI_WIDGETS_H
#define WK_UI_WIDGETS_H

#include "ui/view/frame.h"

constexpr int WK_GAP = 8;
constexpr int WK_PADDING = 12;
constexpr int WK_HEADER_HEIGHT = 36;
constexpr int WK_CONTROL_HEIGHT = 26;

// Adds what shows of a region, and says whether the pointer is on it.
bool wk_add_region(wk_frame *frame, wk_region region);
bool wk_is_pointed_at(const wk_frame *frame, wk_box box);

// An area that takes clicks, lit while the pointer is on it. Its tip is the control's help.
bool wk_clickable(wk_frame *frame, wk_box box, wk_control control, uint64_t argument);

typedef enum { WK_LOOK_QUIET, WK_LOOK_PLAIN, WK_LOOK_ON, WK_LOOK_MAIN, WK_LOOK_ALARM } wk_look;

typedef struct {
    const char *label;
    wk_control control;
    wk_look look;
    uint64_t argument;
} wk_button;

// Cuts a button off one side of a bar, with a little gap, and returns its box.
wk_box wk_put_button(wk_frame *frame, wk_box *bar, wk_align side, wk_button button);

// The same for a row of buttons, one of which is on, and does nothing.
void wk_put_switch(wk_frame *frame, wk_box *bar, wk_align side, const wk_button *buttons,
                   uint32_t count, uint32_t on);

typedef enum {
    WK_ICON_MENU,
    WK_ICON_PLAY,
    WK_ICON_PAUSE,
    WK_ICON_STEP,
    WK_ICON_SKIP,
    WK_ICON_END,
    WK_ICON_PLUS,
    WK_ICON_MINUS,
    WK_ICON_THEME,
} wk_icon;

// `facing` is 1, or -1 to mirror it.
void wk_icon_button(wk_frame *frame, wk_box box, wk_icon icon, float facing, wk_control control);

// Cuts one line of text off the left of a bar, with a gap after it.
void wk_put_label(wk_frame *frame, wk_box *bar, wk_font font, wk_colour colour, const char *text);

// Draws a panel, cuts its header off `box`, and returns the header's inside.
wk_box wk_panel(wk_frame *frame, wk_box *box);

// A field for typing, which shows `hint` while empty.
void wk_field_of_text(wk_frame *frame, wk_box box, const char *text, const char *hint,
                      bool focused);

// How a phase looks, on the timeline and wherever else it is named.
wk_colour wk_phase_colour(wk_phase phase);
void wk_draw_phase(wk_frame *frame, wk_box box, wk_phase phase, float opacity);

// Makes `box` a pane over content of this length, with a scroll bar if need be, and returns how far
// it is scrolled. `focus` is the place in the content to keep in view.
double wk_scroll_pane(wk_frame *frame, wk_pane pane, wk_box box, double length, double focus);

// Draws content from the top of the box, sets `*focus` if it likes, and returns its height.
typedef float wk_content(wk_frame *frame, wk_box box, float *focus);

// A pane for content whose height is only known by laying it out.
void wk_scrolled(wk_frame *frame, wk_pane pane, wk_box box, wk_content *content);

#endif
