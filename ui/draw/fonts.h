// The system's fonts, found through fontconfig and shaped by SDL_ttf. Text is handled in pieces, a
// word or any other one character, and each piece is shaped once and kept.
#ifndef WK_UI_FONTS_H
#define WK_UI_FONTS_H

#include <SDL.h>

#include "ui/draw/canvas.h"

typedef struct wk_fonts wk_fonts;

// null if the system has no font at all.
wk_fonts *wk_fonts_new(void);
void wk_fonts_free(wk_fonts *fonts);

// Pixels to a point. To be called between frames, when it also bounds what is kept.
void wk_fonts_prepare(wk_fonts *fonts, float scale);

wk_measurer wk_fonts_measurer(wk_fonts *fonts);

// In pixels. The image is ARGB, and only its alpha counts.
typedef struct {
    const SDL_Surface *image; // null for a blank
    float advance;
    int overhang;     // how far the image begins to the left of the pen
    int above_middle; // how far the image's top is above the middle of the line
    size_t length;    // of its text, in bytes
} wk_piece;

// The first piece of a text that is not empty.
wk_piece wk_fonts_piece(wk_fonts *fonts, wk_font font, const char *text);

#endif
