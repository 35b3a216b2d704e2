// The SDL window: input in, pixels out.
#ifndef WK_UI_WINDOW_H
#define WK_UI_WINDOW_H

#include "ui/shell/screen.h"

// A member that is 0 is left to the display.
typedef struct {
    int width, height;
    float density;
} wk_display_wish;

// Shows the lab until the user quits. If there is no display, it appends a message to `errors`.
bool wk_window_run(wk_lab *lab, wk_screen *screen, wk_display_wish wish, GString *errors);

#endif
