// One frame as a list of shapes. Views fill it, and the shell paints it; tests just read it.
#ifndef WK_UI_CANVAS_H
#define WK_UI_CANVAS_H

#include <glib.h>

#include "ui/draw/box.h"
#include "ui/draw/theme.h"

typedef struct {
    wk_colour colour;
    float opacity;
} wk_ink;

static inline wk_ink wk_solid(wk_colour colour) {
    return (wk_ink){colour, 1};
}

static inline wk_ink wk_tint(wk_colour colour, float opacity) {
    return (wk_ink){colour, opacity};
}

typedef enum {
    WK_SHAPE_FILL,
    WK_SHAPE_OUTLINE,
    WK_SHAPE_HATCH,
    WK_SHAPE_LINE,
    WK_SHAPE_TRIANGLE,
    WK_SHAPE_TEXT,
} wk_shape_kind;

typedef struct {
    wk_shape_kind kind;
    wk_ink ink;
    wk_box box, clip; // `box` bounds every kind; text is centred on its height
    float radius, thickness;
    wk_point points[3];
    wk_font font;
    const char *text;
} wk_shape;

// How many bytes from the start of a text fit in a width, and how wide they are.
typedef struct {
    size_t length;
    float width;
} wk_fit;

typedef struct {
    wk_fit (*fit)(void *context, wk_font font, const char *text, size_t length, float room);
    void *context;
} wk_measurer;

typedef struct {
    wk_measurer measurer;
    wk_box whole, clip; // shapes wholly outside `clip` are left out
    GArray *shapes;
    GStringChunk *strings;
} wk_canvas;

void wk_canvas_init(wk_canvas *canvas, wk_measurer measurer);
void wk_canvas_clear(wk_canvas *canvas);
void wk_canvas_begin(wk_canvas *canvas, float width, float height);

// Narrows the clip, and returns the one to put back.
wk_box wk_clip_to(wk_canvas *canvas, wk_box box);
bool wk_is_visible(const wk_canvas *canvas, wk_box box);

void wk_fill(wk_canvas *canvas, wk_box box, float radius, wk_ink ink);
void wk_outline(wk_canvas *canvas, wk_box box, float radius, float thickness, wk_ink ink);
void wk_hatch(wk_canvas *canvas, wk_box box, wk_ink ink);
void wk_stroke(wk_canvas *canvas, wk_point from, wk_point to, float thickness, wk_ink ink);
void wk_triangle(wk_canvas *canvas, wk_point a, wk_point b, wk_point c, wk_ink ink);
void wk_dot(wk_canvas *canvas, wk_point middle, float radius, wk_ink ink);

// A triangle with its tip here, and its base at `tip + back`.
void wk_arrowhead(wk_canvas *canvas, wk_point tip, wk_point back, wk_ink ink);

// The result lasts until the next frame begins.
const char *wk_format(wk_canvas *canvas, const char *format, ...) G_GNUC_PRINTF(2, 3);

typedef enum { WK_LEFT, WK_CENTRE, WK_RIGHT } wk_align;

float wk_text_width(const wk_canvas *canvas, wk_font font, const char *text);

// One line, cut short with an ellipsis if it does not fit. Returns its width.
float wk_text(wk_canvas *canvas, wk_box box, wk_align align, wk_font font, wk_colour colour,
              const char *text);

// Wraps at the box's width, from its top, and returns the height used.
float wk_paragraph(wk_canvas *canvas, wk_box box, wk_font font, wk_colour colour, const char *text);
float wk_paragraph_height(wk_canvas *canvas, float width, wk_font font, const char *text);

#endif
