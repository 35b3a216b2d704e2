#include "ui/draw/paint.h"

constexpr int OPAQUE = 256;

static const float hatch_period = 6;

// One shape being painted, with everything in pixels.
typedef struct {
    SDL_Surface *surface;
    SDL_Rect clip;
    uint32_t colour, opacity;
    float scale;
} brush;

static uint32_t *row_of(const SDL_Surface *surface, int y) {
    return (uint32_t *)surface->pixels + (ptrdiff_t)y * (surface->pitch / 4);
}

// Red and blue are blended in one multiplication, and green in another.
static inline uint32_t blend(uint32_t under, uint32_t over, uint32_t opacity) {
    const uint32_t rest = OPAQUE - opacity;
    const uint32_t red_blue = (under & 0xff00ff) * rest + (over & 0xff00ff) * opacity;
    const uint32_t green = (under & 0xff00) * rest + (over & 0xff00) * opacity;
    return ((red_blue & 0xff00ff00) | (green & 0xff0000)) >> 8;
}

// `outside` is how far the pixel's middle lies outside the shape's edge.
static inline void cover(const brush *with, int x, int y, float outside) {
    if (outside >= 0.5F) return;
    const float share = outside <= -0.5F ? 1 : 0.5F - outside;
    uint32_t *pixel = row_of(with->surface, y) + x;
    *pixel = blend(*pixel, with->colour, (uint32_t)(share * (float)with->opacity));
}

static int to_pixel(float points, float scale) {
    return (int)floorf(points * scale + 0.5F);
}

// Edges fall on whole pixels, so that they are sharp at any scale, and nothing vanishes.
static SDL_Rect snap(wk_box box, float scale) {
    const int x = to_pixel(box.x, scale);
    const int y = to_pixel(box.y, scale);
    const int w = box.w <= 2 ? to_pixel(box.w, scale) : to_pixel(wk_right(box), scale) - x;
    const int h = box.h <= 2 ? to_pixel(box.h, scale) : to_pixel(wk_bottom(box), scale) - y;
    return (SDL_Rect){x, y, MAX(w, 1), MAX(h, 1)};
}

static SDL_Rect clipped(const brush *with, SDL_Rect rect) {
    SDL_Rect part;
    return SDL_IntersectRect(&rect, &with->clip, &part) ? part : (SDL_Rect){};
}

static void fill_rect(const brush *with, SDL_Rect rect) {
    const SDL_Rect part = clipped(with, rect);
    const uint32_t colour = with->colour;
    const uint32_t opacity = with->opacity;
    for (int y = part.y; y < part.y + part.h; y++) {
        uint32_t *pixels = row_of(with->surface, y) + part.x;
        if (opacity == OPAQUE) {
            for (int i = 0; i < part.w; i++) pixels[i] = colour;
        } else {
            for (int i = 0; i < part.w; i++) pixels[i] = blend(pixels[i], colour, opacity);
        }
    }
}

static float length_of(float x, float y) {
    return sqrtf(x * x + y * y);
}

// Paints the four corners of a rounded rectangle: filled, or as a ring this thick.
static void paint_corners(const brush *with, SDL_Rect rect, int radius, int thickness) {
    for (int corner = 0; corner < 4; corner++) {
        const int centre_x = corner % 2 ? rect.x + rect.w - radius : rect.x + radius;
        const int centre_y = corner / 2 ? rect.y + rect.h - radius : rect.y + radius;
        const SDL_Rect part =
            clipped(with, (SDL_Rect){corner % 2 ? centre_x : rect.x, corner / 2 ? centre_y : rect.y,
                                     radius, radius});
        for (int y = part.y; y < part.y + part.h; y++) {
            for (int x = part.x; x < part.x + part.w; x++) {
                const float outside =
                    length_of((float)(x - centre_x) + 0.5F, (float)(y - centre_y) + 0.5F) -
                    (float)radius;
                cover(with, x, y,
                      thickness ? fmaxf(outside, -outside - (float)thickness) : outside);
            }
        }
    }
}

static void paint_box(const brush *with, const wk_shape *shape) {
    const SDL_Rect rect = snap(shape->box, with->scale);
    const int radius = MIN(to_pixel(shape->radius, with->scale), MIN(rect.w, rect.h) / 2);
    const bool filled = shape->kind == WK_SHAPE_FILL;
    const int thickness = filled ? 0 : MAX(1, (int)(shape->thickness * with->scale + 0.25F));
    const int band = filled ? radius : thickness;
    const int across = rect.w - 2 * radius;
    const int corner = MAX(radius, band);
    const int down = rect.h - 2 * corner;
    fill_rect(with, (SDL_Rect){rect.x + radius, rect.y, across, band});
    fill_rect(with, (SDL_Rect){rect.x + radius, rect.y + rect.h - band, across, band});
    fill_rect(with, (SDL_Rect){rect.x, rect.y + corner, filled ? rect.w : band, down});
    if (!filled) fill_rect(with, (SDL_Rect){rect.x + rect.w - band, rect.y + corner, band, down});
    if (radius) paint_corners(with, rect, radius, thickness);
}

static void paint_hatch(const brush *with, const wk_shape *shape) {
    const SDL_Rect part = clipped(with, snap(shape->box, with->scale));
    const int period = to_pixel(hatch_period, with->scale);
    const int left = to_pixel(shape->box.x, with->scale);
    for (int y = part.y; y < part.y + part.h; y++) {
        for (int x = part.x; x < part.x + part.w; x++) {
            const float along = (float)((x - left + y) % period);
            cover(with, x, y, fabsf(along - (float)period / 2) - 0.9F * with->scale);
        }
    }
}

static wk_point scaled(const brush *with, wk_point point) {
    return (wk_point){point.x * with->scale - 0.5F, point.y * with->scale - 0.5F};
}

static void paint_line(const brush *with, const wk_shape *shape) {
    const SDL_Rect part = clipped(with, snap(shape->box, with->scale));
    const wk_point from = scaled(with, shape->points[0]);
    const wk_point to = scaled(with, shape->points[1]);
    const wk_point along = {to.x - from.x, to.y - from.y};
    const float square = fmaxf(along.x * along.x + along.y * along.y, 1e-6F);
    const float reach = shape->thickness * with->scale / 2;
    for (int y = part.y; y < part.y + part.h; y++) {
        for (int x = part.x; x < part.x + part.w; x++) {
            const wk_point off = {(float)x - from.x, (float)y - from.y};
            const float share = CLAMP((off.x * along.x + off.y * along.y) / square, 0, 1);
            cover(with, x, y, length_of(off.x - share * along.x, off.y - share * along.y) - reach);
        }
    }
}

static void paint_triangle(const brush *with, const wk_shape *shape) {
    const SDL_Rect part = clipped(with, snap(shape->box, with->scale));
    wk_point corners[3];
    wk_point normals[3];
    for (int i = 0; i < 3; i++) corners[i] = scaled(with, shape->points[i]);
    for (int i = 0; i < 3; i++) {
        const wk_point a = corners[i];
        const wk_point b = corners[(i + 1) % 3];
        const wk_point c = corners[(i + 2) % 3];
        const wk_point normal = {b.y - a.y, a.x - b.x};
        const float inward = normal.x * (c.x - a.x) + normal.y * (c.y - a.y);
        const float length = copysignf(length_of(normal.x, normal.y), -inward);
        normals[i] = (wk_point){normal.x / length, normal.y / length};
    }
    for (int y = part.y; y < part.y + part.h; y++) {
        for (int x = part.x; x < part.x + part.w; x++) {
            float outside = -1;
            for (int i = 0; i < 3; i++) {
                const float beyond = normals[i].x * ((float)x - corners[i].x) +
                                     normals[i].y * ((float)y - corners[i].y);
                outside = MAX(outside, beyond);
            }
            cover(with, x, y, outside);
        }
    }
}

static void paint_image(const brush *with, const SDL_Surface *image, int left, int top) {
    const SDL_Rect part = clipped(with, (SDL_Rect){left, top, image->w, image->h});
    for (int y = part.y; y < part.y + part.h; y++) {
        const uint32_t *source = row_of(image, y - top) + (part.x - left);
        uint32_t *pixels = row_of(with->surface, y) + part.x;
        for (int i = 0; i < part.w; i++) {
            const uint32_t alpha = source[i] >> 24;
            pixels[i] = blend(pixels[i], with->colour, alpha + (alpha >> 7));
        }
    }
}

static void paint_text(const brush *with, const wk_shape *shape, wk_fonts *fonts) {
    float x = roundf(shape->box.x * with->scale);
    const int middle = to_pixel(wk_middle(shape->box).y, with->scale);
    for (const char *text = shape->text; *text;) {
        const wk_piece piece = wk_fonts_piece(fonts, shape->font, text);
        if (piece.image)
            paint_image(with, piece.image, to_pixel(x, 1) - piece.overhang,
                        middle - piece.above_middle);
        x += piece.advance;
        text += piece.length;
    }
}

void wk_paint(SDL_Surface *surface, const wk_canvas *canvas, wk_fonts *fonts, float scale,
              bool light) {
    for (guint i = 0; i < canvas->shapes->len; i++) {
        const wk_shape *shape = &g_array_index(canvas->shapes, wk_shape, i);
        brush with = {surface, surface->clip_rect, wk_colour_value(shape->ink.colour, light),
                      (uint32_t)(shape->ink.opacity * OPAQUE), scale};
        with.clip = clipped(&with, snap(shape->clip, scale));
        switch (shape->kind) {
        case WK_SHAPE_FILL:
        case WK_SHAPE_OUTLINE: paint_box(&with, shape); break;
        case WK_SHAPE_HATCH: paint_hatch(&with, shape); break;
        case WK_SHAPE_LINE: paint_line(&with, shape); break;
        case WK_SHAPE_TRIANGLE: paint_triangle(&with, shape); break;
        case WK_SHAPE_TEXT: paint_text(&with, shape, fonts); break;
        }
    }
}
