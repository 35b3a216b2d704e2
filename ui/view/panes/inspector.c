// The chosen task: why it ran, and where it stands in its script.
#include "ui/record/query.h"
#include "ui/view/parts.h"

constexpr int MOST_CAUSES = 24;
constexpr int MOST_DELAYS = 5;
constexpr int INDENT = 14;
constexpr int MOST_INDENT = 6;
constexpr int HEADING_HEIGHT = 22;

static void draw_cause(wk_frame *frame, wk_box *box, uint64_t number, bool last) {
    wk_canvas *canvas = &frame->canvas;
    const wk_event *event = wk_recording_event(frame->recording, number);
    const char *sentence = wk_say_event(frame, event);
    const float text = wk_paragraph_height(canvas, box->w - 16, WK_BODY, sentence);
    wk_box entry = wk_cut_top(box, text + 22);
    wk_clickable(frame, wk_inset(entry, -5, 0), WK_DO_GO_TO, number);
    const wk_point dot = {wk_cut_left(&entry, 16).x + 4, entry.y + 12};
    if (!last) wk_fill(canvas, (wk_box){dot.x - 1, dot.y, 2, entry.h}, 0, wk_solid(WK_RULE));
    wk_dot(canvas, dot, 4, wk_solid(WK_QUEUES));
    wk_cut_top(&entry, 3);
    wk_paragraph(canvas, wk_cut_top(&entry, text), WK_BODY, WK_TEXT, sentence);
    wk_text(canvas, wk_cut_top(&entry, 16), WK_LEFT, WK_SMALL, WK_DIM,
            wk_format(canvas, "at %s", wk_say_time(frame, event->t)));
}

// Where the chain starts, given its earliest event.
static const char *say_origin(const wk_frame *frame, const wk_event *event) {
    const wk_id by = event->other;
    if (by == WK_ID_TIMER) return "It began with a timer.";
    if (wk_object_of(frame->scenario, event->who)) return "It began with a DMA interrupt.";
    if (by < WK_ID_FIRST_FREE && event->kind == WK_EVENT_SPAWN && !event->t)
        return "It began at boot.";
    if (by == WK_ID_WORLD) return "It began in the outside world.";
    if (by < WK_ID_FIRST_FREE) return "It began with an interrupt.";
    return "Click the last one to go further back.";
}

static void put_heading(wk_frame *frame, wk_box *box, const char *heading) {
    wk_text(&frame->canvas, wk_cut_top(box, HEADING_HEIGHT), WK_LEFT, WK_LABEL, WK_DIM, heading);
}

static void draw_delays(wk_frame *frame, wk_box *box, const char *heading, const GArray *delays) {
    wk_canvas *canvas = &frame->canvas;
    if (delays->len) put_heading(frame, box, heading);
    for (guint i = 0; i < MIN(delays->len, MOST_DELAYS); i++) {
        const wk_delay *delay = &g_array_index(delays, wk_delay, i);
        wk_box line = wk_cut_top(box, WK_STEP_HEIGHT);
        if (frame->lab->rows.of_lane[delay->by] != WK_NO_INDEX)
            wk_clickable(frame, wk_inset(line, -5, 0), WK_DO_SELECT, delay->by);
        wk_cut_right(&line, wk_text(canvas, line, WK_RIGHT, WK_BODY, WK_QUEUES,
                                    wk_say_roughly(frame, delay->length)) +
                                WK_GAP);
        wk_text(canvas, line, WK_LEFT, WK_BODY, WK_TEXT, wk_name(frame->scenario, delay->by));
    }
}

// The chosen task's `job` event, if the cursor is on it or on the missed deadline that follows it.
static uint64_t job_just_ended(const wk_frame *frame) {
    const wk_recording *recording = frame->recording;
    uint64_t last = frame->state->seen - 1;
    if (last > recording->first && wk_is_problem(wk_recording_event(recording, last))) last--;
    const wk_event *event = wk_recording_event(recording, last);
    return event->kind == WK_EVENT_JOB && event->who == frame->lab->selected ? last : WK_NO_EVENT;
}

static float draw_causes(wk_frame *frame, wk_box box, float *focus) {
    const float top = *focus = box.y;
    const wk_id who = frame->lab->selected;
    const uint64_t job = job_just_ended(frame);
    if (job != WK_NO_EVENT) {
        g_autoptr(GArray) delays = wk_list_span_delays(frame->recording, job);
        draw_delays(frame, &box, "WHO ELSE RAN IN THIS JOB?", delays);
        if (delays->len) wk_cut_top(&box, WK_GAP);
    }
    const bool queued = frame->state->actors[who].phase == WK_PHASE_QUEUED;
    put_heading(frame, &box, queued ? "WHY IS IT QUEUED?" : "WHY DID THIS RUN?");
    uint64_t chain[MOST_CAUSES];
    const uint32_t count =
        wk_trace_causes(frame->recording, who, frame->state->seen, chain, MOST_CAUSES);
    for (uint32_t i = 0; i < count; i++) draw_cause(frame, &box, chain[i], i + 1 == count);
    const char *none =
        frame->recording->first ? "No cause is among the events kept." : "It has not run yet.";
    const char *origin =
        count ? say_origin(frame, wk_recording_event(frame->recording, chain[count - 1])) : none;
    wk_cut_top(&box, 4);
    wk_cut_top(&box, wk_paragraph(&frame->canvas, box, WK_SMALL, WK_DIM, origin));
    if (count && job == WK_NO_EVENT) {
        g_autoptr(GArray) delays =
            wk_list_delays(frame->recording, who, chain[0], frame->state->seen, frame->now);
        wk_cut_top(&box, WK_GAP);
        draw_delays(frame, &box, "WHAT HELD IT UP?", delays);
    }
    return box.y - top;
}

// Of an object or a span.
static float draw_changes(wk_frame *frame, wk_box box, float *focus) {
    const float top = *focus = box.y;
    put_heading(frame, &box, "LATEST FIRST");
    uint64_t event =
        wk_recording_next_mark(frame->recording, frame->lab->selected, frame->state->seen, false);
    if (event == WK_NO_EVENT)
        return HEADING_HEIGHT + wk_paragraph(&frame->canvas, box, WK_SMALL, WK_DIM,
                                             "Nothing has happened to it yet.");
    for (int i = 1; i <= MOST_CAUSES && event != WK_NO_EVENT; i++) {
        const uint64_t earlier =
            wk_recording_next_mark(frame->recording, frame->lab->selected, event, false);
        draw_cause(frame, &box, event, i == MOST_CAUSES || earlier == WK_NO_EVENT);
        event = earlier;
    }
    return box.y - top;
}

static float draw_figures(wk_frame *frame, wk_box box, float *focus) {
    const float top = *focus = box.y;
    const wk_id id = frame->lab->selected;
    const uint64_t last = wk_recording_next_mark(frame->recording, id, frame->state->seen, false);
    if (wk_has_role(frame->scenario, id, WK_ROLE_SPAN) && last != WK_NO_EVENT) {
        g_autoptr(GArray) delays = wk_list_span_delays(frame->recording, last);
        draw_delays(frame, &box, "WHO RAN IN THE LAST ONE?", delays);
    }
    wk_cut_top(&box, 4);
    return box.y - top +
           wk_paragraph(&frame->canvas, box, WK_SMALL, WK_DIM,
                        "Press O for all its lines in the trace.");
}

typedef struct {
    wk_frame *frame;
    wk_box box;
    const wk_actor *actor;
    float *focus;
} listing;

void wk_put_code(wk_frame *frame, wk_box line, wk_colour colour, const char *text) {
    wk_text(&frame->canvas, line, WK_LEFT, WK_CODE, colour, text);
    if (wk_is_pointed_at(frame, line) && wk_text_width(&frame->canvas, WK_CODE, text) > line.w) {
        frame->tip = wk_format(&frame->canvas, "%s", text + strspn(text, " "));
    }
}

void wk_mark_step(wk_frame *frame, wk_box line, const wk_actor *actor) {
    wk_canvas *canvas = &frame->canvas;
    line = (wk_box){line.x - 5, line.y, line.w + 7, WK_STEP_HEIGHT};
    if (actor->phase <= WK_PHASE_QUEUED) {
        wk_fill(canvas, line, 4, wk_tint(WK_ACCENT, 0.22F));
        wk_arrowhead(canvas, (wk_point){line.x + 11, wk_middle(line).y}, (wk_point){-7, 0},
                     wk_solid(WK_ACCENT));
    } else {
        wk_outline(canvas, line, 4, 1, wk_solid(WK_FAINT));
    }
}

static void put_script_line(listing *script, uint32_t depth, wk_colour colour, const char *text) {
    wk_box line = wk_cut_top(&script->box, WK_STEP_HEIGHT);
    if (!wk_is_visible(&script->frame->canvas, line)) return;
    wk_cut_left(&line, 10 + INDENT * (float)MIN(depth, MOST_INDENT));
    wk_put_code(script->frame, line, colour, text);
}

static void mark_step(listing *script) {
    *script->focus = script->box.y + WK_STEP_HEIGHT / 2.0F;
    wk_mark_step(script->frame, script->box, script->actor);
}

static void put_block(listing *script, wk_block block, uint32_t depth) {
    g_autoptr(GString) text = g_string_new("");
    for (uint32_t i = 0; i < block.count; i++) {
        const wk_step *step = &block.steps[i];
        if (step->number == script->actor->step) mark_step(script);
        g_string_truncate(text, 0);
        if (!wk_is_empty(script->frame->canvas.clip))
            wk_step_append_text(script->frame->scenario, step, text);
        put_script_line(script, depth, WK_TEXT, text->str);
        put_block(script, step->body, depth + 1);
        for (uint32_t arm = 0; arm < step->arm_count; arm++) {
            if (arm)
                put_script_line(script, depth, WK_DIM, step->verb == WK_STEP_SELECT ? "or" : "and");
            put_block(script, step->arms[arm], depth + 1);
        }
        if (step->otherwise.count) put_script_line(script, depth, WK_DIM, "else");
        put_block(script, step->otherwise, depth + 1);
    }
}

static float draw_script(wk_frame *frame, wk_box box, float *focus) {
    const wk_scenario *scenario = frame->scenario;
    const wk_id who = frame->lab->selected;
    const wk_task_decl *task = wk_task_of(scenario, who);
    *focus = box.y;
    listing script = {frame, box, &frame->state->actors[who], focus};
    wk_box heading = wk_cut_top(&script.box, HEADING_HEIGHT);
    wk_put_label(frame, &heading, WK_LABEL, WK_DIM, "SCRIPT");
    if (script.actor->step) {
        const bool suspended = script.actor->phase <= WK_PHASE_QUEUED;
        wk_text(&frame->canvas, heading, WK_RIGHT, WK_SMALL, WK_DIM,
                suspended ? "suspended here" : "last resumed here");
    }
    if (task) put_block(&script, task->body, 0);
    if (wk_has_role(scenario, who, WK_ROLE_IRQ))
        put_block(&script, scenario->irqs[wk_index(scenario, who)].body, 0);
    if (task && task->kind == WK_TASK_NODE) {
        const wk_block cleanup = scenario->groups[scenario->nodes[task->node].group].cleanup;
        if (cleanup.count) put_script_line(&script, 0, WK_DIM, "cleanup");
        put_block(&script, cleanup, 1);
    }
    if (script.box.y == box.y + HEADING_HEIGHT) {
        return HEADING_HEIGHT +
               wk_paragraph(&frame->canvas, script.box, WK_SMALL, WK_DIM, "It has no script.");
    }
    return script.box.y - box.y;
}

// What kind of thing it is, and where it runs.
static const char *say_details(wk_frame *frame, wk_id id) {
    const wk_object_decl *object = wk_object_of(frame->scenario, id);
    const wk_task_decl *task = wk_task_of(frame->scenario, id);
    if (object) return wk_object_kind_names[object->kind];
    if (wk_has_role(frame->scenario, id, WK_ROLE_SPAN)) return "span";
    const char *tier = wk_say_tier(wk_tier_of(frame->scenario, id));
    if (!task) return wk_format(&frame->canvas, "handler on %s", tier);
    const wk_executor_decl *executor = &frame->scenario->executors[task->executor];
    return wk_format(&frame->canvas, "on %s, core%u %s", wk_name(frame->scenario, executor->id),
                     executor->core, tier);
}

static bool runs(const wk_scenario *scenario, wk_id id) {
    const wk_object_decl *object = wk_object_of(scenario, id);
    return object ? object->kind == WK_OBJECT_DMA : !wk_has_role(scenario, id, WK_ROLE_SPAN);
}

void wk_draw_inspector(wk_frame *frame, wk_box box) {
    wk_canvas *canvas = &frame->canvas;
    const wk_id who = frame->lab->selected;
    wk_box header = wk_panel(frame, &box);
    if (!who) {
        wk_put_label(frame, &header, WK_BODY, WK_DIM, "Choose a row of the timeline.");
        return;
    }
    const char *name = wk_name(frame->scenario, who);
    wk_box title = wk_cut_left(
        &header, fminf(header.w * 0.4F, wk_text_width(canvas, WK_STRONG, name) + WK_GAP));
    wk_put_label(frame, &title, WK_STRONG, WK_TEXT, name);
    wk_put_label(frame, &header, WK_SMALL, WK_DIM, say_details(frame, who));
    wk_text(canvas, header, WK_RIGHT, WK_BODY, WK_TEXT, wk_say_state(frame, who));

    const bool active = runs(frame->scenario, who);
    const float share = frame->scenario->source_count ? 0.3F : 0.46F; // C has longer lines
    wk_scrolled(frame, WK_PANE_CAUSES, wk_cut_left(&box, roundf(box.w * share)),
                active ? draw_causes : draw_changes);
    wk_fill(canvas, wk_inset(wk_cut_left(&box, 1), 0, WK_GAP), 0, wk_tint(WK_RULE, 0.6F));
    if (wk_has_source(frame, who)) {
        wk_draw_source(frame, box);
    } else {
        wk_scrolled(frame, WK_PANE_SCRIPT, box, active ? draw_script : draw_figures);
    }
}
