// The current event in a sentence, and beside it the lesson's caption or a problem's explanation.
#include <string.h>

#include "ui/view/parts.h"

constexpr int LEAST_HEIGHT = 60;
constexpr int CARD_HEIGHT = 86;
constexpr int LABEL_HEIGHT = 18;
constexpr int MARGIN = 8;
constexpr int STRIPE = 4;

static const float event_share = 0.35F;
static const float tallest_share = 0.26F; // of the window: a longer text scrolls

typedef struct {
    const char *label, *text;
    wk_colour colour;
    bool fresh; // it is about the very event at the cursor
} card;

static const wk_event *current_event(const wk_frame *frame) {
    return wk_recording_event(frame->recording, frame->state->seen - 1);
}

static card caption_card(wk_frame *frame, uint64_t event) {
    const wk_scenario *scenario = frame->scenario;
    g_autoptr(GString) text = g_string_new("");
    uint32_t passed = 0;
    for (uint32_t i = 0; i < scenario->caption_count; i++) {
        const uint64_t at = frame->recording->caption_events[i];
        passed += at <= event;
        if (at == event)
            g_string_append_printf(text, "%s%s", text->len ? " " : "", scenario->captions[i].text);
    }
    return (card){wk_format(&frame->canvas, "CAPTION %u OF %u", passed, scenario->caption_count),
                  wk_format(&frame->canvas, "%s", text->str), WK_ACCENT,
                  event + 1 == frame->state->seen};
}

static card choose_card(wk_frame *frame) {
    const wk_event *event = current_event(frame);
    const uint64_t caption = wk_next_caption(frame->recording, frame->state->seen, false);
    const card about = {"ABOUT", frame->scenario->about, WK_DIM, true};
    if (frame->lab->shows_about && *about.text) return about;
    if (caption == frame->state->seen - 1) return caption_card(frame, caption);
    const bool ended_by_it = event->kind == WK_EVENT_END && event->detail == WK_END_FINDING;
    const uint64_t problem =
        wk_recording_next_mark(frame->recording, WK_LANE_PROBLEMS, frame->state->seen, false);
    if (ended_by_it && problem != WK_NO_EVENT)
        event = wk_recording_event(frame->recording, problem);
    if (wk_is_problem(event)) {
        return (card){"WHAT WENT WRONG", wk_say_explanation(frame, event), WK_ALARMS, true};
    }
    if (!frame->scenario->caption_count) return (card){.text = ""};
    // A lesson begins and ends with what it is about, and what to try.
    const bool outside = caption == WK_NO_EVENT || (event->kind == WK_EVENT_END && *about.text);
    return outside ? about : caption_card(frame, caption);
}

// From the working folder if it is inside that, since the user may want to edit the file.
static const char *say_path(wk_frame *frame) {
    const char *path = frame->lab->session->path;
    const size_t folder = strlen(frame->lab->save_folder);
    const bool inside = g_str_has_prefix(path, frame->lab->save_folder) && path[folder] == '/';
    return inside ? path + folder + 1 : path;
}

static float text_width(float width) {
    return width - roundf(width * event_share) - WK_GAP - STRIPE - 2 * WK_PADDING;
}

// Tall enough for each of the file's texts, so that the layout stays still as they come and go.
float wk_narration_height(wk_frame *frame, float width) {
    wk_canvas *canvas = &frame->canvas;
    const wk_scenario *scenario = frame->scenario;
    float text = 0;
    if (frame->lab->error->len) {
        text =
            wk_paragraph_height(canvas, width - 2 * WK_PADDING, WK_CODE, frame->lab->error->str) +
            16;
    }
    const float room = text_width(width);
    for (uint32_t i = 0; i < scenario->caption_count; i++) {
        text = fmaxf(text, wk_paragraph_height(canvas, room, WK_PROSE, scenario->captions[i].text));
    }
    text = fmaxf(text, wk_paragraph_height(canvas, room, WK_PROSE, choose_card(frame).text));
    if (text <= 0 && !wk_recording_marks(frame->recording, WK_LANE_PROBLEMS).count)
        return LEAST_HEIGHT;
    return CLAMP(text + LABEL_HEIGHT + 2 * MARGIN, CARD_HEIGHT,
                 roundf(tallest_share * canvas->whole.h));
}

static float draw_card_text(wk_frame *frame, wk_box box, float *focus) {
    const card shown = choose_card(frame);
    *focus = box.y;
    wk_box label = wk_cut_top(&box, LABEL_HEIGHT + 1);
    wk_put_label(frame, &label, WK_LABEL, shown.colour, shown.label);
    if (shown.colour == WK_ACCENT && shown.fresh && !frame->lab->player.playing) {
        wk_text(&frame->canvas, label, WK_RIGHT, WK_SMALL, WK_DIM, "Space goes on");
    } else if (shown.colour == WK_DIM) {
        if (!frame->scenario->caption_count) {
            wk_put_button(frame, &label, WK_RIGHT,
                          (wk_button){"Hide", WK_DO_ABOUT, WK_LOOK_QUIET, 0});
        }
        wk_text(&frame->canvas, label, WK_RIGHT, WK_SMALL, WK_DIM, say_path(frame));
    }
    return label.h +
           wk_paragraph(&frame->canvas, box, WK_PROSE, shown.fresh ? WK_TEXT : WK_DIM, shown.text);
}

static void draw_card_face(wk_frame *frame, wk_box *box, wk_colour colour, bool lit) {
    wk_canvas *canvas = &frame->canvas;
    wk_fill(canvas, *box, WK_GAP, wk_solid(WK_PANEL));
    if (lit) wk_fill(canvas, *box, WK_GAP, wk_tint(colour, 0.1F));
    const wk_box whole = *box;
    const wk_box clip = wk_clip_to(canvas, wk_cut_left(box, STRIPE));
    wk_fill(canvas, whole, WK_GAP, wk_solid(lit ? colour : WK_RULE));
    canvas->clip = clip;
}

static void draw_event(wk_frame *frame, wk_box box) {
    wk_canvas *canvas = &frame->canvas;
    const wk_event *event = current_event(frame);
    const char *sentence = wk_say_event(frame, event);
    const char *meaning = wk_say_meaning(frame->scenario, event);
    wk_fill(canvas, box, WK_GAP, wk_solid(WK_PANEL));
    if (wk_is_problem(event) && wk_is_pointed_at(frame, box))
        frame->tip = wk_say_explanation(frame, event);
    box = wk_inset(box, WK_PADDING + 2, MARGIN);
    const float below = wk_paragraph_height(canvas, box.w - 18, WK_BODY, meaning) + 4;
    const float wrapped = wk_paragraph_height(canvas, box.w - 18, WK_HEADING, sentence);
    const float line = wk_font_styles[WK_HEADING].line_height;
    const bool fits = wrapped + below <= box.h;
    wk_cut_top(&box, floorf((box.h - below - (fits ? wrapped : line)) / 2));
    wk_dot(canvas, (wk_point){wk_cut_left(&box, 18).x + 4, box.y + line / 2}, 4,
           wk_solid(wk_event_colour(event)));
    const wk_box headline = wk_cut_top(&box, fits ? wrapped : line);
    if (fits) {
        wk_paragraph(canvas, headline, WK_HEADING, WK_TEXT, sentence);
    } else {
        wk_text(canvas, headline, WK_LEFT, WK_HEADING, WK_TEXT, sentence);
        if (wk_is_pointed_at(frame, headline)) frame->tip = sentence;
    }
    wk_cut_top(&box, 4);
    wk_paragraph(canvas, box, WK_BODY, WK_DIM, meaning);
}

void wk_draw_narration(wk_frame *frame, wk_box box) {
    const card shown = choose_card(frame);
    if (!*shown.text) {
        draw_event(frame, box);
        return;
    }
    draw_event(frame, wk_cut_left(&box, roundf(box.w * event_share)));
    wk_cut_left(&box, WK_GAP);
    draw_card_face(frame, &box, shown.colour, shown.fresh && shown.colour != WK_DIM);
    wk_scrolled(frame, WK_PANE_NARRATION, box, draw_card_text);
}

static float draw_error_text(wk_frame *frame, wk_box box, float *focus) {
    *focus = box.y;
    wk_box bar = wk_cut_top(&box, WK_CONTROL_HEIGHT + 4);
    wk_put_button(frame, &bar, WK_RIGHT, (wk_button){"Dismiss", WK_DO_BACK, WK_LOOK_QUIET, 0});
    wk_put_label(frame, &bar, WK_STRONG, WK_ALARMS, "The file does not load.");
    if (!frame->lab->in_menu)
        wk_put_label(frame, &bar, WK_BODY, WK_DIM, "This is still the last good run.");
    return bar.h + wk_paragraph(&frame->canvas, box, WK_CODE, WK_TEXT, frame->lab->error->str);
}

void wk_draw_error(wk_frame *frame, wk_box box) {
    draw_card_face(frame, &box, WK_ALARMS, true);
    wk_scrolled(frame, WK_PANE_NARRATION, box, draw_error_text);
}
