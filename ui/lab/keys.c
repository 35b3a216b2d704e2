// What each key means, wherever the focus is.
#include <string.h>

#include "ui/lab/control.h"

const wk_control_info wk_controls[WK_CONTROL_COUNT] = {
    [WK_DO_PLAY] = {"Space", nullptr, "Play or pause", false},
    [WK_DO_NEXT_EVENT] = {"Right", nullptr, "Next event", false},
    [WK_DO_PREVIOUS_EVENT] = {"Left", nullptr, "Previous event", false},
    [WK_DO_NEXT_POLL] = {"Shift+Right", nullptr, "Next poll", false},
    [WK_DO_PREVIOUS_POLL] = {"Shift+Left", nullptr, "Previous poll", false},
    [WK_DO_NEXT_PROBLEM] = {"n", nullptr, "Next fault, finding or missed deadline", false},
    [WK_DO_PREVIOUS_PROBLEM] = {"N", nullptr, "Previous one", false},
    [WK_DO_NEXT_SPAN] = {"m", nullptr, "Next span", false},
    [WK_DO_PREVIOUS_SPAN] = {"M", nullptr, "Previous span", false},
    [WK_DO_NEXT_CAPTION] = {"PageDown", "c", "Next caption", false},
    [WK_DO_PREVIOUS_CAPTION] = {"PageUp", "C", "Previous caption", false},
    [WK_DO_START] = {"Home", nullptr, "Go to the start", false},
    [WK_DO_END] = {"End", nullptr, "Go to the end, or follow a live run", false},
    [WK_DO_FASTER] = {"+", "=", "Play faster", false},
    [WK_DO_SLOWER] = {"-", nullptr, "Play slower", false},
    [WK_DO_ZOOM_IN] = {"w", nullptr, "Zoom in", false},
    [WK_DO_ZOOM_OUT] = {"s", nullptr, "Zoom out", false},
    [WK_DO_PAN_LEFT] = {"a", nullptr, "Pan left", false},
    [WK_DO_PAN_RIGHT] = {"d", nullptr, "Pan right", false},
    [WK_DO_FIT] = {"f", nullptr, "Fit the whole run", false},
    [WK_DO_SWITCH_AXIS] = {"t", nullptr, "Stretched axis, or true time", false},
    [WK_DO_SELECT_NEXT] = {"Down", nullptr, "Choose the next task", false},
    [WK_DO_SELECT_PREVIOUS] = {"Up", nullptr, "Choose the previous task", false},
    [WK_DO_SWITCH_GRAPH] = {"g", nullptr, "Supervisor's graph, or trace", false},
    [WK_DO_SWITCH_SPLIT] = {"v", nullptr, "Enlarge the timeline, or the panes", false},
    [WK_DO_FOLD] = {"k", nullptr, "Fold or unfold the cores' tiers", false},
    [WK_DO_SEARCH] = {"/", "Ctrl+F", "Search the trace", false},
    [WK_DO_NEXT_MATCH] = {"Return", nullptr, "Next line that matches", false},
    [WK_DO_PICK_EVENT] = {"e", nullptr, "Show one kind of event", false},
    [WK_DO_ONLY_SELECTED] = {"o", nullptr, "Show only the chosen task's lines", false},
    [WK_DO_ABOUT] = {"i", nullptr, "About this scenario", false},
    [WK_DO_PICK_ACTION] = {"x", nullptr, "Act: raise, send, stop, inject a fault", false},
    [WK_DO_UNDO] = {"u", "Ctrl+Z", "Undo the last action", false},
    [WK_DO_SAVE] = {"Ctrl+S", nullptr, "Save as a new scenario", false},
    [WK_DO_SWITCH_LIVE] = {"l", nullptr, "Run live, or in virtual time", false},
    [WK_DO_RERUN] = {"r", nullptr, "Run again", false},
    [WK_DO_MENU] = {"Ctrl+O", nullptr, "Menu of lessons and systems", true},
    [WK_DO_BACK] = {"Escape", nullptr, "Close, clear, or go to the menu", true},
    [WK_DO_SWITCH_THEME] = {"p", nullptr, "Light colours for a projector, or dark", true},
    [WK_DO_LARGER] = {"Ctrl+=", "Ctrl++", "Larger text", true},
    [WK_DO_SMALLER] = {"Ctrl+-", nullptr, "Smaller text", true},
    [WK_DO_HELP] = {"?", "F1", "List the controls", true},
    [WK_DO_QUIT] = {"q", "Ctrl+Q", "Quit", true},
    [WK_DO_OPEN] = {.without_run = true},
};

static bool is(const char *key, const char *name) {
    return g_strcmp0(key, name) == 0;
}

static wk_control control_of(const char *key) {
    for (wk_control control = 0; control < WK_CONTROL_COUNT; control++) {
        if (is(key, wk_controls[control].key) || is(key, wk_controls[control].other_key)) {
            return control;
        }
    }
    return WK_DO_NOTHING;
}

// Says whether the key was one that edits text.
static bool edit(GString *text, const char *key) {
    if (is(key, "Backspace")) {
        const char *last = g_utf8_find_prev_char(text->str, text->str + text->len);
        if (last) g_string_truncate(text, (size_t)(last - text->str));
    } else if (is(key, "Space")) {
        g_string_append_c(text, ' ');
    } else if (g_utf8_strlen(key, -1) == 1) {
        g_string_append(text, key);
    } else {
        return false;
    }
    return true;
}

static bool move_in_list(uint32_t *index, uint32_t count, const char *key) {
    if (is(key, "Down") && *index + 1 < count) ++*index;
    if (is(key, "Up") && *index > 0) --*index;
    return is(key, "Down") || is(key, "Up");
}

static bool press_in_picker(wk_lab *lab, const char *key) {
    wk_picker *picker = &lab->picker;
    lab->scrolls[WK_PANE_PICKER].by_user = false;
    if (is(key, "Return")) {
        wk_lab_do(lab, WK_DO_CHOOSE, picker->chosen);
    } else if (edit(picker->query, key)) {
        wk_picker_refresh(picker, wk_lab_scenario(lab));
    } else {
        return move_in_list(&picker->chosen, picker->choices->len, key);
    }
    return true;
}

static bool press_in_search(wk_lab *lab, const char *key) {
    if (is(key, "Return")) lab->focus = WK_FOCUS_RUN;
    if (!edit(lab->filter.text, key)) return false;
    wk_filter_restart(&lab->filter);
    lab->scrolls[WK_PANE_TRACE].by_user = false;
    return true;
}

// To the same place on the nearest shelf that way, or to its last.
static void change_shelf(wk_lab *lab, int direction) {
    const wk_book *books = &g_array_index(lab->books, wk_book, 0);
    const wk_book from = books[lab->book];
    int64_t i = lab->book;
    while (i >= 0 && i < lab->books->len && books[i].shelf == from.shelf) i += direction;
    if (i < 0 || i == lab->books->len) return;
    const uint32_t first = (uint32_t)i - books[i].place;
    lab->book = first;
    while (lab->book - first < from.place && lab->book + 1 < lab->books->len &&
           books[lab->book + 1].shelf == books[first].shelf) {
        lab->book++;
    }
}

static bool press_in_menu(wk_lab *lab, const char *key) {
    if (!lab->books->len) return false;
    for (int i = 0; i < WK_SHELF_COUNT; i++) lab->scrolls[WK_PANE_SHELF + i].by_user = false;
    if (is(key, "Return") || is(key, "Space")) {
        wk_lab_do(lab, WK_DO_OPEN, lab->book);
    } else if (is(key, "Left") || is(key, "Right")) {
        change_shelf(lab, is(key, "Left") ? -1 : 1);
    } else {
        return move_in_list(&lab->book, lab->books->len, key);
    }
    return true;
}

void wk_lab_press(wk_lab *lab, const char *key) {
    if (lab->focus == WK_FOCUS_PICKER && press_in_picker(lab, key)) return;
    if (lab->focus == WK_FOCUS_SEARCH && press_in_search(lab, key)) return;
    if (lab->focus == WK_FOCUS_RUN && lab->in_menu && press_in_menu(lab, key)) return;
    wk_control control = control_of(key);
    if (!control && strlen(key) == 1) control = control_of((char[]){g_ascii_tolower(*key), '\0'});
    if (control) wk_lab_do(lab, control, 0);
}
