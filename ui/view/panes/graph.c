// The supervisor's graph: each node with its state, its executor and the gate that it waits at.
#include "ui/view/parts.h"

constexpr int NODE_HEIGHT = 36;
constexpr int LEAST_PITCH = 39;
constexpr int MOST_PITCH = 56;
constexpr int LEAST_COLUMN = 140;
constexpr int MOST_COLUMN = 230;
constexpr int EDGE_ROOM = 26;
constexpr int CURVE_PIECES = 10;

typedef struct {
    wk_frame *frame;
    wk_point origin;
    float column, pitch;
} sheet;

typedef struct {
    wk_colour colour;
    const char *text;
} condition;

static const char *say_gate(wk_frame *frame, wk_obstacle gate) {
    const char *culprit = wk_name(frame->scenario, gate.culprit);
    switch (gate.kind) {
    case WK_FAULT_EXECUTOR_SLOT_EMPTY: return "gate: its executor";
    case WK_FAULT_RESOURCE_MISSING: return wk_format(&frame->canvas, "gate: %s", culprit);
    case WK_FAULT_READY_DEP_TIMEOUT: return wk_format(&frame->canvas, "gate: %s ready", culprit);
    default: return "gate: its last run";
    }
}

static condition condition_of(wk_frame *frame, const wk_node_view *node) {
    static const char *const states[] = {WK_NODE_STATES(WK_WORD_TEXT)};
    static const char *const faults[] = {WK_FAULT_KINDS(WK_WORD_TEXT)};
    if (node->fault.set) {
        return (condition){WK_ALARMS, g_strdelimit(g_string_chunk_insert(frame->canvas.strings,
                                                                         faults[node->fault.kind]),
                                                   "_", ' ')};
    }
    if (node->gate.set) return (condition){WK_QUEUES, say_gate(frame, node->gate)};
    if (node->stale) return (condition){WK_ALARMS, "stale"};
    if (node->injected == WK_INJECT_STALL) return (condition){WK_ALARMS, "stalled"};
    if (node->injected == WK_INJECT_WEDGE) return (condition){WK_ALARMS, "wedged"};
    switch (node->state) {
    case WK_NODE_RUNNING:
        if (node->detached) return (condition){WK_POLLS, "detached"};
        if (node->busy) return (condition){node->ready ? WK_HANDLES : WK_POLLS, "busy"};
        return node->ready ? (condition){WK_HANDLES, "ready"} : (condition){WK_POLLS, "running"};
    case WK_NODE_STOPPING: return (condition){WK_PREEMPTS, states[node->state]};
    case WK_NODE_EXITED: return (condition){WK_ALARMS, states[node->state]};
    default: break;
    }
    const wk_colour colour = node->state == WK_NODE_PARKED ? WK_DATA : WK_FAINT;
    if (node->disabled || node->held)
        return (condition){colour, node->disabled ? "disabled" : "held"};
    return (condition){colour, states[node->state]};
}

static wk_box spot_box(const sheet *on, uint32_t index) {
    const wk_spot *spot = wk_diagram_spot(&on->frame->lab->diagram, index);
    return (wk_box){roundf(on->origin.x + (float)spot->column * on->column),
                    roundf(on->origin.y + spot->y * on->pitch) - NODE_HEIGHT / 2.0F,
                    on->column - EDGE_ROOM, NODE_HEIGHT};
}

static wk_id node_id(const wk_scenario *scenario, uint32_t node) {
    return scenario->tasks[scenario->nodes[node].task].id;
}

static void draw_curve(wk_canvas *canvas, wk_point from, wk_point to, float thickness, wk_ink ink) {
    const wk_box bounds = {from.x, fminf(from.y, to.y) - 2, to.x - from.x,
                           fabsf(to.y - from.y) + 4};
    if (!wk_is_visible(canvas, bounds)) return;
    wk_point at = from;
    for (int i = 1; i <= CURVE_PIECES; i++) {
        const float t = (float)i / CURVE_PIECES;
        const float eased = t * t * (3 - 2 * t);
        const wk_point next = {from.x + (to.x - from.x) * (2 * t - eased),
                               from.y + (to.y - from.y) * eased};
        wk_stroke(canvas, at, next, thickness, ink);
        at = next;
    }
}

// An edge ends in an arrow for "started", a dot for "ready", and a square for "ready bound".
static void draw_edge_end(wk_canvas *canvas, wk_point end, wk_need need, wk_ink ink) {
    const wk_point before = {end.x - 4, end.y};
    if (need == WK_NEED_STARTED) wk_arrowhead(canvas, end, (wk_point){-6, 0}, ink);
    if (need == WK_NEED_READY) wk_dot(canvas, before, 3.5F, ink);
    if (need == WK_NEED_BOUND) wk_fill(canvas, wk_around(before, 8, 8), 0, ink);
}

static void draw_edge(const sheet *on, const wk_edge *edge) {
    wk_frame *frame = on->frame;
    const uint32_t source = wk_diagram_spot(&frame->lab->diagram, edge->from)->node;
    const bool to_node = edge->to < frame->scenario->node_count;
    const wk_obstacle *gate = to_node ? &frame->state->nodes[edge->to].gate : nullptr;
    const uint32_t selected = wk_node_index_of(frame->scenario, frame->lab->selected);
    wk_ink ink =
        wk_solid(source == selected || (to_node && edge->to == selected) ? WK_DIM : WK_FAINT);
    if (gate && gate->set && gate->culprit == node_id(frame->scenario, source))
        ink = wk_solid(WK_QUEUES);

    const wk_box from = spot_box(on, edge->from);
    const wk_box to = spot_box(on, edge->to);
    // Each kind of edge meets a node at a height of its own, so that their ends stay apart.
    static const float shifts[] = {[WK_NEED_READY] = -9, [WK_NEED_BOUND] = 9};
    const wk_point end = {to.x, wk_middle(to).y + shifts[edge->need]};
    draw_curve(&frame->canvas, (wk_point){wk_right(from), wk_middle(from).y},
               (wk_point){end.x - (to_node ? 5.0F : 0), end.y}, 1.2F, ink);
    if (to_node) {
        draw_edge_end(&frame->canvas, end, edge->need, ink);
    } else {
        wk_stroke(&frame->canvas, end, (wk_point){wk_right(to), end.y}, 1.2F, ink);
    }
}

static void draw_node(const sheet *on, uint32_t index) {
    wk_frame *frame = on->frame;
    wk_canvas *canvas = &frame->canvas;
    wk_box box = spot_box(on, index);
    if (!wk_is_visible(canvas, box)) return;
    const wk_scenario *scenario = frame->scenario;
    const wk_task_decl *task = &scenario->tasks[scenario->nodes[index].task];
    const wk_node_view *node = &frame->state->nodes[index];
    const condition now = condition_of(frame, node);
    const char *name = wk_name(scenario, task->id);
    const char *executor = wk_name(scenario, scenario->executors[task->executor].id);
    const bool down = now.colour == WK_FAINT;
    wk_fill(canvas, box, 6, wk_solid(WK_PANEL));
    wk_fill(canvas, box, 6, wk_tint(now.colour, down ? 0.06F : 0.16F));
    wk_outline(canvas, box, 6, 1, wk_tint(now.colour, down ? 0.6F : 1));
    if (task->id == frame->lab->selected) wk_outline(canvas, box, 6, 2, wk_solid(WK_TEXT));
    if (wk_clickable(frame, box, WK_DO_SELECT, task->id)) {
        frame->tip = wk_format(canvas, "%s: %s\nOn executor %s. %s\nRight-click to act on it.",
                               name, now.text, executor, wk_name(scenario, node->status));
    }
    box = wk_inset(box, 8, 3);
    wk_box top = wk_cut_top(&box, 16);
    wk_put_label(frame, &top, WK_STRONG, down ? WK_DIM : WK_TEXT, name);
    wk_put_label(frame, &box, WK_SMALL, down ? WK_DIM : now.colour, now.text);
    const bool below = box.w >= fminf(top.w, wk_text_width(canvas, WK_SMALL, executor));
    wk_text(canvas, below ? box : top, WK_RIGHT, WK_SMALL, WK_DIM, executor);
}

static void draw_key(wk_frame *frame, wk_box bar) {
    static const char *const needs[] = {"started", "ready", "bound"};
    for (int need = WK_NEED_BOUND; need >= WK_NEED_STARTED; need--) {
        wk_cut_right(&bar,
                     wk_text(&frame->canvas, bar, WK_RIGHT, WK_SMALL, WK_DIM, needs[need]) + 5);
        const wk_point end = {wk_right(bar), wk_middle(bar).y};
        wk_stroke(&frame->canvas, (wk_point){end.x - 18, end.y}, (wk_point){end.x - 4, end.y}, 1.2F,
                  wk_solid(WK_FAINT));
        draw_edge_end(&frame->canvas, end, (wk_need)need, wk_solid(WK_FAINT));
        wk_cut_right(&bar, 30);
    }
}

wk_point wk_graph_size(const wk_frame *frame) {
    const wk_diagram *diagram = &frame->lab->diagram;
    return (wk_point){(float)diagram->columns * (LEAST_COLUMN + 10),
                      diagram->rows * LEAST_PITCH + WK_GAP};
}

void wk_draw_graph(wk_frame *frame, wk_box tools, wk_box box) {
    const wk_diagram *diagram = &frame->lab->diagram;
    if (diagram->edges->len) draw_key(frame, tools);
    sheet on = {frame,
                {0, 0},
                floorf((box.w - 2 * WK_PADDING + EDGE_ROOM) / (float)diagram->columns),
                (box.h - WK_GAP) / diagram->rows};
    on.column = CLAMP(on.column, LEAST_COLUMN, MOST_COLUMN);
    on.pitch = CLAMP(on.pitch, LEAST_PITCH, MOST_PITCH);
    const wk_point size = {on.column * (float)diagram->columns - EDGE_ROOM + 2 * WK_PADDING,
                           on.pitch * diagram->rows + WK_GAP};
    const uint32_t selected = wk_node_index_of(frame->scenario, frame->lab->selected);
    const bool led = selected != WK_NO_INDEX && !frame->lab->selection_follows;
    const wk_box focus = led ? spot_box(&on, selected) : (wk_box){};

    const wk_box clip = wk_clip_to(&frame->canvas, box);
    const double across = wk_scroll_pane(frame, WK_PANE_GRAPH_ACROSS, box, size.x, wk_right(focus));
    const double down = wk_scroll_pane(frame, WK_PANE_GRAPH, box, size.y, wk_middle(focus).y);
    on.origin = (wk_point){box.x + fmaxf(0, box.w - size.x) / 2 + WK_PADDING - (float)across,
                           box.y + (fmaxf(0, box.h - size.y) + WK_GAP) / 2 - (float)down};
    for (guint i = 0; i < diagram->edges->len; i++)
        draw_edge(&on, &g_array_index(diagram->edges, wk_edge, i));
    for (uint32_t node = 0; node < frame->scenario->node_count; node++) draw_node(&on, node);
    frame->canvas.clip = clip;
}
