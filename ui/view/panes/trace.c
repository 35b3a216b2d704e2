// The trace, line by line, with its search and filters.
#include "ui/view/parts.h"

constexpr int LINE = 21;
constexpr int CORE_WIDTH = 48;

static void draw_tools(wk_frame *frame, wk_box bar) {
    const wk_lab *lab = frame->lab;
    const wk_filter *filter = &lab->filter;
    const bool one_kind = filter->kind != WK_EVENT_KIND_COUNT;
    bar.w += 6;
    wk_put_button(frame, &bar, WK_RIGHT,
                  (wk_button){one_kind ? wk_event_names[filter->kind] : "Events", WK_DO_PICK_EVENT,
                              one_kind ? WK_LOOK_ON : WK_LOOK_PLAIN, 0});
    wk_put_button(frame, &bar, WK_RIGHT,
                  (wk_button){filter->subject ? wk_name(frame->scenario, filter->subject) : "Task",
                              WK_DO_ONLY_SELECTED, filter->subject ? WK_LOOK_ON : WK_LOOK_PLAIN,
                              0});
    const wk_box field = wk_inset(wk_cut_right(&bar, fminf(bar.w, 260)), 0, 5);
    wk_field_of_text(frame, field, filter->text->str, "Search", lab->focus == WK_FOCUS_SEARCH);
    wk_clickable(frame, field, WK_DO_SEARCH, 0);
}

static void draw_line(wk_frame *frame, wk_box box, uint64_t number, float clock_width) {
    wk_canvas *canvas = &frame->canvas;
    const wk_event *event = wk_recording_event(frame->recording, number);
    const bool current = number + 1 == frame->state->seen;
    const bool future = number >= frame->state->seen;
    const char *sentence = wk_say_event(frame, event);
    if (current) wk_fill(canvas, box, 4, wk_tint(WK_ACCENT, 0.2F));
    const bool pointed = wk_clickable(frame, box, WK_DO_GO_TO, number);
    const wk_colour aside = future ? WK_FAINT : WK_DIM;
    wk_text(canvas, wk_cut_left(&box, clock_width), WK_RIGHT, WK_CODE, aside,
            wk_say_clock(frame, event->t));
    if (frame->scenario->core_count > 1) {
        wk_text(canvas, wk_cut_left(&box, CORE_WIDTH), WK_RIGHT, WK_CODE, aside,
                event->core == WK_NO_CORE ? "" : wk_format(canvas, "core%u", event->core));
    }
    wk_dot(canvas, wk_middle(wk_cut_left(&box, 24)), 3,
           wk_tint(wk_event_colour(event), future ? 0.5F : 1));
    const wk_colour plain = future ? WK_DIM : WK_TEXT;
    const wk_font font = current ? WK_STRONG : WK_BODY;
    wk_text(canvas, box, WK_LEFT, font, wk_is_problem(event) ? WK_ALARMS : plain, sentence);
    if (pointed && wk_is_problem(event)) {
        frame->tip = wk_format(canvas, "%s\n%s", sentence, wk_say_explanation(frame, event));
    } else if (pointed && wk_text_width(canvas, font, sentence) > box.w) {
        frame->tip = sentence;
    }
}

static float widest_clock(wk_frame *frame, uint64_t first, uint64_t end) {
    float width = wk_text_width(&frame->canvas, WK_CODE, "000.000ms");
    for (uint64_t line = first; line < end; line++) {
        const uint64_t number = wk_filter_event(&frame->lab->filter, frame->recording, line);
        const char *clock = wk_say_clock(frame, wk_recording_event(frame->recording, number)->t);
        width = fmaxf(width, wk_text_width(&frame->canvas, WK_CODE, clock));
    }
    return width + 6;
}

void wk_draw_trace(wk_frame *frame, wk_box tools, wk_box box) {
    draw_tools(frame, tools);
    const wk_filter *filter = &frame->lab->filter;
    const wk_recording *recording = frame->recording;
    const uint64_t lines = wk_filter_lines_before(filter, recording, recording->end);
    if (wk_filter_is_set(filter)) {
        const bool done = wk_filter_is_done(filter, recording);
        wk_text(&frame->canvas, wk_inset(wk_cut_bottom(&box, 20), WK_PADDING, 0), WK_RIGHT,
                WK_SMALL, WK_DIM,
                wk_format(&frame->canvas, "%s%s  ·  Enter goes to the next  ·  Esc clears",
                          wk_say_count(frame, lines, "line"), done ? "" : " so far"));
    }
    // Whole lines only, so that none is cut in half while the cursor leads.
    const uint64_t fitting = (uint64_t)((box.h - 4) / LINE);
    box = wk_around(wk_middle(box), box.w, (float)fitting * LINE);
    const uint64_t passed = wk_filter_lines_before(filter, recording, frame->state->seen);
    const double focus = ((double)passed - (fitting % 2 ? 0.5 : 1)) * LINE;
    const double offset = wk_scroll_pane(frame, WK_PANE_TRACE, box, (double)lines * LINE, focus);
    const uint64_t first = (uint64_t)round(offset / LINE);
    const uint64_t end = MIN(lines, first + fitting);
    const float clock_width = widest_clock(frame, first, end);
    box = (wk_box){box.x + 6, box.y, box.w - 18, box.h};
    for (uint64_t line = first; line < end; line++) {
        draw_line(frame, wk_cut_top(&box, LINE), wk_filter_event(filter, recording, line),
                  clock_width);
    }
}
