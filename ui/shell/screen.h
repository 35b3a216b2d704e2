// The lab as pixels, for a window or a file.
#ifndef WK_UI_SCREEN_H
#define WK_UI_SCREEN_H

#include "ui/draw/fonts.h"
#include "ui/view/frame.h"

typedef struct {
    wk_fonts *fonts;
    wk_frame frame;
    SDL_Surface *surface;
    float scale; // pixels to a point, in the last frame
} wk_screen;

// Returns false, after appending a line to `errors`, if there is no font.
bool wk_screen_init(wk_screen *screen, GString *errors);
void wk_screen_clear(wk_screen *screen);

// The scale that suits a screen of this size and density, and the user's wish; never so large that
// the layout does not fit. `density` is 1 for an ordinary display, and 2 for a doubled one.
float wk_choose_scale(int width, int height, float density, int size_notch);

// The size is in pixels, and the pointer in points.
void wk_screen_draw(wk_screen *screen, const wk_lab *lab, int width, int height, float scale,
                    wk_point pointer);
void wk_screen_append_png(const wk_screen *screen, GString *out);

#endif
