// The C of the chosen task or handler, at the line where it is suspended.
#include "ui/view/parts.h"

constexpr int LINES_OF_CONTEXT = 3;

static const wk_firmware *firmware_of(const wk_frame *frame) {
    return frame->lab->session->firmware;
}

// Where it last gave up, or else where its function begins.
static uint32_t place_of(const wk_frame *frame, wk_id who) {
    const uint32_t step = frame->state->actors[who].step;
    if (step) return step;
    return firmware_of(frame) ? wk_firmware_first_step(firmware_of(frame), frame->scenario, who)
                              : 0;
}

static const GPtrArray *listing_at(const wk_frame *frame, uint32_t place) {
    return frame->lab->session->document.listings->pdata[wk_step_source(place)];
}

bool wk_has_source(const wk_frame *frame, wk_id who) {
    return wk_step_is_in_c(place_of(frame, who));
}

static void draw_line(wk_frame *frame, wk_box box, float gutter, uint32_t number,
                      const char *text) {
    wk_canvas *canvas = &frame->canvas;
    wk_text(canvas, wk_cut_left(&box, gutter), WK_RIGHT, WK_CODE, WK_FAINT,
            wk_format(canvas, "%u", number));
    wk_cut_left(&box, WK_GAP);
    wk_put_code(frame, box, g_str_has_prefix(text + strspn(text, " "), "//") ? WK_DIM : WK_TEXT,
                text);
}

static float draw_listing(wk_frame *frame, wk_box box, float *focus) {
    const wk_actor *actor = &frame->state->actors[frame->lab->selected];
    const uint32_t place = place_of(frame, frame->lab->selected);
    const GPtrArray *listing = listing_at(frame, place);
    const float gutter =
        10 + wk_text_width(&frame->canvas, WK_CODE, wk_format(&frame->canvas, "%u", listing->len));
    for (uint32_t number = 1; number <= listing->len; number++) {
        const wk_box line = wk_cut_top(&box, WK_STEP_HEIGHT);
        if (number == wk_step_line(place)) {
            *focus =
                wk_middle(line).y + (float)(actor->step ? 0 : LINES_OF_CONTEXT * WK_STEP_HEIGHT);
            if (actor->step) wk_mark_step(frame, line, actor);
        }
        if (wk_is_visible(&frame->canvas, line))
            draw_line(frame, line, gutter, number, listing->pdata[number - 1]);
    }
    return (float)listing->len * WK_STEP_HEIGHT;
}

// The heading stays while the lines scroll.
void wk_draw_source(wk_frame *frame, wk_box box) {
    wk_canvas *canvas = &frame->canvas;
    const wk_id who = frame->lab->selected;
    const uint32_t place = place_of(frame, who);
    g_autoptr(GString) path = g_string_new(nullptr);
    wk_step_append_path(frame->scenario, place, path);
    wk_box heading = wk_inset(wk_cut_top(&box, WK_CONTROL_HEIGHT), WK_PADDING, 0);
    const uint32_t *sizes = wk_session_frame_sizes(frame->lab->session);
    if (sizes && wk_task_of(frame->scenario, who)) {
        const uint32_t size = sizes[wk_index(frame->scenario, who)];
        wk_cut_right(&heading, WK_GAP + wk_text(canvas, heading, WK_RIGHT, WK_SMALL, WK_DIM,
                                                wk_format(canvas, "frame: %u bytes", size)));
    }
    wk_put_label(frame, &heading, WK_LABEL, WK_DIM, path->str);
    if (listing_at(frame, place)->len) {
        wk_scrolled(frame, WK_PANE_SCRIPT, box, draw_listing);
    } else {
        wk_paragraph(canvas, wk_inset(box, WK_PADDING, 0), WK_SMALL, WK_DIM,
                     "To see its source, name the C file after the trace.");
    }
}
