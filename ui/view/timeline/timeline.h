// What the parts of the timeline share.
#ifndef WK_UI_TIMELINE_H
#define WK_UI_TIMELINE_H

#include "ui/view/parts.h"

typedef struct {
    wk_frame *frame;
    wk_grid grid;
    wk_box ruler, lanes;
    float row_height;
    double scrolled;
    uint64_t first_event, end_event; // those in view
    GArray *slices;                  // room to work in
} wk_timeline;

// The middle of a row, which may be scrolled out of view.
static inline float wk_row_y(const wk_timeline *timeline, uint32_t row) {
    const double y = (row + 0.5) * timeline->row_height - timeline->scrolled;
    return timeline->lanes.y + (float)CLAMP(y, -100, timeline->lanes.h + 100);
}

// Whether the events in view are few enough to have this many points each.
static inline bool wk_has_room(const wk_timeline *timeline, float points) {
    return (float)(timeline->end_event - timeline->first_event) * points <= timeline->lanes.w;
}

void wk_draw_lane(const wk_timeline *timeline, const wk_row *row, wk_box box);

// Labels the ruler, and draws its lines down through the lanes.
void wk_draw_ruler(const wk_timeline *timeline);
void wk_draw_overview(wk_frame *frame, wk_box box);

// Arrows and dots for single events; then problems, captions, the measure and the cursor.
void wk_draw_events(const wk_timeline *timeline);
void wk_draw_markers(const wk_timeline *timeline);

// A line and a flag for each problem; `flags` is the strip that the flags hang in.
void wk_draw_problems(wk_frame *frame, const wk_grid *grid, wk_box flags, float line_bottom);

#endif
