// The menu of lessons, systems and hazards.
#include "ui/view/parts.h"

constexpr int WIDEST = 1360;
constexpr int TALLEST = 860;
constexpr int ENTRY_HEIGHT = 28;
constexpr int ABOUT_HEIGHT = 132;

static const wk_book *book_at(const wk_lab *lab, uint32_t index) {
    return &g_array_index(lab->books, wk_book, index);
}

// Returns whether the pointer is on it.
static bool draw_entry(wk_frame *frame, wk_box box, uint32_t index) {
    wk_canvas *canvas = &frame->canvas;
    const wk_book *book = book_at(frame->lab, index);
    const bool chosen = index == frame->lab->book;
    if (chosen) wk_fill(canvas, box, 6, wk_tint(WK_ACCENT, 0.2F));
    const bool pointed = wk_clickable(frame, box, WK_DO_OPEN, index);
    if (book->shelf == WK_SHELF_LESSONS) {
        wk_text(canvas, wk_cut_left(&box, 24), WK_RIGHT, WK_CODE, WK_ACCENT,
                wk_format(canvas, "%u", book->place + 1));
    }
    wk_text(canvas, wk_inset(box, 10, 0), WK_LEFT, chosen ? WK_STRONG : WK_BODY, WK_TEXT,
            book->title);
    return pointed;
}

static void draw_shelf(wk_frame *frame, wk_box box, uint32_t shelf, uint32_t *shown) {
    const wk_lab *lab = frame->lab;
    wk_box header = wk_panel(frame, &box);
    wk_put_label(frame, &header, WK_HEADING, WK_TEXT, wk_shelves[shelf].heading);
    wk_text(&frame->canvas, header, WK_RIGHT, WK_SMALL, WK_DIM, wk_shelves[shelf].summary);
    uint32_t count = 0;
    for (uint32_t i = 0; i < lab->books->len; i++) count += book_at(lab, i)->shelf == shelf;
    if (!count) {
        wk_paragraph(&frame->canvas, wk_inset(box, WK_PADDING, WK_PADDING), WK_SMALL, WK_DIM,
                     wk_format(&frame->canvas, "There are none in %s/%s.", lab->library_root,
                               wk_shelves[shelf].folder));
        return;
    }
    const float height = CLAMP(floorf((box.h - 10) / (float)count), ENTRY_HEIGHT - 4, ENTRY_HEIGHT);
    const wk_book *chosen = book_at(lab, lab->book);
    const float focus = chosen->shelf == shelf ? ((float)chosen->place + 1) * height : 0;
    const wk_box clip = wk_clip_to(&frame->canvas, box);
    const double offset =
        wk_scroll_pane(frame, WK_PANE_SHELF + shelf, box, (float)count * height + 10, focus);
    box = (wk_box){box.x + 6, box.y + 6 - (float)offset, box.w - 16, 0};
    for (uint32_t i = 0; i < lab->books->len; i++) {
        if (book_at(lab, i)->shelf == shelf && draw_entry(frame, wk_cut_top(&box, height), i))
            *shown = i;
    }
    frame->canvas.clip = clip;
}

static void draw_about(wk_frame *frame, wk_box box, const wk_book *book) {
    wk_canvas *canvas = &frame->canvas;
    wk_fill(canvas, box, WK_GAP, wk_solid(WK_PANEL));
    box = wk_inset(box, 16, 10);
    wk_text(canvas, wk_cut_top(&box, 26), WK_LEFT, WK_HEADING, WK_TEXT, book->title);
    const bool fits = wk_paragraph_height(canvas, box.w, WK_PROSE, book->about) <= box.h;
    const wk_box clip = wk_clip_to(canvas, box);
    wk_paragraph(canvas, box, fits ? WK_PROSE : WK_SMALL, WK_DIM, book->about);
    canvas->clip = clip;
}

// A task's life in small: waiting, queued, running, and waiting again.
static void draw_emblem(wk_frame *frame, wk_box box) {
    box = wk_around(wk_middle(box), box.w, 22);
    wk_draw_phase(frame, wk_cut_left(&box, 12), WK_PHASE_WAITING, 1);
    wk_arrowhead(&frame->canvas, (wk_point){box.x + 1, box.y + 5}, (wk_point){0, -8},
                 wk_solid(WK_TEXT));
    wk_draw_phase(frame, wk_cut_left(&box, 16), WK_PHASE_QUEUED, 1);
    wk_draw_phase(frame, wk_cut_left(&box, 24), WK_PHASE_RUNNING, 1);
    wk_draw_phase(frame, box, WK_PHASE_WAITING, 1);
}

void wk_draw_menu(wk_frame *frame, wk_box box) {
    const wk_lab *lab = frame->lab;
    box = wk_around(wk_middle(box), fminf(box.w - 48, WIDEST), fminf(box.h - 16, TALLEST));
    wk_box top = wk_cut_top(&box, 64);
    draw_emblem(frame, wk_cut_left(&top, 62));
    wk_cut_left(&top, 14);
    wk_put_label(frame, &top, WK_TITLE, WK_TEXT, "waken lab");
    wk_put_button(frame, &top, WK_RIGHT, (wk_button){"?", WK_DO_HELP, WK_LOOK_PLAIN, 0});
    if (lab->session)
        wk_put_button(frame, &top, WK_RIGHT,
                      (wk_button){"Back to the run", WK_DO_BACK, WK_LOOK_PLAIN, 0});
    wk_text(&frame->canvas, (wk_box){top.x + 12, top.y + 5, top.w - 12, top.h}, WK_LEFT, WK_PROSE,
            WK_DIM, "See why every task runs, and step it both ways.");
    wk_text(&frame->canvas, wk_cut_bottom(&box, 32), WK_CENTRE, WK_SMALL, WK_DIM,
            "Click one, or use the arrows and Enter. You can also drop a scenario or a .jsonl "
            "trace on this window.");
    const wk_box about = wk_cut_bottom(&box, ABOUT_HEIGHT);
    wk_cut_bottom(&box, WK_GAP);

    uint32_t shown = lab->book;
    const float width = floorf((box.w - (WK_SHELF_COUNT - 1) * WK_GAP) / (float)WK_SHELF_COUNT);
    for (uint32_t shelf = 0; shelf < WK_SHELF_COUNT; shelf++) {
        draw_shelf(frame, wk_cut_left(&box, shelf + 1 < WK_SHELF_COUNT ? width : box.w), shelf,
                   &shown);
        wk_cut_left(&box, WK_GAP);
    }
    if (lab->error->len) {
        wk_draw_error(frame, about);
    } else if (lab->books->len) {
        draw_about(frame, about, book_at(lab, shown));
    }
}
