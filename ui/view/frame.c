// The window's layout.
#include "sim/trace/text.h"
#include "ui/view/parts.h"

constexpr int TOOLBAR_HEIGHT = 48;
constexpr int STATUS_HEIGHT = 30;
constexpr int LEAST_TIMELINE = 170;
constexpr int LEAST_PANES = 130;

void wk_frame_init(wk_frame *frame, wk_measurer measurer) {
    *frame = (wk_frame){.regions = g_array_new(false, false, sizeof(wk_region))};
    wk_canvas_init(&frame->canvas, measurer);
}

void wk_frame_clear(wk_frame *frame) {
    wk_canvas_clear(&frame->canvas);
    g_array_unref(frame->regions);
}

static void draw_trace_or_graph(wk_frame *frame, wk_box box) {
    static const wk_button tabs[] = {{.label = "Trace", .control = WK_DO_SWITCH_GRAPH},
                                     {.label = "Supervisor", .control = WK_DO_SWITCH_GRAPH}};
    wk_box tools = wk_panel(frame, &box);
    if (frame->scenario->node_count) {
        tools.x -= 6;
        tools.w += 6;
        wk_put_switch(frame, &tools, WK_LEFT, tabs, WK_COUNT_OF(tabs), frame->lab->shows_graph);
    } else {
        wk_put_label(frame, &tools, WK_STRONG, WK_TEXT, "Trace");
    }
    (frame->lab->shows_graph ? wk_draw_graph : wk_draw_trace)(frame, tools, box);
}

static void draw_panes(wk_frame *frame, wk_box box) {
    const bool has_c = frame->scenario->source_count > 0;
    const float queues = roundf(box.w * (has_c ? 0.2F : 0.24F));
    wk_draw_inspector(frame, wk_cut_right(&box, roundf(box.w * (has_c ? 0.48F : 0.35F))));
    wk_cut_right(&box, WK_GAP);
    const bool crowded = frame->lab->shows_graph && wk_graph_size(frame).x > box.w - queues;
    if (!crowded) {
        wk_draw_queues(frame, wk_cut_left(&box, queues));
        wk_cut_left(&box, WK_GAP);
    }
    draw_trace_or_graph(frame, box);
}

static float timeline_height(const wk_frame *frame, float room) {
    float height = frame->lab->split * room;
    if (height <= 0) {
        const float graph =
            frame->lab->shows_graph ? wk_graph_size(frame).y + WK_HEADER_HEIGHT + 16 : 0;
        const float panes = CLAMP(graph, 0.37F * room, 0.5F * room);
        height = fminf(wk_timeline_height(frame), room - panes);
    }
    return roundf(CLAMP(height, LEAST_TIMELINE, room - LEAST_PANES));
}

static void draw_run(wk_frame *frame, wk_box box) {
    const wk_lab *lab = frame->lab;
    frame->scenario = wk_lab_scenario(lab);
    frame->recording = lab->session->recording;
    frame->state = lab->player.state;
    frame->now = wk_player_time(&lab->player);

    wk_draw_toolbar(frame, wk_cut_top(&box, TOOLBAR_HEIGHT));
    wk_draw_status(frame, wk_cut_bottom(&box, STATUS_HEIGHT));
    box = wk_inset(box, WK_GAP, 0);
    const wk_box narration = wk_cut_top(&box, wk_narration_height(frame, box.w));
    (lab->error->len ? wk_draw_error : wk_draw_narration)(frame, narration);
    wk_cut_top(&box, WK_GAP);

    const wk_box shared = box;
    wk_draw_timeline(frame, wk_cut_top(&box, timeline_height(frame, box.h)));
    const wk_box gap = wk_cut_top(&box, WK_GAP);
    const bool lit =
        wk_add_region(frame, (wk_region){.kind = WK_REGION_SPLITTER, .box = gap, .track = shared});
    if (lit) frame->tip = "Drag to share out the room, or press V";
    wk_fill(&frame->canvas, wk_around(wk_middle(gap), 44, 2), 1,
            wk_solid(lit ? WK_ACCENT : WK_RULE));
    draw_panes(frame, box);
}

void wk_frame_draw(wk_frame *frame, const wk_lab *lab, float width, float height,
                   wk_point pointer) {
    wk_canvas_begin(&frame->canvas, width, height);
    g_array_set_size(frame->regions, 0);
    const bool covered = lab->focus == WK_FOCUS_HELP || lab->focus == WK_FOCUS_PICKER;
    frame->lab = lab;
    frame->tip = nullptr;
    frame->pointer = covered ? wk_nowhere : pointer;
    wk_fill(&frame->canvas, frame->canvas.whole, 0, wk_solid(WK_BACKDROP));
    (lab->in_menu ? wk_draw_menu : draw_run)(frame, frame->canvas.whole);
    frame->pointer = pointer;
    if (lab->focus == WK_FOCUS_HELP) wk_draw_help(frame);
    if (lab->focus == WK_FOCUS_PICKER) wk_draw_picker(frame);
    if (frame->tip) wk_draw_tip(frame);
}

void wk_append_window_title(const wk_lab *lab, GString *out) {
    if (!lab->in_menu) {
        const wk_player *player = &lab->player;
        g_autofree char *file = g_filename_display_basename(lab->session->path);
        wk_put_text(out, wk_lab_scenario(lab)->title[0] ? wk_lab_scenario(lab)->title : file);
        if (lab->session->acts->len) {
            wk_put(out, " with ");
            wk_put_count(out, lab->session->acts->len, "action");
        }
        if (lab->session->source == WK_SOURCE_LIVE) wk_put(out, ", live");
        if (lab->error->len) wk_put(out, ", with an error");
        if (player->playing || lab->goal.set) {
            wk_put(out, ", playing");
        } else {
            g_string_append_printf(out, ", event %" G_GUINT64_FORMAT " at ", player->state->seen);
            wk_put_time(out, wk_player_time(player));
        }
        wk_put(out, " - ");
    }
    wk_put(out, "waken lab");
}
