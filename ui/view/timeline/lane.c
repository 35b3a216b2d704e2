// One row's history.
#include "ui/view/timeline/timeline.h"

constexpr int LEAST_LABELLED = 26;
constexpr int NEAR = 5;
constexpr int SPANS_AHEAD = 16;

typedef struct {
    const wk_timeline *timeline;
    const wk_row *row;
    const wk_object_decl *object;
    wk_marks marks;
    wk_box bar; // where the phases go
} lane;

static const wk_event *event_of(const lane *on, uint32_t mark) {
    const wk_recording *recording = on->timeline->frame->recording;
    return wk_recording_event(recording, MAX(on->marks.at[mark].event, recording->first));
}

static wk_time length_of(const lane *on, uint32_t mark) {
    const wk_time end = mark + 1 < on->marks.count ? event_of(on, mark + 1)->t
                                                   : on->timeline->frame->recording->now;
    return end - event_of(on, mark)->t;
}

// What was going on from this mark to the next.
static const char *say_mark(const lane *on, uint32_t index) {
    wk_frame *frame = on->timeline->frame;
    const wk_mark *mark = &on->marks.at[index];
    const wk_event *event = event_of(on, index);
    if (mark->phase == WK_PHASE_LEVEL) return wk_format(&frame->canvas, "%d", mark->shows);
    if (mark->shows) return wk_name(frame->scenario, (wk_id)mark->shows);
    if (mark->phase != WK_PHASE_WAITING) return wk_say_phase(mark->phase);
    if (on->object) return "transfer";
    const bool known = event->kind == WK_EVENT_PENDING && event->who == on->row->lane;
    return known ? wk_say_wait(frame, event->object, (wk_id)event->value) : "waiting";
}

// A line is broken to make room for its words, if all of them fit.
static void draw_line_with_label(const lane *on, wk_box box, const wk_slice *slice) {
    wk_frame *frame = on->timeline->frame;
    const char *text = box.w > 2 * LEAST_LABELLED ? say_mark(on, slice->mark) : "";
    const float width = wk_text_width(&frame->canvas, WK_SMALL, text) + 10;
    if (*text && width + 24 < box.w) {
        const float side = fminf((box.w - width) / 2, width);
        wk_draw_phase(frame, wk_cut_left(&box, side), slice->phase, 1);
        wk_text(&frame->canvas, wk_cut_left(&box, width), WK_CENTRE, WK_SMALL, WK_DIM, text);
    }
    wk_draw_phase(frame, box, slice->phase, 1);
}

static void draw_bar(const lane *on, wk_box box, const wk_slice *slice) {
    wk_frame *frame = on->timeline->frame;
    if (box.w > 4 && slice->phase != WK_PHASE_QUEUED) box.w -= 1;
    wk_draw_phase(frame, box, slice->phase, 1);
    const bool solid = slice->phase >= WK_PHASE_HANDLING || slice->phase == WK_PHASE_HELD;
    if (!solid || box.w < LEAST_LABELLED) return;
    const wk_time length = length_of(on, slice->mark);
    if (!slice->shows && !length) return;
    const char *text = slice->shows ? say_mark(on, slice->mark) : wk_say_roughly(frame, length);
    const float width = wk_text_width(&frame->canvas, WK_LABEL, text);
    if (width <= box.w - 6 || (slice->shows && box.w > 1.6F * LEAST_LABELLED)) {
        wk_text(&frame->canvas, wk_inset(box, 3, 0), WK_CENTRE, WK_LABEL, WK_PANEL, text);
    }
}

// A queue fills up from below, a pin is a waveform, and any other value is written out.
static void draw_level(const lane *on, wk_box box, const wk_slice *slice) {
    wk_frame *frame = on->timeline->frame;
    wk_canvas *canvas = &frame->canvas;
    const wk_object_kind kind = on->object->kind;
    if (kind == WK_OBJECT_VAR || kind == WK_OBJECT_WATCH) {
        if (box.w > 4) box.w -= 1;
        wk_fill(canvas, box, 3, wk_tint(WK_DATA, slice->crowded ? 0.5F : 0.2F));
        const char *text = slice->crowded ? "" : say_mark(on, slice->mark);
        if (wk_text_width(canvas, WK_SMALL, text) < box.w - 4)
            wk_text(canvas, box, WK_CENTRE, WK_SMALL, WK_TEXT, text);
        return;
    }
    const bool queue =
        kind == WK_OBJECT_CHANNEL || kind == WK_OBJECT_PUBSUB || kind == WK_OBJECT_UART;
    const float share =
        fminf(1, fabsf((float)slice->shows) / (queue ? (float)on->object->capacity : 1));
    const wk_box filled = wk_cut_bottom(&box, slice->shows ? fmaxf(3, roundf(share * box.h)) : 1);
    wk_fill(canvas, filled, 0, wk_tint(WK_DATA, slice->crowded ? 0.7F : 0.3F));
    wk_fill(canvas, (wk_box){filled.x, filled.y, filled.w, slice->shows ? 2 : 1}, 0,
            wk_tint(WK_DATA, slice->shows ? 1 : 0.4F));
}

static bool is_busy_crowd(const wk_slice *slice) {
    return slice->crowded && wk_phase_is_busy(slice->phase);
}

// A short poll that stands alone is a solid tick. Where they run together, the height is the load.
static void draw_busy_crowd(const lane *on, wk_box box, const wk_slice *slice) {
    wk_canvas *canvas = &on->timeline->frame->canvas;
    const GArray *slices = on->timeline->slices;
    const wk_slice *first = &g_array_index(slices, wk_slice, 0);
    const bool joined = (slice > first && is_busy_crowd(slice - 1)) ||
                        (slice + 1 < first + slices->len && is_busy_crowd(slice + 1));
    const wk_colour colour = wk_phase_colour(slice->phase);
    if (slice->phase == WK_PHASE_AWAKE) box = wk_around(wk_middle(box), box.w, 6);
    if (joined || box.w > 4) {
        wk_fill(canvas, box, 0, wk_tint(colour, 0.35F));
        box = wk_cut_bottom(&box, fmaxf(2, roundf(slice->load * box.h)));
    }
    wk_fill(canvas, box, 0, wk_solid(colour));
}

static void draw_slice(const lane *on, const wk_slice *slice) {
    const wk_box lanes = on->timeline->lanes;
    const float right = fminf(slice->right, wk_right(lanes) + 4);
    const wk_box box = {slice->left, on->bar.y, right - slice->left, on->bar.h};
    wk_frame *frame = on->timeline->frame;
    if (on->row->kind == WK_ROW_CORE && slice->phase == WK_PHASE_PREEMPTED) return;
    if (slice->phase == WK_PHASE_LEVEL && on->object) {
        draw_level(on, box, slice);
    } else if (is_busy_crowd(slice)) {
        draw_busy_crowd(on, box, slice);
    } else if (slice->crowded) {
        wk_draw_phase(frame, box, slice->phase, 1);
    } else if (slice->phase == WK_PHASE_WAITING || slice->phase == WK_PHASE_ASLEEP) {
        draw_line_with_label(on, box, slice);
    } else if (slice->phase != WK_PHASE_EXITED ||
               slice->left ==
                   wk_grid_event_x(&on->timeline->grid, on->marks.at[slice->mark].event)) {
        draw_bar(on, box, slice);
    }
}

static void draw_slices(lane on, wk_lane source) {
    GArray *slices = on.timeline->slices;
    on.marks = wk_recording_marks(on.timeline->frame->recording, source);
    wk_slice_lane(&on.timeline->grid, source, slices);
    for (guint i = 0; i < slices->len; i++) draw_slice(&on, &g_array_index(slices, wk_slice, i));
}

// A span is a bracket that ends where it closed. A watchdog's feed is one of no length.
static void draw_instant(const lane *on, uint32_t mark) {
    const wk_grid *grid = &on->timeline->grid;
    wk_frame *frame = on->timeline->frame;
    const wk_event *event = event_of(on, mark);
    const wk_time length = on->object ? 0 : MIN((wk_time)event->value, event->t);
    const float right = wk_grid_event_x(grid, on->marks.at[mark].event);
    const float left =
        length ? wk_grid_x(grid, wk_position_of_time(frame->recording, grid->viewport.axis,
                                                     event->t - length))
               : right;
    const bool late =
        !on->object &&
        length > frame->scenario->spans[wk_index(frame->scenario, on->row->lane)].deadline;
    const wk_colour colour = late ? WK_ALARMS : WK_DATA;
    const wk_box box =
        wk_overlap((wk_box){left, on->bar.y, right - left, on->bar.h}, on->timeline->lanes);
    wk_fill(&frame->canvas, box, 0, wk_tint(colour, 0.25F));
    wk_fill(&frame->canvas, (wk_box){right - 1, on->bar.y, 2, on->bar.h}, 0, wk_solid(colour));
    const bool alone = !mark || wk_grid_event_x(grid, on->marks.at[mark - 1].event) <= left;
    if (alone && box.w > 2 * LEAST_LABELLED) {
        wk_text(&frame->canvas, wk_inset(box, 4, 0), WK_LEFT, WK_SMALL, WK_TEXT,
                wk_say_roughly(frame, length));
    }
}

static void draw_instants(const lane *on) {
    const wk_timeline *timeline = on->timeline;
    const uint32_t end = wk_marks_before(on->marks, timeline->end_event);
    for (uint32_t i = wk_marks_before(on->marks, timeline->first_event);
         i < MIN(on->marks.count, end + SPANS_AHEAD);
         i = wk_grid_skip(&timeline->grid, on->marks, i)) {
        draw_instant(on, i);
    }
}

static void describe_pointer(const lane *on) {
    wk_frame *frame = on->timeline->frame;
    const wk_grid *grid = &on->timeline->grid;
    const uint64_t near = wk_grid_event_near(grid, on->row->lane, frame->pointer.x, NEAR);
    if (near != WK_NO_EVENT) {
        const wk_event *event = wk_recording_event(frame->recording, near);
        frame->tip = wk_format(&frame->canvas, "%s\n%s", wk_say_event(frame, event),
                               wk_is_problem(event) ? wk_say_explanation(frame, event)
                                                    : wk_format(&frame->canvas, "at %s",
                                                                wk_say_time(frame, event->t)));
        return;
    }
    const double position = wk_grid_position(grid, frame->pointer.x);
    const uint32_t count =
        wk_marks_before(on->marks, wk_events_upto(frame->recording, grid->viewport.axis, position));
    if (!count || position > wk_axis_end(frame->recording, grid->viewport.axis)) return;
    const wk_mark *mark = &on->marks.at[count - 1];
    if (mark->phase == WK_PHASE_NONE || mark->phase == WK_PHASE_MARKED) return;
    const bool tier = on->row->kind == WK_ROW_TIER;
    frame->tip = wk_format(&frame->canvas, "%s: %s\nfor %s, from %s",
                           tier ? say_mark(on, count - 1) : wk_name(frame->scenario, on->row->lane),
                           tier ? wk_say_phase(mark->phase) : say_mark(on, count - 1),
                           wk_say_time(frame, length_of(on, count - 1)),
                           wk_say_time(frame, event_of(on, count - 1)->t));
}

void wk_draw_lane(const wk_timeline *timeline, const wk_row *row, wk_box box) {
    wk_frame *frame = timeline->frame;
    const lane on = {timeline, row, wk_object_of(frame->scenario, row->lane),
                     wk_recording_marks(frame->recording, row->lane),
                     wk_around(wk_middle(box), box.w, 2 * floorf(fminf(box.h - 5, 20) / 2))};
    if (row->kind == WK_ROW_SPAN || (on.object && on.object->kind == WK_OBJECT_WATCHDOG)) {
        draw_instants(&on);
    } else {
        draw_slices(on, row->lane);
    }
    if (row->kind == WK_ROW_CORE && frame->lab->rows.folded) {
        const uint8_t core = (uint8_t)(row->lane - WK_ID_CORE0);
        for (int tier = WK_TIER_THREAD; tier >= WK_TIER_SYSTEM; tier--) {
            draw_slices(on, wk_tier_lane(frame->scenario, core, (wk_tier)tier));
        }
    }
    if (wk_add_region(frame,
                      (wk_region){WK_REGION_LANE, box, timeline->lanes, .argument = row->lane})) {
        describe_pointer(&on);
    }
}
