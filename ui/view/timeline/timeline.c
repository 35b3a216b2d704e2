// The timeline's panel: its tools, and for each row its name, state and figures beside its lane.
#include "ui/view/timeline/timeline.h"

constexpr int RULER_HEIGHT = 28;
constexpr int OVERVIEW_HEIGHT = 26;
constexpr int LEAST_ROW = 20;
constexpr int MOST_ROW = 32;
constexpr int EASY_ROW = 28;
constexpr int STATE_WIDTH = 156;
constexpr int SHARE_WIDTH = 46;
constexpr int LATENCY_WIDTH = 66;
constexpr int NAMES_MEASURED = 64;
constexpr int FRAME_HEIGHT = WK_HEADER_HEIGHT + 1 + RULER_HEIGHT + OVERVIEW_HEIGHT + 4;

float wk_timeline_height(const wk_frame *frame) {
    return FRAME_HEIGHT + (float)frame->lab->rows.list->len * EASY_ROW;
}

static void put_key(wk_frame *frame, wk_box *bar) {
    static const wk_phase phases[] = {WK_PHASE_RUNNING,  WK_PHASE_QUEUED,   WK_PHASE_PREEMPTED,
                                      WK_PHASE_HANDLING, WK_PHASE_CRITICAL, WK_PHASE_WAITING};
    for (size_t i = 0; i < WK_COUNT_OF(phases); i++) {
        wk_draw_phase(frame, wk_around(wk_middle(wk_cut_left(bar, 20)), 20, 12), phases[i], 1);
        wk_cut_left(bar, 6);
        wk_put_label(frame, bar, WK_SMALL, WK_DIM, wk_say_phase(phases[i]));
        wk_cut_left(bar, 6);
    }
    const wk_point at = wk_middle(wk_cut_left(bar, 12));
    wk_fill(&frame->canvas, (wk_box){at.x - 0.5F, at.y - 7, 1, 10}, 0, wk_solid(WK_TEXT));
    wk_arrowhead(&frame->canvas, (wk_point){at.x, at.y + 7}, (wk_point){0, -6}, wk_solid(WK_TEXT));
    wk_cut_left(bar, 3);
    wk_put_label(frame, bar, WK_SMALL, WK_DIM, "wake");
}

static void draw_tools(wk_frame *frame, wk_box bar, float gutter) {
    static const wk_button axes[] = {{.label = "Stretched", .control = WK_DO_SWITCH_AXIS},
                                     {.label = "True time", .control = WK_DO_SWITCH_AXIS}};
    wk_box left = wk_cut_left(&bar, gutter - WK_PADDING);
    wk_put_label(frame, &left, WK_STRONG, WK_TEXT, "Timeline");
    wk_cut_left(&left, 4);
    wk_put_switch(frame, &left, WK_LEFT, axes, WK_COUNT_OF(axes), frame->lab->player.view.axis);
    bar.w += 6;
    wk_put_button(frame, &bar, WK_RIGHT, (wk_button){"Fit", WK_DO_FIT, WK_LOOK_PLAIN, 0});
    wk_icon_button(frame, wk_cut_right(&bar, 28), WK_ICON_PLUS, 1, WK_DO_ZOOM_IN);
    wk_icon_button(frame, wk_cut_right(&bar, 28), WK_ICON_MINUS, 1, WK_DO_ZOOM_OUT);
    wk_cut_right(&bar, WK_GAP);
    const wk_marks marks = wk_recording_marks(frame->recording, WK_LANE_PROBLEMS);
    const uint32_t problems = marks.count - wk_marks_before(marks, frame->recording->first);
    if (problems) {
        wk_put_button(frame, &bar, WK_RIGHT,
                      (wk_button){wk_say_count(frame, problems, "problem"), WK_DO_NEXT_PROBLEM,
                                  WK_LOOK_ALARM, 0});
    }
    put_key(frame, &bar);
}

static float name_width(wk_frame *frame) {
    const wk_rows *rows = &frame->lab->rows;
    float width = 100;
    for (uint32_t i = 0; i < MIN(rows->list->len, NAMES_MEASURED); i++) {
        const wk_row *row = wk_row_at(rows, i);
        const bool tier = row->kind == WK_ROW_TIER;
        const char *name = wk_name(frame->scenario, tier ? row->executor : row->lane);
        width =
            fmaxf(width, wk_text_width(&frame->canvas, WK_STRONG, name) + (tier ? 74.0F : 12.0F));
    }
    return ceilf(fminf(width, 170));
}

static const char *say_share(wk_frame *frame, const wk_actor *actor) {
    const wk_time ran = wk_actor_ran(actor, frame->now);
    if (!ran) return "0%";
    const unsigned tenths = (unsigned)lround(1000 * (double)ran / (double)MAX(frame->now, ran));
    if (tenths >= 100) return wk_format(&frame->canvas, "%u%%", (tenths + 5) / 10);
    return tenths ? wk_format(&frame->canvas, "%u.%u%%", tenths / 10, tenths % 10) : "<0.1%";
}

static void draw_state(wk_frame *frame, const wk_row *row, wk_box box) {
    const wk_actor *actor = &frame->state->actors[row->lane];
    const bool active = actor->phase >= WK_PHASE_QUEUED;
    const wk_box swatch = wk_around(wk_middle(wk_cut_left(&box, 12)), 12, 10);
    wk_cut_left(&box, 6);
    if (row->kind < WK_ROW_OBJECT && actor->phase > WK_PHASE_EXITED)
        wk_draw_phase(frame, swatch, actor->phase, 1);
    const char *text = row->kind == WK_ROW_TIER ? wk_name(frame->scenario, (wk_id)actor->shows)
                                                : wk_say_state(frame, row->lane);
    wk_text(&frame->canvas, box, WK_LEFT, active ? WK_BODY : WK_SMALL, active ? WK_TEXT : WK_DIM,
            text);
    if (row->kind > WK_ROW_TIER &&
        wk_is_pointed_at(frame, (wk_box){0, box.y, wk_right(box), box.h})) {
        frame->tip = wk_format(&frame->canvas, "%s\n%s", wk_name(frame->scenario, row->lane), text);
    }
}

static void draw_fold_sign(wk_frame *frame, wk_point at) {
    const bool folded = frame->lab->rows.folded;
    const wk_point tip = folded ? (wk_point){at.x + 1, at.y} : (wk_point){at.x - 3, at.y + 3};
    wk_arrowhead(&frame->canvas, tip, folded ? (wk_point){-6, 0} : (wk_point){0, -6},
                 wk_solid(WK_DIM));
}

static void draw_gutter_row(wk_frame *frame, const wk_row *row, wk_box box) {
    wk_canvas *canvas = &frame->canvas;
    const wk_actor *actor = &frame->state->actors[row->lane];
    if (row->kind > WK_ROW_TIER) wk_clickable(frame, wk_inset(box, 4, 0), WK_DO_SELECT, row->lane);
    if (row->kind == WK_ROW_CORE) wk_clickable(frame, wk_inset(box, 4, 0), WK_DO_FOLD, 0);
    box = wk_inset(box, WK_PADDING, 0);
    if (row->kind == WK_ROW_CORE) draw_fold_sign(frame, wk_middle(wk_cut_left(&box, 14)));
    const wk_box latency = wk_cut_right(&box, LATENCY_WIDTH);
    const wk_box share = wk_cut_right(&box, SHARE_WIDTH);
    draw_state(frame, row, wk_cut_right(&box, STATE_WIDTH));
    wk_cut_right(&box, 6);
    if (row->kind == WK_ROW_TIER) {
        wk_cut_left(&box, 14);
        wk_put_label(frame, &box, WK_BODY, WK_TEXT, wk_say_tier(row->tier));
        wk_put_label(frame, &box, WK_SMALL, WK_DIM, wk_name(frame->scenario, row->executor));
    } else {
        const bool strong = row->kind == WK_ROW_CORE || row->lane == frame->lab->selected;
        wk_put_label(frame, &box, strong ? WK_STRONG : WK_BODY, WK_TEXT,
                     wk_name(frame->scenario, row->lane));
    }
    if (row->kind <= WK_ROW_TASK) {
        wk_text(canvas, share, WK_RIGHT, WK_SMALL,
                wk_actor_ran(actor, frame->now) ? WK_TEXT : WK_FAINT, say_share(frame, actor));
    }
    if (row->kind > WK_ROW_TIER && row->kind != WK_ROW_OBJECT) {
        const wk_time worst = wk_actor_worst_latency(actor, frame->now);
        wk_text(canvas, latency, WK_RIGHT, WK_SMALL, worst ? WK_TEXT : WK_FAINT,
                wk_say_roughly(frame, worst));
    }
}

static void draw_headings(wk_frame *frame, wk_box box) {
    wk_canvas *canvas = &frame->canvas;
    box = wk_inset(box, WK_PADDING, 0);
    const wk_box latency = wk_cut_right(&box, LATENCY_WIDTH);
    const wk_box share = wk_cut_right(&box, SHARE_WIDTH);
    wk_text(canvas, latency, WK_RIGHT, WK_LABEL, WK_DIM, "LATENCY");
    wk_text(canvas, share, WK_RIGHT, WK_LABEL, WK_DIM, "CPU");
    wk_text(canvas, wk_cut_right(&box, STATE_WIDTH), WK_LEFT, WK_LABEL, WK_DIM, "AT THE CURSOR");
    if (wk_is_pointed_at(frame, latency))
        frame->tip = "The longest time from queued to polled, up to the cursor";
    if (wk_is_pointed_at(frame, share))
        frame->tip = "The share of one core that it has used, up to the cursor";
}

static void draw_rows(const wk_timeline *timeline, wk_box box) {
    wk_frame *frame = timeline->frame;
    wk_canvas *canvas = &frame->canvas;
    const wk_rows *rows = &frame->lab->rows;
    const wk_box clip = wk_clip_to(canvas, box);
    for (uint32_t i = (uint32_t)(timeline->scrolled / timeline->row_height); i < rows->list->len;
         i++) {
        const wk_row *row = wk_row_at(rows, i);
        wk_box line = {box.x, wk_row_y(timeline, i) - timeline->row_height / 2,
                       wk_right(timeline->lanes) - box.x, timeline->row_height};
        if (line.y >= wk_bottom(box)) break;
        if (row->lane == frame->lab->selected) wk_fill(canvas, line, 0, wk_tint(WK_ACCENT, 0.11F));
        if (row->opens_group)
            wk_fill(canvas, (wk_box){line.x, line.y, line.w, 1}, 0, wk_solid(WK_RULE));
        draw_gutter_row(frame, row, wk_cut_left(&line, timeline->lanes.x - box.x));
        const wk_box outer = wk_clip_to(canvas, line);
        wk_draw_lane(timeline, row, line);
        canvas->clip = outer;
    }
    canvas->clip = clip;
}

// Rows stretch or shrink to fill the room, and if they must scroll, a whole number of them fits.
static float row_height(float room, uint32_t count) {
    const float even = floorf(room / (float)count);
    return even >= LEAST_ROW ? fminf(even, MOST_ROW) : room / floorf(room / LEAST_ROW);
}

void wk_draw_timeline(wk_frame *frame, wk_box box) {
    const wk_lab *lab = frame->lab;
    const float gutter =
        name_width(frame) + STATE_WIDTH + SHARE_WIDTH + LATENCY_WIDTH + 2 * WK_PADDING;
    draw_tools(frame, wk_panel(frame, &box), gutter);
    wk_box overview = wk_cut_bottom(&box, OVERVIEW_HEIGHT);
    wk_box ruler = wk_cut_top(&box, RULER_HEIGHT);
    draw_headings(frame, wk_cut_left(&ruler, gutter));
    wk_cut_right(&ruler, WK_PADDING);
    wk_text(&frame->canvas, wk_inset(wk_cut_left(&overview, gutter), WK_PADDING, 0), WK_RIGHT,
            WK_SMALL, WK_DIM,
            frame->recording->ended && !frame->recording->first
                ? "CPU load over the whole run"
                : "CPU load over all that is recorded");
    wk_draw_overview(frame, (wk_box){ruler.x, overview.y + 5, ruler.w, overview.h - 8});

    g_auto(wk_grid) grid = wk_grid_make(frame->recording, lab->player.view, ruler.x, ruler.w);
    g_autoptr(GArray) slices = g_array_new(false, false, sizeof(wk_slice));
    wk_timeline timeline = {frame,
                            grid,
                            ruler,
                            {ruler.x, box.y, ruler.w, box.h},
                            row_height(box.h, lab->rows.list->len),
                            0,
                            grid.events_before[0],
                            grid.events_before[grid.cell_count],
                            slices};
    // A selection that only follows the events would make the rows jump about.
    const uint32_t chosen = lab->selection_follows ? 0 : lab->rows.of_lane[lab->selected];
    const double offset =
        wk_scroll_pane(frame, WK_PANE_ROWS, box, lab->rows.list->len * (double)timeline.row_height,
                       chosen == WK_NO_INDEX ? 0 : chosen * (double)timeline.row_height);
    timeline.scrolled = round(offset / timeline.row_height) * timeline.row_height;

    wk_draw_ruler(&timeline);
    draw_rows(&timeline, box);
    const wk_box clip = wk_clip_to(&frame->canvas, timeline.lanes);
    wk_draw_events(&timeline);
    frame->canvas.clip = clip;
    wk_draw_markers(&timeline);
}
