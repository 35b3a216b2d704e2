#include "ui/view/widgets.h"

#include "ui/view/wording.h"

constexpr int RADIUS = 6;
constexpr int THUMB_WIDTH = 5;
constexpr int LEAST_THUMB = 28;

bool wk_is_pointed_at(const wk_frame *frame, wk_box box) {
    return wk_holds(wk_overlap(box, frame->canvas.clip), frame->pointer);
}

bool wk_add_region(wk_frame *frame, wk_region region) {
    region.box = wk_overlap(region.box, frame->canvas.clip);
    if (!wk_is_empty(region.box)) g_array_append_val(frame->regions, region);
    return wk_holds(region.box, frame->pointer);
}

bool wk_clickable(wk_frame *frame, wk_box box, wk_control control, uint64_t argument) {
    const wk_region region = {WK_REGION_BUTTON, box, .control = control, .argument = argument};
    if (!wk_add_region(frame, region)) return false;
    wk_fill(&frame->canvas, box, RADIUS, wk_tint(WK_TEXT, 0.08F));
    const wk_control_info *info = &wk_controls[control];
    if (info->help) {
        frame->tip =
            wk_format(&frame->canvas, "%s  (%s)", info->help, wk_say_key(frame, info->key));
    }
    return true;
}

static const struct {
    wk_ink face;
    wk_colour text;
} looks[] = {
    [WK_LOOK_QUIET] = {{WK_RAISED, 0}, WK_DIM},        [WK_LOOK_PLAIN] = {{WK_RAISED, 1}, WK_TEXT},
    [WK_LOOK_ON] = {{WK_ACCENT, 0.2F}, WK_ACCENT},     [WK_LOOK_MAIN] = {{WK_ACCENT, 1}, WK_PANEL},
    [WK_LOOK_ALARM] = {{WK_ALARMS, 0.16F}, WK_ALARMS},
};

static float button_width(const wk_frame *frame, const wk_button *button) {
    return fminf(ceilf(wk_text_width(&frame->canvas, WK_STRONG, button->label)), 130) + 20;
}

static void draw_button(wk_frame *frame, wk_box box, wk_button button) {
    if (button.look != WK_LOOK_QUIET) wk_fill(&frame->canvas, box, RADIUS, looks[button.look].face);
    if (button.control) wk_clickable(frame, box, button.control, button.argument);
    wk_text(&frame->canvas, wk_inset(box, 10, 0), WK_CENTRE, WK_STRONG, looks[button.look].text,
            button.label);
}

static wk_box cut_control(wk_box *bar, wk_align side, float width) {
    wk_box (*const cut)(wk_box *, float) = side == WK_LEFT ? wk_cut_left : wk_cut_right;
    const wk_box box = cut(bar, width);
    cut(bar, 6);
    return wk_around(wk_middle(box), width, fminf(WK_CONTROL_HEIGHT, box.h));
}

wk_box wk_put_button(wk_frame *frame, wk_box *bar, wk_align side, wk_button button) {
    const wk_box box = cut_control(bar, side, button_width(frame, &button));
    draw_button(frame, box, button);
    return box;
}

void wk_put_switch(wk_frame *frame, wk_box *bar, wk_align side, const wk_button *buttons,
                   uint32_t count, uint32_t on) {
    float width = 0;
    for (uint32_t i = 0; i < count; i++) width += button_width(frame, &buttons[i]);
    wk_box box = cut_control(bar, side, width);
    wk_fill(&frame->canvas, box, RADIUS, wk_solid(WK_RAISED));
    for (uint32_t i = 0; i < count; i++) {
        const wk_button current = {buttons[i].label, WK_DO_NOTHING, WK_LOOK_ON, 0};
        draw_button(frame, wk_cut_left(&box, button_width(frame, &buttons[i])),
                    i == on ? current : buttons[i]);
    }
}

static void draw_chevron(wk_canvas *canvas, wk_point at, float facing, wk_ink ink) {
    const wk_point tip = {at.x + 2.5F * facing, at.y};
    wk_stroke(canvas, (wk_point){at.x - 2.5F * facing, at.y - 5}, tip, 1.8F, ink);
    wk_stroke(canvas, (wk_point){at.x - 2.5F * facing, at.y + 5}, tip, 1.8F, ink);
}

static void draw_icon(wk_canvas *canvas, wk_point at, wk_icon icon, float facing, wk_ink ink) {
    switch (icon) {
    case WK_ICON_MENU:
        for (int i = -1; i <= 1; i++) {
            wk_fill(canvas, wk_around((wk_point){at.x, at.y + 5 * (float)i}, 16, 2), 1, ink);
        }
        break;
    case WK_ICON_PLAY:
        wk_arrowhead(canvas, (wk_point){at.x + 7, at.y}, (wk_point){-12, 0}, ink);
        break;
    case WK_ICON_PAUSE:
        wk_fill(canvas, (wk_box){at.x - 5, at.y - 6, 4, 12}, 1, ink);
        wk_fill(canvas, (wk_box){at.x + 1, at.y - 6, 4, 12}, 1, ink);
        break;
    case WK_ICON_STEP: draw_chevron(canvas, at, facing, ink); break;
    case WK_ICON_SKIP:
        draw_chevron(canvas, (wk_point){at.x - 3, at.y}, facing, ink);
        draw_chevron(canvas, (wk_point){at.x + 3, at.y}, facing, ink);
        break;
    case WK_ICON_END:
        draw_chevron(canvas, (wk_point){at.x - 3 * facing, at.y}, facing, ink);
        wk_fill(canvas, wk_around((wk_point){at.x + 4 * facing, at.y}, 2, 12), 1, ink);
        break;
    case WK_ICON_PLUS:
    case WK_ICON_MINUS:
        wk_fill(canvas, wk_around(at, 10, 2), 0, ink);
        if (icon == WK_ICON_PLUS) wk_fill(canvas, wk_around(at, 2, 10), 0, ink);
        break;
    case WK_ICON_THEME: {
        wk_outline(canvas, wk_around(at, 14, 14), 7, 1.5F, ink);
        const wk_box clip = wk_clip_to(canvas, (wk_box){at.x, at.y - 7, 7, 14});
        wk_dot(canvas, at, 7, ink);
        canvas->clip = clip;
        break;
    }
    }
}

void wk_icon_button(wk_frame *frame, wk_box box, wk_icon icon, float facing, wk_control control) {
    const bool main = control == WK_DO_PLAY;
    box = wk_around(wk_middle(box), box.w, main ? 30 : WK_CONTROL_HEIGHT);
    if (main) wk_fill(&frame->canvas, box, 15, wk_solid(WK_ACCENT));
    const bool lit = wk_clickable(frame, box, control, 0);
    const wk_colour colour = lit ? WK_TEXT : WK_DIM;
    draw_icon(&frame->canvas, wk_middle(box), icon, facing, wk_solid(main ? WK_PANEL : colour));
}

void wk_put_label(wk_frame *frame, wk_box *bar, wk_font font, wk_colour colour, const char *text) {
    wk_cut_left(bar, ceilf(wk_text(&frame->canvas, *bar, WK_LEFT, font, colour, text)) + WK_GAP);
}

wk_box wk_panel(wk_frame *frame, wk_box *box) {
    wk_fill(&frame->canvas, *box, WK_GAP, wk_solid(WK_PANEL));
    const wk_box header = wk_cut_top(box, WK_HEADER_HEIGHT);
    wk_fill(&frame->canvas, wk_cut_top(box, 1), 0, wk_tint(WK_RULE, 0.6F));
    wk_cut_bottom(box, 4);
    return wk_inset(header, WK_PADDING, 0);
}

void wk_field_of_text(wk_frame *frame, wk_box box, const char *text, const char *hint,
                      bool focused) {
    wk_canvas *canvas = &frame->canvas;
    wk_fill(canvas, box, RADIUS, wk_tint(WK_BACKDROP, 0.6F));
    wk_outline(canvas, box, RADIUS, 1, wk_solid(focused ? WK_ACCENT : WK_RULE));
    const wk_box inside = wk_inset(box, 9, 0);
    while (*text && wk_text_width(canvas, WK_BODY, text) > inside.w) text = g_utf8_next_char(text);
    const float width = wk_text(canvas, inside, WK_LEFT, WK_BODY, WK_TEXT, text);
    if (!*text) wk_text(canvas, wk_inset(inside, 3, 0), WK_LEFT, WK_BODY, WK_FAINT, hint);
    const wk_point caret = {inside.x + width + 1, wk_middle(box).y};
    if (focused) wk_fill(canvas, wk_around(caret, 1, 16), 0, wk_solid(WK_ACCENT));
}

wk_colour wk_phase_colour(wk_phase phase) {
    switch (phase) {
    case WK_PHASE_RUNNING: return WK_POLLS;
    case WK_PHASE_HANDLING: return WK_HANDLES;
    case WK_PHASE_CRITICAL: return WK_GUARDS;
    case WK_PHASE_QUEUED: return WK_QUEUES;
    case WK_PHASE_PREEMPTED: return WK_PREEMPTS;
    case WK_PHASE_LEVEL:
    case WK_PHASE_HELD:
    case WK_PHASE_MARKED: return WK_DATA;
    default: return WK_FAINT;
    }
}

void wk_draw_phase(wk_frame *frame, wk_box box, wk_phase phase, float opacity) {
    wk_canvas *canvas = &frame->canvas;
    const wk_ink ink = wk_tint(wk_phase_colour(phase), opacity);
    const wk_point middle = wk_middle(box);
    const float radius = box.w > 8 ? 3 : 0;
    switch (phase) {
    case WK_PHASE_NONE: break;
    case WK_PHASE_EXITED: wk_fill(canvas, (wk_box){box.x, box.y + 2, 2, box.h - 4}, 0, ink); break;
    case WK_PHASE_ASLEEP: wk_fill(canvas, wk_around(middle, box.w, 1), 0, wk_solid(WK_RULE)); break;
    case WK_PHASE_WAITING: wk_fill(canvas, wk_around(middle, box.w, 1), 0, ink); break;
    case WK_PHASE_QUEUED:
    case WK_PHASE_AWAKE: wk_fill(canvas, wk_around(middle, box.w, 6), 0, ink); break;
    case WK_PHASE_PREEMPTED:
        wk_hatch(canvas, wk_inset(box, 0, 1), wk_tint(ink.colour, 0.6F));
        wk_outline(canvas, box, radius, 1, ink);
        break;
    case WK_PHASE_HANDLING: wk_fill(canvas, box, box.w > box.h ? box.h / 2 : radius, ink); break;
    case WK_PHASE_CRITICAL: wk_fill(canvas, wk_inset(box, 0, -2), 0, ink); break;
    default: wk_fill(canvas, box, radius, ink); break;
    }
}

double wk_scroll_pane(wk_frame *frame, wk_pane pane, wk_box box, double length, double focus) {
    const bool across = pane == WK_PANE_GRAPH_ACROSS;
    const float room = across ? box.w : box.h;
    const double most = length - room;
    if (most <= 0.5) return 0;
    const wk_scroll *scroll = &frame->lab->scrolls[pane];
    const double unasked = focus < room - 24 && pane != WK_PANE_TRACE ? 0 : focus - room / 2;
    const double offset = round(CLAMP(scroll->by_user ? scroll->offset : unasked, 0, most));
    wk_add_region(frame,
                  (wk_region){WK_REGION_PANE, box, .pane = pane, .offset = offset, .most = most});

    const float size = fmaxf(LEAST_THUMB, room * room / (float)length - 8);
    const float travel = room - size - 8;
    const float start = 4 + travel * (float)(offset / most);
    const wk_box thumb = across ? (wk_box){box.x + start, wk_bottom(box) - 7, size, THUMB_WIDTH}
                                : (wk_box){wk_right(box) - 8, box.y + start, THUMB_WIDTH, size};
    const wk_box track = {0, 0, travel, travel};
    const bool lit =
        wk_add_region(frame, (wk_region){WK_REGION_THUMB, wk_inset(thumb, -3, -3), track,
                                         .pane = pane, .offset = offset, .most = most});
    wk_fill(&frame->canvas, thumb, 3, wk_tint(WK_FAINT, lit ? 1 : 0.6F));
    return offset;
}

void wk_scrolled(wk_frame *frame, wk_pane pane, wk_box box, wk_content *content) {
    wk_canvas *canvas = &frame->canvas;
    wk_box inside = wk_inset(box, WK_PADDING, 6);
    float focus = inside.y;
    const wk_box clip = wk_clip_to(canvas, (wk_box){});
    const float height = content(frame, inside, &focus);
    canvas->clip = wk_overlap(clip, box);
    inside.y -= (float)wk_scroll_pane(frame, pane, box, height + 12, focus - box.y);
    content(frame, inside, &focus);
    canvas->clip = clip;
}
