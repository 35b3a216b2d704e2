// Cuts a lane into what can be seen at one zoom. The cost follows the width of the screen, and only
// the logarithm of the number of events.
#ifndef WK_UI_SLICES_H
#define WK_UI_SLICES_H

#include "ui/record/axis.h"

// The part of an axis that is on screen.
typedef struct {
    wk_axis axis;
    double left, span;
} wk_viewport;

wk_viewport wk_whole_viewport(const wk_recording *recording, wk_axis axis);

// A viewport laid over pixels, in cells: the narrowest thing drawn. All lanes share it.
typedef struct {
    const wk_recording *recording;
    wk_viewport viewport;
    float x, width;
    uint32_t cell_count;

    // At each cell's left edge, and the last one's right.
    uint64_t *events_before;
    double *times;
} wk_grid;

typedef struct {
    float left, right;
    wk_phase phase;
    int32_t shows;
    bool crowded; // it stands for changes too close to tell apart, and has the most notable's phase
    float load;   // of a crowd: the share of its time that used the CPU, in quarters
    uint32_t mark; // the lane's mark that began it
} wk_slice;

wk_grid wk_grid_make(const wk_recording *recording, wk_viewport viewport, float x, float width);
void wk_grid_clear(wk_grid *grid);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(wk_grid, wk_grid_clear)

// Far outside the grid, the result is only near enough to be off the same side.
float wk_grid_x(const wk_grid *grid, double position);
float wk_grid_event_x(const wk_grid *grid, uint64_t event);
double wk_grid_position(const wk_grid *grid, float x);

constexpr uint32_t WK_ANY_LANE = UINT32_MAX;

// The event that is nearest to `x`, of those that marked the lane or are about it; WK_NO_EVENT if
// none is within reach.
uint64_t wk_grid_event_near(const wk_grid *grid, wk_lane lane, float x, float reach);

// The next mark that can be told apart from this one.
uint32_t wk_grid_skip(const wk_grid *grid, wk_marks marks, uint32_t index);

// Replaces the contents of `slices`, an array of wk_slice, with the lane's, from left to right.
void wk_slice_lane(const wk_grid *grid, wk_lane lane, GArray *slices);

#endif
