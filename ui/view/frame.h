// One frame of the window: the lab's state goes in, and shapes come out, with the regions that
// respond to the pointer.
#ifndef WK_UI_FRAME_H
#define WK_UI_FRAME_H

#include "ui/draw/canvas.h"
#include "ui/lab/control.h"

constexpr int WK_LEAST_WIDTH = 1280;
constexpr int WK_LEAST_HEIGHT = 720;

typedef enum {
    WK_REGION_BUTTON, // control, argument; for WK_DO_NOTHING it just covers what is beneath
    WK_REGION_LANE,   // argument: the lane
    WK_REGION_RULER,
    WK_REGION_OVERVIEW,
    WK_REGION_SPLITTER, // track: the height that it divides
    WK_REGION_PANE,     // pane, offset, most
    WK_REGION_THUMB,    // the same; track: how far it can travel
} wk_region_kind;

typedef struct {
    wk_region_kind kind;
    wk_box box, track; // on the timeline, `track` is what the axis is laid over
    wk_control control;
    uint64_t argument;
    wk_pane pane;
    double offset, most;
} wk_region;

typedef struct {
    wk_canvas canvas;
    GArray *regions; // later ones lie on top
    const wk_lab *lab;
    wk_point pointer;
    const char *tip;

    // While a file is shown: the lab's own, to hand.
    const wk_scenario *scenario;
    const wk_recording *recording;
    const wk_state *state;
    wk_time now;
} wk_frame;

static const wk_point wk_nowhere = {-1, -1};

void wk_frame_init(wk_frame *frame, wk_measurer measurer);
void wk_frame_clear(wk_frame *frame);

// The size is in points, and at least WK_LEAST_WIDTH by WK_LEAST_HEIGHT.
void wk_frame_draw(wk_frame *frame, const wk_lab *lab, float width, float height, wk_point pointer);

// What the window is called, which says where a paused run stands.
void wk_append_window_title(const wk_lab *lab, GString *out);

#endif
