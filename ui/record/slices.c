#include "ui/record/slices.h"

#include <math.h>

static const float cell_width = 2;
static const double far_off = 20000;

constexpr int MARKS_SAMPLED = 6; // more than a task needs to go through all its phases
constexpr int EVENTS_SAMPLED = 64;

wk_viewport wk_whole_viewport(const wk_recording *recording, wk_axis axis) {
    const double start = wk_axis_start(recording, axis);
    return (wk_viewport){axis, start, fmax(wk_axis_end(recording, axis) - start, 1)};
}

wk_grid wk_grid_make(const wk_recording *recording, wk_viewport viewport, float x, float width) {
    wk_grid grid = {recording, viewport, x, width,
                    .cell_count = (uint32_t)ceilf(width / cell_width)};
    grid.events_before = g_new(uint64_t, grid.cell_count + 1);
    grid.times = g_new(double, grid.cell_count + 1);
    uint64_t before = recording->first;
    for (uint32_t cell = 0; cell <= grid.cell_count; cell++) {
        const double edge = wk_grid_position(&grid, x + (float)cell * cell_width);
        // Zoomed in, most cells hold no event, and need no search.
        if (wk_position_of_event(recording, viewport.axis, before) < edge &&
            before < recording->end) {
            before = wk_events_upto(recording, viewport.axis, nextafter(edge, -HUGE_VAL));
        }
        grid.events_before[cell] = before;
        grid.times[cell] = viewport.axis == WK_AXIS_TRUE
                               ? edge
                               : wk_position_of_event(recording, WK_AXIS_TRUE, before);
    }
    return grid;
}

void wk_grid_clear(wk_grid *grid) {
    g_free(grid->events_before);
    g_free(grid->times);
}

float wk_grid_x(const wk_grid *grid, double position) {
    const double offset = (position - grid->viewport.left) / grid->viewport.span * grid->width;
    return grid->x + (float)CLAMP(offset, -far_off, far_off);
}

float wk_grid_event_x(const wk_grid *grid, uint64_t event) {
    return wk_grid_x(grid, wk_position_of_event(grid->recording, grid->viewport.axis, event));
}

double wk_grid_position(const wk_grid *grid, float x) {
    return grid->viewport.left + (double)(x - grid->x) / grid->width * grid->viewport.span;
}

uint64_t wk_grid_event_near(const wk_grid *grid, wk_lane lane, float x, float reach) {
    const wk_recording *recording = grid->recording;
    const uint64_t next = wk_events_upto(recording, grid->viewport.axis, wk_grid_position(grid, x));
    uint64_t candidates[2 * EVENTS_SAMPLED + 2];
    size_t count = 0;
    if (lane != WK_ANY_LANE) {
        candidates[count++] = wk_recording_next_mark(recording, lane, next, false);
        candidates[count++] = wk_recording_next_mark(recording, lane, MAX(next, 1) - 1, true);
    }
    const uint64_t end = MIN(next + EVENTS_SAMPLED, recording->end);
    for (uint64_t i = next - MIN(next - recording->first, EVENTS_SAMPLED); i < end; i++) {
        if (lane == WK_ANY_LANE || wk_recording_event(recording, i)->who == lane)
            candidates[count++] = i;
    }
    uint64_t nearest = WK_NO_EVENT;
    for (size_t i = 0; i < count; i++) {
        const float distance = fabsf(wk_grid_event_x(grid, candidates[i]) - x);
        if (candidates[i] == WK_NO_EVENT || distance >= reach) continue;
        nearest = candidates[i];
        reach = distance;
    }
    return nearest;
}

uint32_t wk_grid_skip(const wk_grid *grid, wk_marks marks, uint32_t index) {
    const float cell = (wk_grid_event_x(grid, marks.at[index].event) - grid->x) / cell_width + 3;
    const uint64_t event = grid->events_before[(uint32_t)CLAMP(cell, 0, (float)grid->cell_count)];
    const uint32_t next = wk_marks_before(marks, event);
    return MAX(next, index + 1);
}

// The last mark before an event, looking from `from` on. It is usually near, so gallop.
static uint32_t last_mark_before(wk_marks marks, uint32_t from, uint64_t event) {
    uint32_t reach = 1;
    while (reach < marks.count - from && marks.at[from + reach].event < event) reach *= 2;
    const wk_marks near = {marks.at + from, MIN(reach, marks.count - from)};
    const uint32_t count = wk_marks_before(near, event);
    return from + MAX(count, 1) - 1;
}

static float load_of(const wk_grid *grid, uint32_t cell, wk_time ran) {
    const double elapsed = grid->times[cell + 1] - grid->times[cell];
    return (double)ran < elapsed ? (float)round(4 * (double)ran / elapsed) / 4 : 1;
}

static void add_crowd(GArray *slices, wk_slice crowd) {
    wk_slice *last = slices->len ? &g_array_index(slices, wk_slice, slices->len - 1) : nullptr;
    if (last && last->crowded && last->phase == crowd.phase && last->load == crowd.load &&
        last->right >= crowd.left) {
        last->right = crowd.right;
        last->shows = MAX(last->shows, crowd.shows);
    } else {
        g_array_append_val(slices, crowd);
    }
}

// Sums up the marks from `first` to the end of their cell, and returns the mark to go on from.
static uint32_t slice_crowd(const wk_grid *grid, wk_marks marks, uint32_t first, uint32_t cell,
                            GArray *slices) {
    const uint32_t last = last_mark_before(marks, first, grid->events_before[cell + 1]);
    const float left = grid->x + (float)cell * cell_width;
    wk_slice crowd = {left, left + cell_width, .crowded = true, .mark = first};
    for (uint32_t i = first; i <= MIN(last, first + MARKS_SAMPLED); i++) {
        const wk_mark *mark = &marks.at[i];
        if (mark->phase < crowd.phase) continue;
        crowd.shows = mark->phase == crowd.phase ? MAX(crowd.shows, mark->shows) : mark->shows;
        crowd.phase = mark->phase;
    }
    if (wk_phase_is_busy(crowd.phase)) {
        crowd.load = load_of(grid, cell, marks.at[last].ran - marks.at[first].ran);
    }
    add_crowd(slices, crowd);
    return MAX(last, first + 1);
}

static bool ends_in_cell(const wk_grid *grid, wk_marks marks, uint32_t index, uint32_t cell) {
    return cell < grid->cell_count && index + 1 < marks.count &&
           marks.at[index].event < grid->events_before[cell] &&
           marks.at[index + 1].event < grid->events_before[cell + 1];
}

void wk_slice_lane(const wk_grid *grid, wk_lane lane, GArray *slices) {
    g_array_set_size(slices, 0);
    const wk_marks marks = wk_recording_marks(grid->recording, lane);
    const uint32_t earlier = wk_marks_before(marks, grid->events_before[0]);
    float done = grid->x;
    for (uint32_t i = MAX(earlier, 1) - 1; i < marks.count;) {
        const wk_mark *mark = &marks.at[i];
        const float start = wk_grid_event_x(grid, mark->event);
        const float right =
            wk_grid_event_x(grid, i + 1 < marks.count ? mark[1].event : WK_NO_EVENT);
        const float left = fmaxf(start, done);
        uint32_t cell = (uint32_t)((left - grid->x) / cell_width);
        if (cell >= grid->cell_count) break;
        if (right < grid->x) {
            i++;
        } else if (right - left >= cell_width) {
            const wk_slice slice = {left, right, mark->phase, mark->shows, .mark = i++};
            g_array_append_val(slices, slice);
            done = right;
        } else {
            // From crowd to crowd, no event need be looked up, which is what costs at this zoom.
            do {
                i = slice_crowd(grid, marks, i, cell++, slices);
            } while (ends_in_cell(grid, marks, i, cell));
            done = grid->x + (float)cell * cell_width;
        }
    }
}
