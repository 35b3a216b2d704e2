// Rectangles, in points: pixels at a scale of 1. Layout cuts pieces off their sides.
#ifndef WK_UI_BOX_H
#define WK_UI_BOX_H

#include <math.h>

typedef struct {
    float x, y;
} wk_point;

typedef struct {
    float x, y, w, h;
} wk_box;

static inline float wk_right(wk_box box) {
    return box.x + box.w;
}

static inline float wk_bottom(wk_box box) {
    return box.y + box.h;
}

static inline wk_point wk_middle(wk_box box) {
    return (wk_point){box.x + box.w / 2, box.y + box.h / 2};
}

static inline wk_box wk_around(wk_point middle, float w, float h) {
    return (wk_box){middle.x - w / 2, middle.y - h / 2, w, h};
}

static inline bool wk_holds(wk_box box, wk_point point) {
    return point.x >= box.x && point.x < wk_right(box) && point.y >= box.y &&
           point.y < wk_bottom(box);
}

static inline wk_box wk_inset(wk_box box, float x, float y) {
    return (wk_box){box.x + x, box.y + y, box.w - 2 * x, box.h - 2 * y};
}

// Empty if they do not meet.
static inline wk_box wk_overlap(wk_box a, wk_box b) {
    const float x = fmaxf(a.x, b.x);
    const float y = fmaxf(a.y, b.y);
    return (wk_box){x, y, fminf(wk_right(a), wk_right(b)) - x,
                    fminf(wk_bottom(a), wk_bottom(b)) - y};
}

static inline bool wk_is_empty(wk_box box) {
    return box.w <= 0 || box.h <= 0;
}

static inline wk_box wk_cut_left(wk_box *box, float w) {
    box->x += w;
    box->w -= w;
    return (wk_box){box->x - w, box->y, w, box->h};
}

static inline wk_box wk_cut_right(wk_box *box, float w) {
    box->w -= w;
    return (wk_box){wk_right(*box), box->y, w, box->h};
}

static inline wk_box wk_cut_top(wk_box *box, float h) {
    box->y += h;
    box->h -= h;
    return (wk_box){box->x, box->y - h, box->w, h};
}

static inline wk_box wk_cut_bottom(wk_box *box, float h) {
    box->h -= h;
    return (wk_box){box->x, wk_bottom(*box), box->w, h};
}

#endif
