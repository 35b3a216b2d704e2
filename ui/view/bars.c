// The toolbar along the top, and the status line along the bottom.
#include <string.h>
#include <unistd.h>

#include "ui/view/parts.h"

constexpr int ICON_WIDTH = 30;
constexpr int PACE_WIDTH = 74;
constexpr int CLOCK_WIDTH = 190;

static const char *say_pace(wk_frame *frame) {
    const wk_player *player = &frame->lab->player;
    const double pace = wk_player_pace(player);
    if (player->following) return "real time";
    if (player->view.axis == WK_AXIS_TRUE) {
        return wk_format(&frame->canvas, "%s/s", wk_say_roughly(frame, (wk_time)llround(pace)));
    }
    if (pace < 1) return wk_format(&frame->canvas, "0.%d×", (int)lround(10 * pace));
    return wk_format(&frame->canvas, "%s×", wk_say_number(frame, (uint64_t)llround(pace)));
}

static void draw_transport(wk_frame *frame, wk_box bar) {
    static const struct {
        wk_icon icon;
        wk_control back, forward;
    } pairs[] = {{WK_ICON_END, WK_DO_START, WK_DO_END},
                 {WK_ICON_SKIP, WK_DO_PREVIOUS_POLL, WK_DO_NEXT_POLL},
                 {WK_ICON_STEP, WK_DO_PREVIOUS_EVENT, WK_DO_NEXT_EVENT}};
    for (size_t i = 0; i < WK_COUNT_OF(pairs); i++) {
        wk_icon_button(frame, wk_cut_left(&bar, ICON_WIDTH), pairs[i].icon, -1, pairs[i].back);
        wk_icon_button(frame, wk_cut_right(&bar, ICON_WIDTH), pairs[i].icon, 1, pairs[i].forward);
    }
    const bool moving = frame->lab->player.playing || frame->lab->goal.set;
    wk_icon_button(frame, wk_inset(bar, 4, 0), moving ? WK_ICON_PAUSE : WK_ICON_PLAY, 1,
                   WK_DO_PLAY);
}

static void put_sources(wk_frame *frame, wk_box *bar) {
    static const wk_button sources[] = {
        {"Virtual", WK_DO_SOURCE, WK_LOOK_QUIET, WK_SOURCE_VIRTUAL},
        {"Live", WK_DO_SOURCE, WK_LOOK_QUIET, WK_SOURCE_LIVE},
        {"Recorded", WK_DO_SOURCE, WK_LOOK_QUIET, WK_SOURCE_RECORDED},
    };
    const wk_session *session = frame->lab->session;
    wk_put_switch(frame, bar, WK_RIGHT, sources, session->document.reader ? 3 : 2, session->source);
}

// While it runs, the clock has three decimals: more would only flicker.
static wk_time steady(wk_time time) {
    const wk_time least = time >= 1'000'000'000 ? 1'000'000 : 1000;
    return time >= 1'000'000 ? time / least * least : time;
}

void wk_draw_toolbar(wk_frame *frame, wk_box box) {
    wk_canvas *canvas = &frame->canvas;
    wk_box bar = wk_inset(box, WK_GAP, 0);
    wk_icon_button(frame, wk_cut_left(&bar, 36), WK_ICON_MENU, 1, WK_DO_MENU);
    wk_cut_left(&bar, 6);
    wk_put_button(frame, &bar, WK_RIGHT, (wk_button){"?", WK_DO_HELP, WK_LOOK_PLAIN, 0});
    wk_icon_button(frame, wk_cut_right(&bar, ICON_WIDTH), WK_ICON_THEME, 1, WK_DO_SWITCH_THEME);
    wk_cut_right(&bar, 6);
    wk_put_button(frame, &bar, WK_RIGHT, (wk_button){"Act…", WK_DO_PICK_ACTION, WK_LOOK_PLAIN, 0});
    put_sources(frame, &bar);

    const char *clock =
        wk_say_clock(frame, frame->lab->player.playing ? steady(frame->now) : frame->now);
    const bool fits = wk_text_width(canvas, WK_CLOCK, clock) <= CLOCK_WIDTH - 28;
    wk_text(canvas, wk_inset(wk_cut_right(&bar, CLOCK_WIDTH), fits ? 14 : 2, 0), WK_RIGHT,
            fits ? WK_CLOCK : WK_SMALL, WK_TEXT, clock);
    wk_icon_button(frame, wk_cut_right(&bar, 26), WK_ICON_PLUS, 1, WK_DO_FASTER);
    wk_text(canvas, wk_cut_right(&bar, PACE_WIDTH), WK_CENTRE, WK_BODY, WK_TEXT, say_pace(frame));
    wk_icon_button(frame, wk_cut_right(&bar, 26), WK_ICON_MINUS, 1, WK_DO_SLOWER);
    wk_cut_right(&bar, 16);
    draw_transport(frame, wk_cut_right(&bar, 6 * ICON_WIDTH + 54));
    wk_cut_right(&bar, WK_PADDING);

    g_autofree char *file = g_filename_display_basename(frame->lab->session->path);
    const char *title = frame->scenario->title[0] ? frame->scenario->title : file;
    bar.w = fminf(bar.w, wk_text_width(canvas, WK_HEADING, title) + 13);
    if (wk_clickable(frame, wk_inset(bar, 0, 10), WK_DO_ABOUT, 0)) {
        frame->tip = wk_format(canvas, "%s\n%s", title, frame->lab->session->path);
    }
    wk_text(canvas, wk_inset(bar, 6, 0), WK_LEFT, WK_HEADING, WK_TEXT, title);
}

// What is missing from the recording, which the user must not be left to guess.
static const char *say_gaps(wk_frame *frame) {
    const wk_recording *recording = frame->recording;
    const wk_session *session = frame->lab->session;
    g_autoptr(GString) text = g_string_new("");
    if (session->damage->len) {
        // The reader's message begins with the path, which would crowd out the rest.
        const char *place = g_str_has_prefix(session->damage->str, session->path)
                                ? session->damage->str + strlen(session->path)
                                : "";
        g_string_append_printf(text, "%s%s", *place == ':' ? "Line " : "",
                               *place == ':' ? place + 1 : session->damage->str);
    }
    if (recording->first) {
        g_string_append_printf(text, "The oldest %s were dropped to bound memory%s. ",
                               wk_say_count(frame, recording->first, "event"),
                               session->source == WK_SOURCE_VIRTUAL ? "; Home runs them again"
                                                                    : "");
    }
    if (recording->lost) {
        g_string_append_printf(text, "The live run lost %s, so the figures are off. ",
                               wk_say_count(frame, recording->lost, "event"));
    }
    return wk_format(&frame->canvas, "%s", text->str);
}

static void put_note(wk_frame *frame, wk_box *bar, wk_colour colour, const char *text) {
    wk_cut_right(bar, wk_text(&frame->canvas, *bar, WK_RIGHT, WK_SMALL, colour, text) + 16);
}

static void put_progress(wk_frame *frame, wk_box *bar) {
    wk_canvas *canvas = &frame->canvas;
    const wk_session *session = frame->lab->session;
    const wk_recording *recording = frame->recording;
    if (wk_session_is_running(session) && session->source == WK_SOURCE_LIVE) {
        put_note(frame, bar, WK_HANDLES, wk_format(canvas, "Live in process %d", (int)getpid()));
    } else if (wk_session_is_running(session)) {
        put_note(frame, bar, WK_DIM,
                 wk_format(canvas, "Simulated to %s of %s", wk_say_roughly(frame, recording->now),
                           wk_say_roughly(frame, session->document.duration)));
    } else if (session->run && frame->scenario->expectation_count) {
        const bool ok = wk_judge_ok(wk_run_judge(session->run));
        put_note(frame, bar, ok ? WK_HANDLES : WK_QUEUES,
                 ok ? "The run is as the file expects" : "The run is not as the file expects");
    }
    put_note(frame, bar, WK_DIM,
             wk_format(canvas, "Event %s of %s", wk_say_number(frame, frame->state->seen),
                       wk_say_number(frame, recording->end)));
}

void wk_draw_status(wk_frame *frame, wk_box box) {
    const wk_lab *lab = frame->lab;
    wk_box bar = wk_inset(box, WK_GAP + WK_PADDING, 4);
    put_progress(frame, &bar);
    if (lab->session->acts->len) {
        wk_put_button(frame, &bar, WK_RIGHT,
                      (wk_button){"Save as new", WK_DO_SAVE, WK_LOOK_PLAIN, 0});
        wk_put_button(frame, &bar, WK_RIGHT, (wk_button){"Undo", WK_DO_UNDO, WK_LOOK_PLAIN, 0});
        put_note(frame, &bar, WK_TEXT, wk_say_count(frame, lab->session->acts->len, "action"));
    }
    const char *gaps = say_gaps(frame);
    const char *message = wk_format(&frame->canvas, "%s %s", lab->notice->str, gaps);
    if (!lab->notice->len && !*gaps) {
        wk_text(&frame->canvas, bar, WK_LEFT, WK_SMALL, WK_DIM,
                "Space plays  ·  ← → step  ·  wheel zooms  ·  drag measures  ·  X acts  ·  ? lists "
                "all");
        return;
    }
    if (wk_is_pointed_at(frame, bar)) frame->tip = message + !lab->notice->len;
    if (lab->notice->len) wk_put_label(frame, &bar, WK_STRONG, WK_ACCENT, lab->notice->str);
    wk_put_label(frame, &bar, WK_STRONG, WK_QUEUES, gaps);
}
