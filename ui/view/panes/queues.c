// Each run queue in order, each object's contents, holders and waiters, and the armed timers.
#include "ui/record/query.h"
#include "ui/view/parts.h"

constexpr int LINE = 24;
constexpr int CHIP_HEIGHT = 19;
constexpr int MOST_SHOWN = 48;

// Chips flow from left to right, and wrap under the first.
typedef struct {
    wk_frame *frame;
    wk_box area;
    float indent;
    wk_point at;
} flow;

static wk_box next_line(flow *chips) {
    chips->at = (wk_point){chips->area.x + chips->indent, chips->at.y + LINE};
    return (wk_box){chips->area.x, chips->at.y, chips->area.w, LINE};
}

static wk_box place(flow *chips, float width) {
    width = fminf(ceilf(width), chips->area.w - chips->indent);
    if (chips->at.x + width > wk_right(chips->area)) next_line(chips);
    chips->at.x += width + 4;
    return (wk_box){chips->at.x - width - 4, chips->at.y + (LINE - CHIP_HEIGHT) / 2.0F, width,
                    CHIP_HEIGHT};
}

static void put_words(flow *chips, const char *text) {
    wk_canvas *canvas = &chips->frame->canvas;
    wk_text(canvas, place(chips, wk_text_width(canvas, WK_SMALL, text) + 1), WK_LEFT, WK_SMALL,
            WK_DIM, text);
}

static wk_box put_chip(flow *chips, wk_colour colour, bool filled, const char *text) {
    wk_canvas *canvas = &chips->frame->canvas;
    const wk_font font = filled ? WK_LABEL : WK_SMALL;
    const wk_box box = place(chips, wk_text_width(canvas, font, text) + 14);
    wk_fill(canvas, box, 4, wk_tint(colour, filled ? 1 : 0.14F));
    if (!filled) wk_outline(canvas, box, 4, 1, wk_solid(colour));
    wk_text(canvas, wk_inset(box, 6, 0), WK_CENTRE, font, filled ? WK_PANEL : WK_TEXT, text);
    return box;
}

static void put_task(flow *chips, wk_colour colour, bool filled, wk_id who) {
    const wk_box box = put_chip(chips, colour, filled, wk_name(chips->frame->scenario, who));
    wk_clickable(chips->frame, box, WK_DO_SELECT, who);
}

static void put_rest(flow *chips, uint32_t count) {
    if (count <= MOST_SHOWN) return;
    put_words(chips, wk_format(&chips->frame->canvas, "and %s more",
                               wk_say_number(chips->frame, count - MOST_SHOWN)));
}

static void put_line_of_tasks(flow *chips, wk_colour colour, const char *lead, wk_line line) {
    if (lead && line.count) put_words(chips, lead);
    for (uint32_t i = 0; i < MIN(line.count, MOST_SHOWN); i++)
        put_task(chips, colour, false, line.at[i].who);
    put_rest(chips, line.count);
}

static void put_heading(flow *chips, const char *text, const char *aside) {
    wk_box line = next_line(chips);
    wk_put_label(chips->frame, &line, WK_LABEL, WK_DIM, text);
    wk_text(&chips->frame->canvas, line, WK_RIGHT, WK_SMALL, WK_FAINT, aside);
}

static void put_name(flow *chips, wk_id id, const char *details) {
    wk_frame *frame = chips->frame;
    wk_box line = next_line(chips);
    const wk_box box = wk_cut_left(&line, chips->indent - 6);
    wk_text(&frame->canvas, box, WK_LEFT, WK_BODY, WK_TEXT, wk_name(frame->scenario, id));
    if (frame->lab->rows.of_lane[id] != WK_NO_INDEX)
        wk_clickable(frame, wk_inset(box, -4, 2), WK_DO_SELECT, id);
    if (wk_is_pointed_at(frame, box)) {
        frame->tip = wk_format(&frame->canvas, "%s\n%s", wk_name(frame->scenario, id), details);
    }
}

static void put_executor(flow *chips, const wk_executor_decl *executor, const GArray *queued) {
    static const char *const orders[] = {WK_ORDERS(WK_WORD_TEXT)};
    wk_frame *frame = chips->frame;
    put_name(chips, executor->id,
             wk_format(&frame->canvas, "core%u, %s tier, %s order", executor->core,
                       wk_say_tier(executor->tier), orders[executor->order]));
    const wk_actor *tier =
        &frame->state->actors[wk_tier_lane(frame->scenario, executor->core, executor->tier)];
    const wk_task_decl *task = wk_task_of(frame->scenario, (wk_lane)tier->shows);
    const bool polls = task && &frame->scenario->executors[task->executor] == executor;
    if (polls) put_task(chips, wk_phase_colour(tier->phase), true, task->id);
    const wk_line line = wk_line_of(queued, executor->id);
    put_line_of_tasks(chips, WK_QUEUES, polls ? "then" : nullptr, line);
    if (!polls && !line.count)
        put_words(chips, frame->state->actors[executor->id].value ? "empty" : "not up");
}

static void put_contents(flow *chips, const wk_object_decl *object) {
    wk_frame *frame = chips->frame;
    const wk_actor *actor = &frame->state->actors[object->id];
    const wk_tie *message = wk_state_tie(frame->state, actor->ties);
    if (!message || message->kind != WK_TIE_MESSAGE) {
        const bool held = actor->phase == WK_PHASE_HELD;
        if (!held) put_words(chips, wk_say_state(frame, object->id));
        return;
    }
    for (int i = 0; message && i < MOST_SHOWN;
         i++, message = wk_state_tie(frame->state, message->next)) {
        put_chip(chips, WK_DATA, true,
                 wk_format(&frame->canvas, "%" G_GINT64_FORMAT, message->value));
    }
    put_rest(chips, actor->length);
    if (object->kind != WK_OBJECT_SIGNAL) put_words(chips, wk_say_state(frame, object->id));
}

static void put_objects(flow *chips) {
    const wk_frame *frame = chips->frame;
    g_autoptr(GArray) holders = wk_list_ties(frame->state, WK_TIE_HOLDS);
    g_autoptr(GArray) waiters = wk_list_ties(frame->state, WK_TIE_WAITS);
    put_heading(chips, "OBJECTS", "");
    for (uint32_t i = 0; i < frame->scenario->object_count; i++) {
        const wk_object_decl *object = &frame->scenario->objects[i];
        put_name(chips, object->id, wk_object_kind_names[object->kind]);
        put_contents(chips, object);
        put_line_of_tasks(chips, WK_DATA, "held by", wk_line_of(holders, object->id));
        wk_line waiting = wk_line_of(waiters, object->id);
        if (waiting.count) next_line(chips);
        wk_line woken = {waiting.at, 0};
        for (; waiting.count && waiting.at->woken; waiting.at++, waiting.count--) woken.count++;
        put_line_of_tasks(chips, WK_QUEUES, "woke", woken);
        put_line_of_tasks(chips, WK_FAINT, "to wake", waiting);
    }
}

static void put_timers(flow *chips) {
    wk_frame *frame = chips->frame;
    g_autoptr(GArray) timers = wk_list_ties(frame->state, WK_TIE_TIMER);
    put_heading(chips, "TIMERS", timers->len ? "" : "none armed");
    for (guint i = 0; i < MIN(timers->len, MOST_SHOWN); i++) {
        const wk_place *timer = &g_array_index(timers, wk_place, i);
        put_name(chips, timer->who, "has a timer armed");
        wk_box line = {chips->at.x, chips->at.y, wk_right(chips->area) - chips->at.x, LINE};
        wk_put_label(frame, &line, WK_CODE, WK_TEXT, wk_say_time(frame, timer->rank));
        const char *left =
            timer->rank > frame->now ? wk_say_roughly(frame, timer->rank - frame->now) : nullptr;
        if (timer->rank < INT64_MAX) {
            wk_text(&frame->canvas, line, WK_RIGHT, WK_SMALL, WK_DIM,
                    left ? wk_format(&frame->canvas, "in %s", left) : "due");
        }
    }
    if (timers->len > MOST_SHOWN) next_line(chips);
    put_rest(chips, timers->len);
}

static float draw_content(wk_frame *frame, wk_box box, float *focus) {
    *focus = box.y;
    flow chips = {frame, box, roundf(box.w * 0.32F), {box.x, box.y - LINE}};
    g_autoptr(GArray) queued = wk_list_queued(frame->state);
    for (uint32_t i = 0; i < frame->scenario->executor_count; i++) {
        put_executor(&chips, &frame->scenario->executors[i], queued);
    }
    chips.at.y += 4;
    if (frame->scenario->object_count) {
        put_objects(&chips);
        chips.at.y += 4;
    }
    put_timers(&chips);
    return chips.at.y + LINE - box.y;
}

void wk_draw_queues(wk_frame *frame, wk_box box) {
    wk_box header = wk_panel(frame, &box);
    wk_put_label(frame, &header, WK_STRONG, WK_TEXT, "Run queues");
    wk_text(&frame->canvas, header, WK_RIGHT, WK_SMALL, WK_DIM, "next on the left");
    wk_scrolled(frame, WK_PANE_QUEUES, box, draw_content);
}
