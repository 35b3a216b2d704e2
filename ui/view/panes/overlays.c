// What lies over the window: the list of controls, the picker, and a tip by the pointer.
#include <string.h>

#include "ui/view/parts.h"

constexpr int HELP_LINE = 24;
constexpr int KEY_WIDTH = 96;
constexpr int CHOICE_HEIGHT = 28;
constexpr int CHOICES_SHOWN = 12;
constexpr int WIDEST_TIP = 380;

static void draw_sheet(wk_canvas *canvas, wk_box box, wk_colour colour) {
    wk_fill(canvas, (wk_box){box.x - 2, box.y, box.w + 4, box.h + 4}, 10,
            wk_tint(WK_SHADOW, 0.25F));
    wk_fill(canvas, box, WK_GAP, wk_solid(colour));
    wk_outline(canvas, box, WK_GAP, 1, wk_solid(WK_RULE));
}

// A click outside closes it.
static void draw_dialog(wk_frame *frame, wk_box box) {
    wk_fill(&frame->canvas, frame->canvas.whole, 0, wk_tint(WK_SHADOW, 0.5F));
    g_array_set_size(frame->regions, 0);
    wk_add_region(frame, (wk_region){.box = frame->canvas.whole, .control = WK_DO_BACK});
    wk_add_region(frame, (wk_region){.box = box});
    draw_sheet(&frame->canvas, box, WK_PANEL);
}

static void put_help_line(wk_frame *frame, wk_box *column, const char *key, const char *help) {
    wk_canvas *canvas = &frame->canvas;
    wk_box line = wk_cut_top(column, HELP_LINE);
    wk_box keys = wk_inset(wk_cut_left(&line, KEY_WIDTH), 0, 2);
    keys.w = fmaxf(22, wk_text_width(canvas, WK_LABEL, key) + 14);
    wk_fill(canvas, keys, 4, wk_solid(WK_RAISED));
    wk_text(canvas, keys, WK_CENTRE, WK_LABEL, WK_TEXT, key);
    wk_text(canvas, line, WK_LEFT, WK_BODY, WK_TEXT, help);
}

static void put_help_heading(wk_frame *frame, wk_box *column, const char *heading) {
    wk_cut_top(column, 10);
    wk_text(&frame->canvas, wk_cut_top(column, HELP_LINE), WK_LEFT, WK_LABEL, WK_ACCENT, heading);
}

static void put_controls(wk_frame *frame, wk_box *column, const char *heading, wk_control first,
                         wk_control last) {
    put_help_heading(frame, column, heading);
    for (wk_control control = first; control <= last; control++) {
        put_help_line(frame, column, wk_say_key(frame, wk_controls[control].key),
                      wk_controls[control].help);
    }
}

void wk_draw_help(wk_frame *frame) {
    static const char *const mouse[][2] = {
        {"Click", "Go to an event, or choose a task"},
        {"Drag", "Measure, in the lanes"},
        {"Drag", "Scrub, on the ruler or overview"},
        {"Wheel", "Zoom the lanes, or scroll a list"},
        {"Shift+Wheel", "Pan"},
        {"Right drag", "Pan"},
        {"Right click", "Act on a task, node or object"},
    };
    wk_box box = wk_around(wk_middle(frame->canvas.whole), 1160, 624);
    draw_dialog(frame, box);
    box = wk_inset(box, 28, 18);
    wk_box title = wk_cut_top(&box, 30);
    wk_put_button(frame, &title, WK_RIGHT, (wk_button){"Close", WK_DO_BACK, WK_LOOK_PLAIN, 0});
    wk_put_label(frame, &title, WK_HEADING, WK_TEXT, "Controls");
    const float width = floorf(box.w / 3);
    wk_box column = wk_cut_left(&box, width);
    put_controls(frame, &column, "TIME", WK_DO_PLAY, WK_DO_SLOWER);
    column = wk_cut_left(&box, width);
    put_controls(frame, &column, "VIEWS", WK_DO_ZOOM_IN, WK_DO_ABOUT);
    put_controls(frame, &box, "THE RUN", WK_DO_PICK_ACTION, WK_DO_RERUN);
    put_controls(frame, &box, "THE WINDOW", WK_DO_MENU, WK_DO_QUIT);
    put_help_heading(frame, &box, "THE MOUSE");
    for (size_t i = 0; i < WK_COUNT_OF(mouse); i++)
        put_help_line(frame, &box, mouse[i][0], mouse[i][1]);
}

static void draw_choices(wk_frame *frame, wk_box box) {
    wk_canvas *canvas = &frame->canvas;
    const wk_picker *picker = &frame->lab->picker;
    if (!picker->choices->len) wk_text(canvas, box, WK_CENTRE, WK_BODY, WK_DIM, "Nothing matches.");
    const double offset =
        wk_scroll_pane(frame, WK_PANE_PICKER, box, (double)picker->choices->len * CHOICE_HEIGHT,
                       (double)picker->chosen * CHOICE_HEIGHT);
    const uint32_t first = (uint32_t)round(offset / CHOICE_HEIGHT);
    box = wk_inset(box, WK_PADDING, 0);
    for (uint32_t i = first; i < MIN(picker->choices->len, first + CHOICES_SHOWN); i++) {
        wk_box line = wk_cut_top(&box, CHOICE_HEIGHT);
        if (i == picker->chosen) wk_fill(canvas, line, 6, wk_tint(WK_ACCENT, 0.2F));
        wk_clickable(frame, line, WK_DO_CHOOSE, i);
        line = wk_inset(line, 10, 0);
        wk_put_label(frame, &line, i == picker->chosen ? WK_STRONG : WK_BODY, WK_TEXT,
                     wk_picker_choice(picker, i)->label);
        wk_text(canvas, line, WK_RIGHT, WK_SMALL, WK_DIM, wk_picker_choice(picker, i)->hint);
    }
}

void wk_draw_picker(wk_frame *frame) {
    const wk_picker *picker = &frame->lab->picker;
    const float list = CHOICE_HEIGHT * (float)CLAMP(picker->choices->len, 1, CHOICES_SHOWN);
    wk_box box = {roundf(frame->canvas.whole.w / 2) - 260, 110, 520, list + 96};
    draw_dialog(frame, box);
    const bool live = frame->lab->session->source == WK_SOURCE_LIVE;
    const char *act = live ? "Act on the live run"
                           : wk_format(&frame->canvas, "Act at %s, and run on from there",
                                       wk_say_time(frame, frame->now));
    wk_text(&frame->canvas, wk_inset(wk_cut_top(&box, 44), WK_PADDING + 2, 0), WK_LEFT, WK_HEADING,
            WK_TEXT, picker->pick == WK_PICK_ACTION ? act : "Show one kind of event");
    wk_field_of_text(frame, wk_inset(wk_cut_top(&box, 32), WK_PADDING, 0), picker->query->str,
                     "Type to narrow the list, then press Enter", true);
    draw_choices(frame, wk_inset(box, 0, 10));
}

// Of several lines, the first is a heading.
void wk_draw_tip(wk_frame *frame) {
    wk_canvas *canvas = &frame->canvas;
    const size_t first = strcspn(frame->tip, "\n");
    const char *rest = frame->tip + first + (frame->tip[first] != '\0');
    const char *lead = wk_format(canvas, "%.*s", (int)first, frame->tip);
    const wk_font font = *rest ? WK_STRONG : WK_BODY;
    float width = wk_text_width(canvas, font, lead);
    g_auto(GStrv) lines = g_strsplit(rest, "\n", -1);
    for (char **line = lines; *line; line++)
        width = fmaxf(width, wk_text_width(canvas, WK_BODY, *line));
    width = fminf(ceilf(width) + 1, WIDEST_TIP);
    const float lead_height = wk_paragraph_height(canvas, width, font, lead);
    const float height = lead_height + wk_paragraph_height(canvas, width, WK_BODY, rest);

    wk_box box = {frame->pointer.x + 12, frame->pointer.y + 20, width + 20, height + 14};
    box.x = fminf(box.x, canvas->whole.w - box.w - WK_GAP);
    if (wk_bottom(box) > canvas->whole.h - WK_GAP) box.y = frame->pointer.y - box.h - 10;
    draw_sheet(canvas, box, WK_RAISED);
    box = wk_inset(box, 10, 7);
    wk_paragraph(canvas, wk_cut_top(&box, lead_height), font, WK_TEXT, lead);
    wk_paragraph(canvas, box, WK_BODY, WK_DIM, rest);
}
