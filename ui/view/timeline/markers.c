// What is drawn over the lanes: arrows, single events, problems, the measure and the cursor.
#include "ui/record/query.h"
#include "ui/view/timeline/timeline.h"

constexpr int MOST_CAUSES = 8;
constexpr int ARROWS_APART = 7;

static uint32_t row_of(const wk_timeline *timeline, const wk_event *event, wk_id id) {
    const wk_frame *frame = timeline->frame;
    const bool system = id == WK_ID_TIMER || id == WK_ID_ALARM || id == WK_ID_DOORBELL;
    const bool on_tier = system || wk_has_role(frame->scenario, id, WK_ROLE_EXECUTOR);
    if (!on_tier) return frame->lab->rows.of_lane[id];
    const uint8_t core = system ? event->core : wk_core_of(frame->scenario, id);
    if (core >= frame->scenario->core_count) return WK_NO_INDEX;
    return frame->lab->rows
        .of_lane[wk_tier_lane(frame->scenario, core, wk_tier_of(frame->scenario, id))];
}

static bool has_arrow(const wk_scenario *scenario, const wk_event *event) {
    if (event->kind == WK_EVENT_PEND)
        return !wk_has_role(scenario, event->who, WK_ROLE_EXECUTOR) && event->other != event->who;
    return event->kind == WK_EVENT_WAKE ||
           (event->kind == WK_EVENT_SPAWN && event->other >= WK_ID_FIRST_FREE);
}

// A timer that is due already wakes its task with no alarm.
static bool was_running(const wk_timeline *timeline, uint32_t row, uint64_t event) {
    const wk_frame *frame = timeline->frame;
    const wk_marks marks =
        wk_recording_marks(frame->recording, wk_row_at(&frame->lab->rows, row)->lane);
    const uint32_t count = wk_marks_before(marks, event);
    return count && wk_phase_is_busy(marks.at[count - 1].phase);
}

// From the waker's row to the woken's. One from outside, or from the task itself, is a stub.
static void draw_arrow(const wk_timeline *timeline, uint64_t number, wk_ink ink, float thickness) {
    wk_canvas *canvas = &timeline->frame->canvas;
    const wk_event *event = wk_recording_event(timeline->frame->recording, number);
    const uint32_t to = row_of(timeline, event, event->who);
    const uint32_t from = row_of(timeline, event, event->other);
    if (to == WK_NO_INDEX) return;
    const bool stub = from == WK_NO_INDEX || from == to || !was_running(timeline, from, number);
    const float x = roundf(wk_grid_event_x(&timeline->grid, number)) + (thickness < 2 ? 0.5F : 0);
    const float down = stub || from < to ? 1 : -1;
    const wk_point tip = {x, wk_row_y(timeline, to) - 3 * down};
    const wk_point tail = {x, stub ? tip.y - 13 : wk_row_y(timeline, from)};
    const float head = 5 + thickness;
    const float neck = tip.y - head * down;
    wk_fill(canvas,
            (wk_box){x - thickness / 2, fminf(tail.y, neck), thickness, fabsf(neck - tail.y)}, 0,
            ink);
    wk_arrowhead(canvas, tip, (wk_point){0, -head * down}, ink);
    if (!stub) wk_dot(canvas, tail, 1.5F + thickness, ink);
}

// Events that begin or end a phase can be seen already.
static bool has_dot(const wk_event *event) {
    return event->kind >= WK_EVENT_JOB && event->kind != WK_EVENT_SPAN && !wk_is_problem(event) &&
           event->kind != WK_EVENT_CRITICAL_ENTER && event->kind != WK_EVENT_CRITICAL_EXIT;
}

// Where on the lanes an event belongs, if anywhere: the outside world's go on what they touch.
static bool find_spot(const wk_timeline *timeline, uint64_t number, wk_point *spot) {
    const wk_event *event = wk_recording_event(timeline->frame->recording, number);
    const uint32_t row =
        row_of(timeline, event, event->who == WK_ID_WORLD ? event->object : event->who);
    if (row == WK_NO_INDEX) return false;
    *spot = (wk_point){wk_grid_event_x(&timeline->grid, number), wk_row_y(timeline, row)};
    return true;
}

static void draw_dot(const wk_timeline *timeline, uint64_t number) {
    wk_canvas *canvas = &timeline->frame->canvas;
    wk_point spot;
    if (!find_spot(timeline, number, &spot)) return;
    const wk_colour colour =
        wk_event_colour(wk_recording_event(timeline->frame->recording, number));
    spot.y += fminf(timeline->row_height - 5, 20) / 2 - 1;
    wk_dot(canvas, spot, 3.5F, wk_solid(WK_PANEL));
    wk_dot(canvas, spot, 2.5F, wk_solid(colour == WK_FAINT ? WK_DIM : colour));
}

void wk_draw_events(const wk_timeline *timeline) {
    const wk_frame *frame = timeline->frame;
    const wk_id selected = frame->lab->selected;
    // Further out, only the chosen task's arrows are drawn, and further still only its causes.
    const bool all = wk_has_room(timeline, 2.5F);
    float last_x = -HUGE_VALF;
    for (uint64_t i = timeline->first_event; wk_has_room(timeline, 0.5F) && i < timeline->end_event;
         i++) {
        const wk_event *event = wk_recording_event(frame->recording, i);
        const bool chosen = event->who == selected || event->other == selected;
        if (has_dot(event) && wk_has_room(timeline, chosen ? 5 : 12)) draw_dot(timeline, i);
        if (!has_arrow(frame->scenario, event) || !(all || chosen)) continue;
        const float x = wk_grid_event_x(&timeline->grid, i);
        const wk_point end = {x, wk_row_y(timeline, row_of(timeline, event, event->who))};
        if (!chosen && !wk_holds(timeline->lanes, end)) continue;
        if (!all && x - last_x < ARROWS_APART) continue;
        last_x = x;
        draw_arrow(timeline, i, wk_tint(WK_TEXT, event->detail ? 0.3F : 0.62F), 1);
    }
}

// The cursor's own event, and the causes of the chosen task's run, stand out.
static void draw_highlights(const wk_timeline *timeline, float cursor_x) {
    wk_frame *frame = timeline->frame;
    uint64_t chain[1 + MOST_CAUSES] = {frame->state->seen - 1};
    const uint32_t count = 1 + wk_trace_causes(frame->recording, frame->lab->selected,
                                               frame->state->seen, chain + 1, MOST_CAUSES);
    for (uint32_t i = 0; i < count; i++) {
        if (has_arrow(frame->scenario, wk_recording_event(frame->recording, chain[i]))) {
            draw_arrow(timeline, chain[i], wk_solid(WK_TEXT), 2);
        }
    }
    wk_point spot;
    if (!has_arrow(frame->scenario, wk_recording_event(frame->recording, chain[0])) &&
        find_spot(timeline, chain[0], &spot) && fabsf(spot.x - cursor_x) < 1) {
        wk_outline(&frame->canvas, wk_around((wk_point){cursor_x, spot.y}, 14, 14), 7, 2,
                   wk_solid(WK_TEXT));
    }
}

void wk_draw_problems(wk_frame *frame, const wk_grid *grid, wk_box flags, float line_bottom) {
    const wk_marks marks = wk_recording_marks(frame->recording, WK_LANE_PROBLEMS);
    const uint32_t end = wk_marks_before(marks, grid->events_before[grid->cell_count] + 1);
    for (uint32_t i = wk_marks_before(marks, grid->events_before[0]); i < end;
         i = wk_grid_skip(grid, marks, i)) {
        const float x = roundf(wk_grid_event_x(grid, marks.at[i].event)) + 0.5F;
        const wk_point tip = {x, wk_bottom(flags)};
        wk_fill(&frame->canvas, (wk_box){x - 0.5F, tip.y - 1, 1, line_bottom - tip.y}, 0,
                wk_tint(WK_ALARMS, 0.7F));
        wk_arrowhead(&frame->canvas, tip, (wk_point){0, -flags.h}, wk_solid(WK_ALARMS));
        const wk_box flag = {x - 5, flags.y, 10, flags.h};
        if (wk_add_region(
                frame,
                (wk_region){.box = flag, .control = WK_DO_GO_TO, .argument = marks.at[i].event})) {
            frame->tip =
                wk_say_event(frame, wk_recording_event(frame->recording, marks.at[i].event));
        }
    }
}

// Where a live run lost events, the lanes would otherwise show whatever came last, going on.
static void hide_losses(const wk_timeline *timeline) {
    wk_frame *frame = timeline->frame;
    const wk_marks marks = wk_recording_marks(frame->recording, WK_LANE_PROBLEMS);
    const uint32_t end = wk_marks_before(marks, timeline->end_event + 1);
    for (uint32_t i = wk_marks_before(marks, timeline->first_event); i < end;
         i = wk_grid_skip(&timeline->grid, marks, i)) {
        const uint64_t event = marks.at[i].event;
        if (wk_recording_event(frame->recording, event)->kind != WK_EVENT_LOST) continue;
        const float left = wk_grid_event_x(&timeline->grid, event - 1);
        const wk_box gap =
            wk_overlap(timeline->lanes,
                       (wk_box){left, timeline->lanes.y,
                                wk_grid_event_x(&timeline->grid, event) - left, timeline->lanes.h});
        wk_fill(&frame->canvas, gap, 0, wk_solid(WK_RAISED));
        if (gap.w > 40) wk_text(&frame->canvas, gap, WK_CENTRE, WK_SMALL, WK_ALARMS, "lost");
    }
}

static void draw_captions(const wk_timeline *timeline) {
    wk_frame *frame = timeline->frame;
    for (uint32_t i = 0; i < frame->scenario->caption_count; i++) {
        const uint64_t event = frame->recording->caption_events[i];
        if (event < timeline->first_event || event >= timeline->end_event) continue;
        const wk_point at = {wk_grid_event_x(&timeline->grid, event),
                             wk_bottom(timeline->ruler) - 5};
        wk_dot(&frame->canvas, at, 5, wk_solid(WK_PANEL));
        wk_dot(&frame->canvas, at, 4, wk_solid(WK_ACCENT));
        if (wk_add_region(frame, (wk_region){.box = wk_around(at, 12, 12),
                                             .control = WK_DO_GO_TO,
                                             .argument = event})) {
            frame->tip = frame->scenario->captions[i].text;
        }
    }
}

static void draw_measure(const wk_timeline *timeline) {
    wk_frame *frame = timeline->frame;
    const wk_lab *lab = frame->lab;
    const wk_axis axis = timeline->grid.viewport.axis;
    const double from = fmin(lab->measure_from, lab->measure_to);
    const double to = fmax(lab->measure_from, lab->measure_to);
    const float left = wk_grid_x(&timeline->grid, from);
    const wk_box band = {left, timeline->lanes.y, fmaxf(1, wk_grid_x(&timeline->grid, to) - left),
                         timeline->lanes.h};
    wk_fill(&frame->canvas, band, 0, wk_tint(WK_ACCENT, 0.14F));
    wk_outline(&frame->canvas, band, 0, 1, wk_solid(WK_ACCENT));
    const wk_box shown = wk_overlap(band, timeline->lanes);
    if (wk_is_empty(shown)) return;
    const char *text = wk_say_time(frame, wk_time_at(frame->recording, axis, to) -
                                              wk_time_at(frame->recording, axis, from));
    wk_box label = wk_around((wk_point){wk_middle(shown).x, wk_middle(timeline->ruler).y - 1},
                             wk_text_width(&frame->canvas, WK_STRONG, text) + 18, 22);
    label.x = CLAMP(label.x, timeline->lanes.x, wk_right(timeline->lanes) - label.w);
    wk_fill(&frame->canvas, label, 5, wk_solid(WK_ACCENT));
    wk_text(&frame->canvas, label, WK_CENTRE, WK_STRONG, WK_PANEL, text);
}

// What has not happened yet is veiled.
static void draw_cursor(const wk_timeline *timeline, float x) {
    wk_canvas *canvas = &timeline->frame->canvas;
    const wk_box lanes = timeline->lanes;
    wk_fill(canvas, (wk_box){x, lanes.y, wk_right(lanes) - x, lanes.h}, 0,
            wk_tint(WK_PANEL, 0.36F));
    wk_fill(canvas, (wk_box){x - 1, lanes.y - 4, 2, lanes.h + 4}, 0, wk_solid(WK_ACCENT));
    wk_arrowhead(canvas, (wk_point){x, lanes.y + 1}, (wk_point){0, -10}, wk_solid(WK_ACCENT));
}

void wk_draw_markers(const wk_timeline *timeline) {
    wk_frame *frame = timeline->frame;
    const wk_box lanes = timeline->lanes;
    const wk_box clip = wk_clip_to(
        &frame->canvas, (wk_box){lanes.x, timeline->ruler.y, lanes.w, timeline->ruler.h + lanes.h});
    const float x = roundf(wk_grid_x(&timeline->grid, frame->lab->player.position));
    if (frame->recording->lost) hide_losses(timeline);
    draw_captions(timeline);
    draw_cursor(timeline, x);
    wk_draw_problems(frame, &timeline->grid, (wk_box){lanes.x, lanes.y - 10, lanes.w, 10},
                     wk_bottom(lanes));
    if (frame->lab->measured) draw_measure(timeline);
    wk_clip_to(&frame->canvas, lanes);
    draw_highlights(timeline, x);
    frame->canvas.clip = clip;
}
