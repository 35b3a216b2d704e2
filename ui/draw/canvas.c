#include "ui/draw/canvas.h"

#include <string.h>

constexpr int LONGEST_PARAGRAPH = 32768; // bytes: far more than anyone reads in a window

static const char ellipsis[] = "…";

void wk_canvas_init(wk_canvas *canvas, wk_measurer measurer) {
    *canvas = (wk_canvas){
        .measurer = measurer,
        .shapes = g_array_new(false, false, sizeof(wk_shape)),
        .strings = g_string_chunk_new(65536),
    };
}

void wk_canvas_clear(wk_canvas *canvas) {
    g_array_unref(canvas->shapes);
    g_string_chunk_free(canvas->strings);
}

void wk_canvas_begin(wk_canvas *canvas, float width, float height) {
    canvas->whole = canvas->clip = (wk_box){0, 0, width, height};
    g_array_set_size(canvas->shapes, 0);
    g_string_chunk_clear(canvas->strings);
}

wk_box wk_clip_to(wk_canvas *canvas, wk_box box) {
    const wk_box before = canvas->clip;
    canvas->clip = wk_overlap(before, box);
    return before;
}

bool wk_is_visible(const wk_canvas *canvas, wk_box box) {
    return !wk_is_empty(wk_overlap(canvas->clip, box));
}

static void add(wk_canvas *canvas, wk_shape shape) {
    shape.clip = canvas->clip;
    if (wk_is_visible(canvas, shape.box)) g_array_append_val(canvas->shapes, shape);
}

void wk_fill(wk_canvas *canvas, wk_box box, float radius, wk_ink ink) {
    add(canvas, (wk_shape){WK_SHAPE_FILL, ink, box, .radius = radius});
}

void wk_outline(wk_canvas *canvas, wk_box box, float radius, float thickness, wk_ink ink) {
    add(canvas, (wk_shape){WK_SHAPE_OUTLINE, ink, box, .radius = radius, .thickness = thickness});
}

void wk_hatch(wk_canvas *canvas, wk_box box, wk_ink ink) {
    add(canvas, (wk_shape){.kind = WK_SHAPE_HATCH, .ink = ink, .box = box});
}

static wk_box bounds(wk_point a, wk_point b, wk_point c, float margin) {
    const float x = fminf(a.x, fminf(b.x, c.x));
    const float y = fminf(a.y, fminf(b.y, c.y));
    const wk_box box = {x, y, fmaxf(a.x, fmaxf(b.x, c.x)) - x, fmaxf(a.y, fmaxf(b.y, c.y)) - y};
    return wk_inset(box, -margin, -margin);
}

void wk_stroke(wk_canvas *canvas, wk_point from, wk_point to, float thickness, wk_ink ink) {
    add(canvas, (wk_shape){WK_SHAPE_LINE, ink, bounds(from, to, to, thickness + 1),
                           .thickness = thickness, .points = {from, to}});
}

void wk_triangle(wk_canvas *canvas, wk_point a, wk_point b, wk_point c, wk_ink ink) {
    add(canvas, (wk_shape){WK_SHAPE_TRIANGLE, ink, bounds(a, b, c, 1), .points = {a, b, c}});
}

void wk_dot(wk_canvas *canvas, wk_point middle, float radius, wk_ink ink) {
    wk_fill(canvas, wk_around(middle, 2 * radius, 2 * radius), radius, ink);
}

void wk_arrowhead(wk_canvas *canvas, wk_point tip, wk_point back, wk_ink ink) {
    const wk_point base = {tip.x + back.x, tip.y + back.y};
    const wk_point side = {back.y * 0.6F, -back.x * 0.6F};
    wk_triangle(canvas, tip, (wk_point){base.x + side.x, base.y + side.y},
                (wk_point){base.x - side.x, base.y - side.y}, ink);
}

const char *wk_format(wk_canvas *canvas, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(canvas->strings, text);
}

static wk_fit fit(const wk_canvas *canvas, wk_font font, const char *text, size_t length,
                  float room) {
    return canvas->measurer.fit(canvas->measurer.context, font, text, length, room);
}

float wk_text_width(const wk_canvas *canvas, wk_font font, const char *text) {
    return fit(canvas, font, text, strlen(text), canvas->whole.w).width;
}

float wk_text(wk_canvas *canvas, wk_box box, wk_align align, wk_font font, wk_colour colour,
              const char *text) {
    const size_t length = strlen(text);
    wk_fit shown = fit(canvas, font, text, length, box.w + 0.5F);
    const bool cut = shown.length < length;
    if (cut) {
        const float dots = wk_text_width(canvas, font, ellipsis);
        shown = fit(canvas, font, text, length, box.w - dots);
        shown.width += dots;
    }
    if (!shown.length) return 0;
    const float spare = box.w - shown.width;
    const float height = wk_font_styles[font].line_height;
    const wk_box place = {box.x + spare * (float)align / 2, box.y + (box.h - height) / 2,
                          shown.width, height};
    if (!wk_is_visible(canvas, place)) return shown.width;
    text = cut ? wk_format(canvas, "%.*s%s", (int)shown.length, text, ellipsis)
               : g_string_chunk_insert(canvas->strings, text);
    add(canvas, (wk_shape){WK_SHAPE_TEXT, wk_solid(colour), place, .font = font, .text = text});
    return shown.width;
}

// Breaks after a word if it can, and otherwise wherever the line is full.
static size_t line_length(const wk_canvas *canvas, wk_font font, const char *text, float width) {
    const size_t length = strcspn(text, "\n");
    const size_t fitting = fit(canvas, font, text, length, width).length;
    if (fitting == length) return length;
    const char *space = memrchr(text, ' ', fitting + 1);
    if (space && space != text) return (size_t)(space - text);
    return fitting ? fitting : (size_t)(g_utf8_find_next_char(text, nullptr) - text);
}

float wk_paragraph(wk_canvas *canvas, wk_box box, wk_font font, wk_colour colour,
                   const char *text) {
    wk_box line = {box.x, box.y, box.w, wk_font_styles[font].line_height};
    for (const char *at = text; *at && at - text < LONGEST_PARAGRAPH;) {
        const size_t length = line_length(canvas, font, at, box.w);
        if (wk_is_visible(canvas, line)) {
            wk_text(canvas, line, WK_LEFT, font, colour,
                    wk_format(canvas, "%.*s", (int)length, at));
        }
        line.y += line.h;
        at += length;
        if (*at == ' ' || *at == '\n') at++;
    }
    return line.y - box.y;
}

float wk_paragraph_height(wk_canvas *canvas, float width, wk_font font, const char *text) {
    const wk_box clip = wk_clip_to(canvas, (wk_box){});
    const float height = wk_paragraph(canvas, (wk_box){.w = width}, font, WK_TEXT, text);
    canvas->clip = clip;
    return height;
}
