// The ruler above the lanes, and the overview of the whole run below them.
#include "ui/record/query.h"
#include "ui/view/timeline/timeline.h"

constexpr int LABEL_GAP = 22;
constexpr int EVENTS_TRIED = 64;
constexpr int LOAD_BAR_WIDTH = 4;

// Returns where its label ends.
static float draw_tick(const wk_timeline *timeline, float x, wk_time time) {
    wk_frame *frame = timeline->frame;
    const wk_box ruler = timeline->ruler;
    const char *text = wk_say_time(frame, time);
    const float width = wk_text_width(&frame->canvas, WK_SMALL, text);
    if (x < ruler.x || x > wk_right(ruler)) return ruler.x;
    wk_fill(&frame->canvas, (wk_box){x, ruler.y + 7, 1, ruler.h - 7}, 0, wk_solid(WK_RULE));
    wk_fill(&frame->canvas, (wk_box){x, timeline->lanes.y, 1, timeline->lanes.h}, 0,
            wk_tint(WK_RULE, 0.45F));
    if (x + 5 + width <= wk_right(ruler)) {
        wk_text(&frame->canvas, (wk_box){x + 5, ruler.y + 2, width, 16}, WK_LEFT, WK_SMALL, WK_DIM,
                text);
    }
    return x + width + LABEL_GAP;
}

// The next round step: 1, 2, 5 and so on up to ten seconds, and from there what a clock has.
static wk_time next_step(wk_time step) {
    static const wk_time second = 1'000'000'000;
    static const wk_time seconds[] = {30, 60, 120, 300, 600, 1800, 3600, 7200, 21600, 43200, 86400};
    if (step >= 10 * second) {
        for (size_t i = 0; i < WK_COUNT_OF(seconds); i++) {
            if (seconds[i] * second > step) return seconds[i] * second;
        }
        return 2 * step;
    }
    wk_time lead = step;
    while (lead >= 10) lead /= 10;
    return lead == 2 ? step / 2 * 5 : 2 * step;
}

static void draw_even_ticks(const wk_timeline *timeline) {
    wk_frame *frame = timeline->frame;
    const wk_viewport view = timeline->grid.viewport;
    const wk_time from = (wk_time)fmax(view.left, 0);
    const wk_time to = (wk_time)fmax(view.left + view.span, 0);
    wk_time step = 1;
    for (;; step = next_step(step)) {
        const float apart = (float)((double)step / view.span) * timeline->lanes.w;
        if (apart < 70) continue;
        const wk_time last = to / step * step;
        const float width =
            fmaxf(wk_text_width(&frame->canvas, WK_SMALL, wk_say_time(frame, last)),
                  wk_text_width(&frame->canvas, WK_SMALL, wk_say_time(frame, last + step)));
        if (apart >= width + LABEL_GAP) break;
    }
    for (wk_time time = from / step * step; time <= to; time += step) {
        draw_tick(timeline, wk_grid_x(&timeline->grid, (double)time), time);
    }
}

static bool opens_instant(const wk_recording *recording, uint64_t number) {
    return number == recording->first ||
           wk_recording_event(recording, number - 1)->t < wk_recording_event(recording, number)->t;
}

// Drops the digits below a microsecond, where they tell nothing at this zoom.
static wk_time rounded(wk_time time, wk_time shown) {
    return time >= 1'000'000 && shown >= 1'000'000 ? (time + 500) / 1000 * 1000 : time;
}

// Ticks go where the clock has just moved. Trying fixed slots keeps them still while the view pans.
static void draw_stretched_ticks(const wk_timeline *timeline) {
    const wk_recording *recording = timeline->frame->recording;
    const wk_viewport view = timeline->grid.viewport;
    const double slot =
        exp2(ceil(log2(view.span / timeline->lanes.w * (wk_has_room(timeline, 6) ? 4 : 80))));
    const int64_t first = (int64_t)floor(view.left / slot);
    const wk_time shown = wk_time_at(recording, view.axis, view.left + view.span) -
                          wk_time_at(recording, view.axis, view.left);
    float free_from = timeline->ruler.x;
    for (int64_t i = first; (double)i * slot < view.left + view.span; i++) {
        uint64_t number = wk_events_upto(recording, view.axis, (double)i * slot - 0.01);
        const uint64_t end = MIN(timeline->end_event, number + EVENTS_TRIED);
        while (number < end && !opens_instant(recording, number)) number++;
        const float x = wk_grid_event_x(&timeline->grid, number);
        if (number < end && x >= free_from)
            free_from =
                draw_tick(timeline, x, rounded(wk_recording_event(recording, number)->t, shown));
    }
    // Deep inside one instant, the clock never moves.
    if (free_from == timeline->ruler.x) {
        draw_tick(timeline, free_from, wk_time_at(recording, view.axis, view.left));
    }
}

// The ruler's foot is solid where time passes, and broken where the clock stands still.
static void draw_foot(const wk_timeline *timeline) {
    wk_canvas *canvas = &timeline->frame->canvas;
    const wk_recording *recording = timeline->frame->recording;
    const wk_box foot = {timeline->ruler.x, wk_bottom(timeline->ruler) - 1, timeline->ruler.w, 1};
    wk_fill(canvas, foot, 0, wk_solid(WK_RULE));
    if (timeline->grid.viewport.axis == WK_AXIS_TRUE || !wk_has_room(timeline, 3)) return;
    for (uint64_t i = MAX(timeline->first_event, recording->first + 1);
         i < MIN(timeline->end_event + 1, recording->end); i++) {
        if (!opens_instant(recording, i)) continue;
        const float left = wk_grid_event_x(&timeline->grid, i - 1);
        const wk_box passing = {left, foot.y - 2, wk_grid_event_x(&timeline->grid, i) - left, 3};
        wk_fill(canvas, wk_overlap(passing, timeline->ruler), 0, wk_solid(WK_FAINT));
    }
}

void wk_draw_ruler(const wk_timeline *timeline) {
    wk_frame *frame = timeline->frame;
    const bool even = timeline->grid.viewport.axis == WK_AXIS_TRUE;
    (even ? draw_even_ticks : draw_stretched_ticks)(timeline);
    draw_foot(timeline);
    if (!wk_add_region(
            frame,
            (wk_region){.kind = WK_REGION_RULER, .box = timeline->ruler, .track = timeline->lanes}))
        return;
    const wk_time time = wk_time_at(frame->recording, timeline->grid.viewport.axis,
                                    wk_grid_position(&timeline->grid, frame->pointer.x));
    frame->tip = wk_format(
        &frame->canvas, "%s\n%s", wk_say_time(frame, time),
        even ? "" : "On the stretched axis, time passes only along the thick parts of this ruler.");
}

// How busy each core is, as a bar chart.
static void draw_loads(wk_frame *frame, const wk_grid *grid, wk_box box) {
    const wk_axis axis = grid->viewport.axis;
    const uint8_t cores = frame->scenario->core_count;
    const float height = box.h / (float)cores;
    wk_time ran_before[WK_MAX_CORES] = {};
    wk_time before = 0;
    for (int bar = 0; (float)(bar - 1) * LOAD_BAR_WIDTH < box.w; bar++) {
        const float right = box.x + (float)bar * LOAD_BAR_WIDTH;
        const double position = wk_grid_position(grid, right);
        const uint64_t seen = wk_events_upto(frame->recording, axis, position);
        const wk_time now =
            MIN(wk_time_at(frame->recording, axis, position), frame->recording->now);
        for (uint8_t core = 0; core < cores; core++) {
            const wk_time ran = wk_ran_until(frame->recording, WK_ID_CORE0 + core, seen, now);
            const float load =
                now > before ? (float)(ran - ran_before[core]) / (float)(now - before) : 0;
            const float tall = fmaxf(1, fminf(load, 1) * (height - 1));
            const wk_box column = {right - LOAD_BAR_WIDTH,
                                   box.y + height * (float)(core + 1) - tall, LOAD_BAR_WIDTH, tall};
            if (bar) wk_fill(&frame->canvas, column, 0, wk_tint(WK_FAINT, 0.7F));
            ran_before[core] = ran;
        }
        before = now;
    }
}

void wk_draw_overview(wk_frame *frame, wk_box box) {
    wk_canvas *canvas = &frame->canvas;
    const wk_player *player = &frame->lab->player;
    g_auto(wk_grid) grid = wk_grid_make(
        frame->recording, wk_whole_viewport(frame->recording, player->view.axis), box.x, box.w);
    wk_fill(canvas, box, 3, wk_tint(WK_BACKDROP, 0.7F));
    const wk_box clip = wk_clip_to(canvas, box);
    draw_loads(frame, &grid, (wk_box){box.x, box.y + 2, box.w, box.h - 3});
    wk_draw_problems(frame, &grid, (wk_box){box.x, box.y, box.w, 7}, wk_bottom(box));
    const float left = fmaxf(wk_grid_x(&grid, player->view.left), box.x);
    const float right =
        fminf(wk_grid_x(&grid, player->view.left + player->view.span), wk_right(box));
    const wk_box window = {fminf(left, wk_right(box) - 6), box.y, fmaxf(right - left, 6), box.h};
    wk_fill(canvas, window, 3, wk_tint(WK_ACCENT, 0.14F));
    wk_outline(canvas, window, 3, 1, wk_solid(WK_ACCENT));
    canvas->clip = clip;
    wk_fill(canvas, (wk_box){wk_grid_x(&grid, player->position) - 1, box.y - 2, 2, box.h + 4}, 0,
            wk_solid(WK_TEXT));
    wk_add_region(
        frame, (wk_region){.kind = WK_REGION_OVERVIEW, .box = wk_inset(box, 0, -3), .track = box});
}
