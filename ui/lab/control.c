#include "ui/lab/control.h"

#include <float.h>

#include "ui/record/query.h"

constexpr int SMALLEST_NOTCH = -3;
constexpr int LARGEST_NOTCH = 8;

static const double zoom_step = 1.6;
static const double pan_step = 0.2;

void wk_lab_pause(wk_lab *lab) {
    lab->player.playing = lab->player.following = lab->goal.set = false;
}

static void go_to(wk_lab *lab, uint64_t event, const char *if_none) {
    wk_lab_pause(lab);
    if (event == WK_NO_EVENT) {
        g_string_assign(lab->notice, if_none);
        return;
    }
    wk_player_go_to_event(&lab->player, event);
    wk_lab_cursor_moved(lab);
}

static void go_to_start(wk_lab *lab) {
    if (lab->player.recording->first && lab->session->source == WK_SOURCE_VIRTUAL) {
        const wk_viewport view = lab->player.view;
        wk_lab_rerun(lab, WK_SOURCE_VIRTUAL);
        lab->player.view = view;
    }
    go_to(lab, 0, "");
}

static void go_to_end(wk_lab *lab) {
    if (lab->session->source == WK_SOURCE_LIVE && wk_session_is_running(lab->session)) {
        lab->player.playing = lab->player.following = true;
    } else {
        wk_lab_go_to_time(lab,
                          lab->player.recording->ended ? lab->player.recording->now : WK_NEVER);
    }
}

static void play_or_pause(wk_lab *lab) {
    const wk_player *player = &lab->player;
    const bool was_moving = player->playing || lab->goal.set;
    const bool at_end =
        player->state->seen == player->recording->end && !wk_session_is_running(lab->session);
    if (at_end && !was_moving) go_to_start(lab);
    wk_lab_pause(lab);
    lab->player.playing = !was_moving;
    if (!was_moving) wk_player_reveal(&lab->player);
}

// A problem is best seen with its culprit's lane, script and causes beside it.
static void go_to_problem(wk_lab *lab, bool forwards) {
    const wk_recording *recording = lab->player.recording;
    uint64_t event = wk_recording_next_mark(recording, WK_LANE_PROBLEMS,
                                            wk_player_event(&lab->player), forwards);
    const bool wraps = event == WK_NO_EVENT;
    if (wraps)
        event = wk_recording_next_mark(recording, WK_LANE_PROBLEMS,
                                       forwards ? recording->first : recording->end, forwards);
    go_to(lab, event, "No fault or finding is recorded.");
    if (event == WK_NO_EVENT) return;
    const wk_id who = wk_recording_event(recording, event)->who;
    if (lab->rows.of_lane[who] != WK_NO_INDEX) wk_lab_do(lab, WK_DO_SELECT, who);
    lab->scrolls[WK_PANE_ROWS].by_user = false;
    if (wraps) g_string_printf(lab->notice, "Back at the %s problem.", forwards ? "first" : "last");
}

static uint64_t next_span(const wk_lab *lab, bool forwards) {
    const wk_scenario *scenario = wk_lab_scenario(lab);
    const bool one = wk_has_role(scenario, lab->selected, WK_ROLE_SPAN);
    uint64_t best = WK_NO_EVENT;
    for (uint32_t i = 0; i < scenario->span_count; i++) {
        const wk_id span = scenario->spans[i].id;
        const uint64_t event = wk_recording_next_mark(lab->player.recording, span,
                                                      wk_player_event(&lab->player), forwards);
        if (event == WK_NO_EVENT || (one && span != lab->selected)) continue;
        if (best == WK_NO_EVENT || (forwards ? event < best : event > best)) best = event;
    }
    return best;
}

// Searches on, if need be, until there is a match past the cursor; with none, it wraps round.
static uint64_t next_match(wk_lab *lab) {
    const wk_recording *recording = lab->player.recording;
    for (;; wk_filter_work(&lab->filter, recording)) {
        const uint64_t lines = wk_filter_lines_before(&lab->filter, recording, recording->end);
        const uint64_t line =
            wk_filter_lines_before(&lab->filter, recording, lab->player.state->seen);
        if (line == lines && !wk_filter_is_done(&lab->filter, recording)) continue;
        return lines ? wk_filter_event(&lab->filter, recording, line % lines) : WK_NO_EVENT;
    }
}

static bool move_cursor(wk_lab *lab, wk_control control, uint64_t argument) {
    const wk_recording *recording = lab->player.recording;
    const uint64_t here = wk_player_event(&lab->player);
    const bool between = wk_player_time(&lab->player) > wk_recording_event(recording, here)->t;
    switch (control) {
    case WK_DO_PLAY: play_or_pause(lab); break;
    case WK_DO_GO_TO: go_to(lab, argument, ""); break;
    case WK_DO_NEXT_EVENT: go_to(lab, here + 1, ""); break;
    case WK_DO_PREVIOUS_EVENT: go_to(lab, between || !here ? here : here - 1, ""); break;
    case WK_DO_NEXT_POLL:
    case WK_DO_PREVIOUS_POLL:
        go_to(lab, wk_next_poll(recording, lab->filter.subject, here, control == WK_DO_NEXT_POLL),
              "There is no poll further that way.");
        break;
    case WK_DO_NEXT_PROBLEM:
    case WK_DO_PREVIOUS_PROBLEM: go_to_problem(lab, control == WK_DO_NEXT_PROBLEM); break;
    case WK_DO_NEXT_SPAN:
    case WK_DO_PREVIOUS_SPAN:
        go_to(lab, next_span(lab, control == WK_DO_NEXT_SPAN),
              "There is no span further that way.");
        break;
    case WK_DO_NEXT_CAPTION:
    case WK_DO_PREVIOUS_CAPTION:
        go_to(lab, wk_next_caption(recording, here, control == WK_DO_NEXT_CAPTION),
              "There is no caption further that way.");
        break;
    case WK_DO_NEXT_MATCH: go_to(lab, next_match(lab), "No line matches."); break;
    case WK_DO_START: go_to_start(lab); break;
    case WK_DO_END: go_to_end(lab); break;
    default: return false;
    }
    return true;
}

static void zoom(wk_player *player, double factor) {
    const wk_viewport *view = &player->view;
    const bool in_view =
        player->position >= view->left && player->position <= view->left + view->span;
    wk_player_zoom(player, view->span * factor,
                   in_view ? player->position : view->left + view->span / 2);
}

static void choose_subject(wk_lab *lab, wk_id id) {
    lab->selection_follows = false;
    wk_lab_select(lab, id);
}

static void select_neighbour(wk_lab *lab, bool next) {
    const uint32_t stride = next ? 1 : UINT32_MAX;
    for (uint32_t row = lab->rows.of_lane[lab->selected] + stride; row < lab->rows.list->len;
         row += stride) {
        if (wk_row_at(&lab->rows, row)->kind > WK_ROW_TIER) {
            choose_subject(lab, wk_row_at(&lab->rows, row)->lane);
            break;
        }
    }
    lab->scrolls[WK_PANE_ROWS].by_user = false;
}

static void refilter(wk_lab *lab) {
    wk_filter_restart(&lab->filter);
    lab->shows_graph = false;
    lab->scrolls[WK_PANE_TRACE].by_user = false;
}

static void open_picker(wk_lab *lab, wk_pick pick) {
    if (lab->session->source != WK_SOURCE_LIVE) wk_lab_pause(lab);
    lab->focus = WK_FOCUS_PICKER;
    lab->picker.pick = pick;
    lab->picker.favourite = lab->selection_follows ? WK_ID_NONE : lab->selected;
    lab->scrolls[WK_PANE_PICKER].by_user = false;
    g_string_truncate(lab->picker.query, 0);
    wk_picker_refresh(&lab->picker, wk_lab_scenario(lab));
}

static bool change_view(wk_lab *lab, wk_control control, uint64_t argument) {
    wk_player *player = &lab->player;
    switch (control) {
    case WK_DO_FASTER: wk_player_change_pace(player, 1); break;
    case WK_DO_SLOWER: wk_player_change_pace(player, -1); break;
    case WK_DO_ZOOM_IN: zoom(player, 1 / zoom_step); break;
    case WK_DO_ZOOM_OUT: zoom(player, zoom_step); break;
    case WK_DO_PAN_LEFT: wk_player_pan(player, -pan_step * player->view.span); break;
    case WK_DO_PAN_RIGHT: wk_player_pan(player, pan_step * player->view.span); break;
    case WK_DO_FIT: wk_player_fit(player); break;
    case WK_DO_SWITCH_AXIS:
        wk_player_set_axis(player,
                           player->view.axis == WK_AXIS_TRUE ? WK_AXIS_STRETCHED : WK_AXIS_TRUE);
        lab->measured = false;
        break;
    case WK_DO_SELECT: choose_subject(lab, (wk_id)argument); break;
    case WK_DO_SELECT_NEXT:
    case WK_DO_SELECT_PREVIOUS: select_neighbour(lab, control == WK_DO_SELECT_NEXT); break;
    case WK_DO_SWITCH_GRAPH:
        lab->shows_graph = !lab->shows_graph && wk_lab_scenario(lab)->node_count;
        if (!wk_lab_scenario(lab)->node_count)
            g_string_assign(lab->notice, "This scenario has no nodes.");
        break;
    case WK_DO_SWITCH_SPLIT:
        lab->split = lab->split <= 0 ? 1 : lab->split >= 1 ? FLT_MIN : 0;
        break;
    case WK_DO_FOLD: wk_lab_fold_tiers(lab, !lab->rows.folded); break;
    case WK_DO_SEARCH:
        lab->focus = WK_FOCUS_SEARCH;
        lab->shows_graph = false;
        break;
    case WK_DO_PICK_EVENT: open_picker(lab, WK_PICK_EVENT); break;
    case WK_DO_ONLY_SELECTED:
        lab->filter.subject = lab->filter.subject ? WK_ID_NONE : lab->selected;
        refilter(lab);
        break;
    case WK_DO_ABOUT: lab->shows_about = !lab->shows_about; break;
    default: return false;
    }
    return true;
}

static void choose(wk_lab *lab, uint64_t index) {
    if (index >= lab->picker.choices->len) return;
    const wk_choice *choice = wk_picker_choice(&lab->picker, (uint32_t)index);
    if (lab->picker.pick == WK_PICK_ACTION) {
        wk_lab_act(lab, choice->action);
    } else {
        lab->filter.kind = choice->kind;
        refilter(lab);
    }
}

static void save(wk_lab *lab) {
    g_autofree char *path = wk_session_save(lab->session, lab->save_folder, lab->notice);
    if (path) g_string_printf(lab->notice, "Saved as %s", path);
}

static void change_run(wk_lab *lab, wk_control control, uint64_t argument) {
    const wk_source source = lab->session->source;
    switch (control) {
    case WK_DO_PICK_ACTION: open_picker(lab, WK_PICK_ACTION); break;
    case WK_DO_CHOOSE: choose(lab, argument); break;
    case WK_DO_UNDO: wk_lab_undo(lab); break;
    case WK_DO_SAVE: save(lab); break;
    case WK_DO_RERUN: wk_lab_rerun(lab, source); break;
    case WK_DO_SWITCH_LIVE:
        wk_lab_rerun(lab, source == WK_SOURCE_VIRTUAL ? WK_SOURCE_LIVE : WK_SOURCE_VIRTUAL);
        break;
    case WK_DO_SOURCE:
        if (argument != source) wk_lab_rerun(lab, (wk_source)argument);
        break;
    default: break;
    }
}

// Undoes the topmost thing that is open or set.
static void back(wk_lab *lab, wk_focus focus) {
    if (focus == WK_FOCUS_PICKER || focus == WK_FOCUS_HELP) return;
    if (lab->error->len) {
        g_string_truncate(lab->error, 0);
    } else if (lab->in_menu) {
        lab->in_menu = !lab->session;
    } else if (focus == WK_FOCUS_SEARCH) {
        g_string_truncate(lab->filter.text, 0);
        refilter(lab);
    } else if (lab->measured || lab->shows_about || lab->goal.set) {
        lab->measured = lab->shows_about = lab->goal.set = false;
    } else if (wk_filter_is_set(&lab->filter)) {
        wk_filter_clear(&lab->filter);
        wk_filter_init(&lab->filter);
    } else {
        wk_lab_show_menu(lab);
    }
}

static void open_book(wk_lab *lab, uint64_t index) {
    lab->book = (uint32_t)index;
    wk_lab_open(lab, g_array_index(lab->books, wk_book, index).path);
}

static void change_window(wk_lab *lab, wk_control control, uint64_t argument, wk_focus focus) {
    switch (control) {
    case WK_DO_MENU: wk_lab_show_menu(lab); break;
    case WK_DO_BACK: back(lab, focus); break;
    case WK_DO_OPEN: open_book(lab, argument); break;
    case WK_DO_SWITCH_THEME: lab->light = !lab->light; break;
    case WK_DO_LARGER: lab->size_notch = MIN(lab->size_notch + 1, LARGEST_NOTCH); break;
    case WK_DO_SMALLER: lab->size_notch = MAX(lab->size_notch - 1, SMALLEST_NOTCH); break;
    case WK_DO_HELP: lab->focus = focus == WK_FOCUS_HELP ? WK_FOCUS_RUN : WK_FOCUS_HELP; break;
    case WK_DO_QUIT: lab->quit = true; break;
    default: break;
    }
}

void wk_lab_do(wk_lab *lab, wk_control control, uint64_t argument) {
    const wk_focus focus = lab->focus;
    lab->focus = WK_FOCUS_RUN;
    g_string_truncate(lab->notice, 0);
    if (wk_controls[control].without_run) {
        change_window(lab, control, argument, focus);
    } else if (!lab->in_menu && !move_cursor(lab, control, argument) &&
               !change_view(lab, control, argument)) {
        change_run(lab, control, argument);
    }
}
