// The mouse: turns presses, drags and the wheel, over the regions of the last frame, into changes
// to the lab.
#ifndef WK_UI_POINTER_H
#define WK_UI_POINTER_H

#include "ui/view/frame.h"

typedef enum { WK_BUTTON_NONE, WK_BUTTON_MAIN, WK_BUTTON_OTHER } wk_mouse_button;

typedef struct {
    wk_point at, pressed_at;
    wk_mouse_button held;
    bool dragged;
    wk_region region; // the one pressed
} wk_pointer;

void wk_pointer_move(wk_pointer *pointer, wk_lab *lab, wk_point to);
void wk_pointer_press(wk_pointer *pointer, wk_lab *lab, const wk_frame *frame,
                      wk_mouse_button button);
void wk_pointer_release(wk_pointer *pointer, wk_lab *lab);

// In notches: to the right, and away from the user.
void wk_pointer_wheel(const wk_pointer *pointer, wk_lab *lab, const wk_frame *frame, wk_point turn);

#endif
