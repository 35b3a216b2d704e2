// Paints a canvas into pixels, with smooth edges, which SDL's own renderer does not give. The
// window and a screenshot therefore show the very same picture.
#ifndef WK_UI_PAINT_H
#define WK_UI_PAINT_H

#include "ui/draw/fonts.h"

// The surface has 32 bits a pixel, as 0xRRGGBB. `scale` is pixels to a point.
void wk_paint(SDL_Surface *surface, const wk_canvas *canvas, wk_fonts *fonts, float scale,
              bool light);

#endif
