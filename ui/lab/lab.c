#include "ui/lab/lab.h"

#include <math.h>
#include <string.h>

constexpr int TICK_BUDGET_US = 8000;
constexpr int OPENING_BUDGET_US = 100'000;
constexpr int MOST_UNASKED_US = 10'000'000; // of simulating ahead, while the cursor stands still
constexpr int LOOK_AHEAD_SHARE =
    16; // of a full recording, how much is kept simulated ahead of the cursor
constexpr int REAL_TIME_NOTCH = 27;
constexpr int BRISK_EVENTS = 300; // a longer run that is no lesson plays five times as fast
constexpr int BRISK_NOTCH = 2;
constexpr int MANY_ROWS =
    24; // with more rows and tiers than these, tiers start folded, to leave room for tasks
constexpr int FEW_TIERS = 3;
constexpr int EVENTS_LOOKED_BACK = 64;

static const double first_stretched_span = 200;
static const wk_time live_span =
    2'000'000'000; // a shorter live run is over before it can be watched

wk_lab *wk_lab_new(const char *library_root, const wk_session_options *options) {
    wk_lab *lab = g_new0(wk_lab, 1);
    lab->options = *options;
    lab->library_root = g_strdup(library_root);
    lab->save_folder = g_get_current_dir();
    lab->error = g_string_new("");
    lab->notice = g_string_new("");
    wk_filter_init(&lab->filter);
    wk_picker_init(&lab->picker);
    return lab;
}

void wk_lab_free(wk_lab *lab) {
    wk_player_clear(&lab->player);
    wk_session_free(lab->session);
    wk_rows_clear(&lab->rows);
    wk_diagram_clear(&lab->diagram);
    wk_filter_clear(&lab->filter);
    wk_picker_clear(&lab->picker);
    g_clear_pointer(&lab->books, g_array_unref);
    g_string_free(lab->error, true);
    g_string_free(lab->notice, true);
    g_free(lab->library_root);
    g_free(lab->save_folder);
    g_free(lab);
}

void wk_lab_show_menu(wk_lab *lab) {
    if (!lab->books) lab->books = wk_library_read(lab->library_root);
    lab->in_menu = true;
    lab->player.playing = lab->player.following = false;
}

void wk_lab_select(wk_lab *lab, wk_id id) {
    if (id == lab->selected) return;
    lab->selected = id;
    lab->scrolls[WK_PANE_CAUSES].by_user = false;
    if (lab->filter.subject) {
        lab->filter.subject = id;
        wk_filter_restart(&lab->filter);
    }
}

void wk_lab_cursor_moved(wk_lab *lab) {
    lab->unasked_us = 0;
    lab->scrolls[WK_PANE_TRACE].by_user = false;
    lab->scrolls[WK_PANE_SCRIPT].by_user = false;
    lab->scrolls[WK_PANE_NARRATION].by_user = false;
    lab->shows_about &= lab->player.playing && !wk_lab_scenario(lab)->caption_count;
    if (!lab->selection_follows || lab->filter.subject || wk_player_is_hurrying(&lab->player))
        return;
    const wk_recording *recording = lab->player.recording;
    const uint64_t seen = lab->player.state->seen;
    for (uint64_t back = 1; back <= MIN(seen - recording->first, EVENTS_LOOKED_BACK); back++) {
        const wk_id who = wk_recording_event(recording, seen - back)->who;
        if (!wk_task_of(recording->scenario, who)) continue;
        wk_lab_select(lab, who);
        return;
    }
}

// A virtual run fills its recording once, and then goes on only as the cursor nears its end.
static bool needs_simulating(const wk_lab *lab) {
    const wk_session *session = lab->session;
    if (session->source != WK_SOURCE_VIRTUAL || !wk_session_is_running(session)) return false;
    const wk_recording *recording = session->recording;
    const uint64_t ahead = recording->limit / LOOK_AHEAD_SHARE;
    if (lab->goal.set) return true;
    if (lab->unasked_us > MOST_UNASKED_US && !lab->player.playing) return false;
    return recording->end + ahead < recording->limit ||
           recording->end - lab->player.state->seen < ahead;
}

static bool is_by_the_world(const wk_event *event) {
    const bool has_by = event->kind == WK_EVENT_WAKE || event->kind == WK_EVENT_PEND ||
                        event->kind == WK_EVENT_SPAWN || event->kind == WK_EVENT_SPAWN_REFUSED;
    return event->kind > WK_EVENT_LOST && (has_by ? event->other : event->who) == WK_ID_WORLD;
}

// Of the events at the goal's very time, the one that it means.
static void go_within_instant(wk_lab *lab) {
    const wk_recording *recording = lab->player.recording;
    const wk_goal *goal = &lab->goal;
    const uint64_t last = wk_player_event(&lab->player);
    const uint64_t first = wk_events_upto(recording, WK_AXIS_TRUE, (double)goal->time - 1);
    if (first > last) return;
    uint64_t meant = last - MIN(goal->events_after, last - first);
    for (uint64_t i = first; goal->to_action && i <= last; i++) {
        if (is_by_the_world(wk_recording_event(recording, i))) meant = i;
    }
    wk_player_go_to_event(&lab->player, meant);
}

static void pursue_goal(wk_lab *lab) {
    wk_player *player = &lab->player;
    if (wk_session_is_running(lab->session) && player->recording->now <= lab->goal.time) {
        wk_player_go_to_event(player, WK_NO_EVENT);
        return;
    }
    wk_player_go_to_time(player, MIN(lab->goal.time, player->recording->now));
    go_within_instant(lab);
    if (!isnan(lab->goal.across)) {
        player->view.left = player->position - lab->goal.across * player->view.span;
        if (player->recording->ended) wk_player_pan(player, 0);
    }
    lab->goal.set = false;
    wk_lab_cursor_moved(lab);
}

static void work(wk_lab *lab, int64_t budget_us) {
    const int64_t stop_us = g_get_monotonic_time() + budget_us;
    const wk_recording *recording = lab->session->recording;
    if (lab->session->source == WK_SOURCE_LIVE) wk_session_advance(lab->session);
    do {
        if (!wk_filter_is_done(&lab->filter, recording)) {
            wk_filter_work(&lab->filter, recording);
        } else if (needs_simulating(lab)) {
            wk_session_advance(lab->session);
            if (recording->now > lab->goal.time && lab->goal.set) break;
        } else {
            break;
        }
    } while (g_get_monotonic_time() < stop_us);
    lab->unasked_us += g_get_monotonic_time() - (stop_us - budget_us);
    if (lab->goal.set) pursue_goal(lab);
    if (lab->player.state->seen <= recording->first) wk_player_go_to_event(&lab->player, 0);
}

void wk_lab_go_to_time(wk_lab *lab, wk_time time) {
    lab->goal = (wk_goal){.set = true, .time = time, .across = NAN};
    lab->player.playing = lab->player.following = false;
    work(lab, TICK_BUDGET_US);
}

void wk_lab_fold_tiers(wk_lab *lab, bool folded) {
    wk_rows_clear(&lab->rows);
    lab->rows = wk_rows_make(wk_lab_scenario(lab), folded);
}

// Turns every view to the session's new recording, in which ids may differ.
static void attach(wk_lab *lab, const char *selected) {
    const wk_scenario *scenario = wk_lab_scenario(lab);
    wk_player_attach(&lab->player, lab->session->recording);
    wk_lab_fold_tiers(lab, lab->rows.folded);
    wk_diagram_clear(&lab->diagram);
    lab->diagram = wk_diagram_make(scenario);
    lab->selected = selected ? wk_scenario_find(scenario, selected, false) : WK_ID_NONE;
    if (lab->rows.of_lane[lab->selected] == WK_NO_INDEX) {
        lab->selected = scenario->task_count ? scenario->tasks[0].id : WK_ID_NONE;
    }
    if (lab->filter.subject) lab->filter.subject = lab->selected;
    wk_filter_restart(&lab->filter);
    if (lab->focus == WK_FOCUS_PICKER) wk_picker_refresh(&lab->picker, scenario);
    lab->shows_graph &= scenario->node_count > 0;
    lab->unasked_us = 0;
    lab->measured = lab->unframed = lab->goal.set = false;
}

static bool is_watched_live(const wk_session *session) {
    return session->source == WK_SOURCE_LIVE && session->document.duration >= live_span;
}

// A short run is shown whole, and a longer one from its start.
static void frame_run(wk_lab *lab) {
    wk_player *player = &lab->player;
    wk_player_fit(player);
    lab->unframed = wk_session_is_running(lab->session) && player->view.span < first_stretched_span;
    if (lab->unframed || player->view.span > 1.5 * first_stretched_span)
        player->view.span = first_stretched_span;
    wk_player_pan(player, -HUGE_VAL);
}

static void begin(wk_lab *lab, const char *selected) {
    wk_player *player = &lab->player;
    const bool watched = is_watched_live(lab->session);
    player->view = (wk_viewport){watched ? WK_AXIS_TRUE : WK_AXIS_STRETCHED, 0, (double)live_span};
    player->notch[WK_AXIS_TRUE] = REAL_TIME_NOTCH;
    player->following = player->paced = watched;
    player->playing = lab->session->source == WK_SOURCE_LIVE;
    attach(lab, selected);
    work(lab, OPENING_BUDGET_US);
    if (watched) {
        wk_player_pan(player, -HUGE_VAL);
    } else {
        frame_run(lab);
    }
}

bool wk_lab_open(wk_lab *lab, const char *path) {
    return wk_lab_open_with(lab, path, nullptr);
}

bool wk_lab_open_with(wk_lab *lab, const char *path, const char *const *c_files) {
    GString *errors = g_string_truncate(lab->error, 0);
    if (!wk_session_open(&lab->session, path, c_files, &lab->options, errors)) return false;
    lab->options.replay = nullptr; // it is of this file alone
    if (lab->session->document.replay_doubts)
        g_string_assign(lab->notice, lab->session->document.replay_doubts);
    lab->in_menu = false;
    lab->focus = WK_FOCUS_RUN;
    lab->selection_follows = true;
    lab->shows_about = !wk_lab_scenario(lab)->caption_count && wk_lab_scenario(lab)->about[0];
    memset(lab->scrolls, 0, WK_PANE_SHELF * sizeof(wk_scroll));
    wk_filter_clear(&lab->filter);
    wk_filter_init(&lab->filter);
    begin(lab, nullptr);
    const bool brisk =
        !wk_lab_scenario(lab)->caption_count && lab->player.recording->end > BRISK_EVENTS;
    lab->player.notch[WK_AXIS_STRETCHED] = brisk ? BRISK_NOTCH : 0;
    lab->shows_graph = lab->diagram.edges->len > 0;
    wk_lab_fold_tiers(lab, false);
    if (lab->rows.list->len > MANY_ROWS && lab->rows.tier_count > FEW_TIERS)
        wk_lab_fold_tiers(lab, true);
    return true;
}

// What outlasts a rerun. The selection is kept by name.
typedef struct {
    wk_goal goal;
    char *selected;
} bookmark;

static bookmark make_bookmark(const wk_lab *lab) {
    const wk_player *player = &lab->player;
    const wk_time time = wk_player_time(player);
    const uint64_t upto = wk_events_upto(player->recording, WK_AXIS_TRUE, (double)time);
    const wk_goal here = {
        .set = true,
        .time = time,
        .events_after = upto - MIN(upto, player->state->seen),
        .across = (player->position - player->view.left) / player->view.span,
    };
    return (bookmark){lab->goal.set ? lab->goal : here,
                      g_strdup(wk_name(wk_lab_scenario(lab), lab->selected))};
}

static void return_to(wk_lab *lab, bookmark mark, bool has_rerun) {
    if (has_rerun && lab->session->source == WK_SOURCE_LIVE) {
        begin(lab, mark.selected);
    } else if (has_rerun) {
        attach(lab, mark.selected);
        lab->goal = mark.goal;
        work(lab, OPENING_BUDGET_US);
    }
    g_free(mark.selected);
}

void wk_lab_reload(wk_lab *lab) {
    const bookmark mark = make_bookmark(lab);
    const guint acts = lab->session->acts->len;
    const bool loaded = wk_session_reload(lab->session, g_string_truncate(lab->error, 0));
    return_to(lab, mark, loaded);
    if (!loaded) {
        g_string_truncate(lab->notice, 0);
    } else if (lab->session->acts->len < acts) {
        g_string_assign(lab->notice,
                        "Reloaded, without your actions: they no longer fit the file.");
    } else if (lab->session->document.replay_doubts) {
        g_string_printf(lab->notice, "Reloaded. %s", lab->session->document.replay_doubts);
    } else if (lab->session->document.has_warnings) {
        g_string_assign(lab->notice, "Reloaded. The compiler's warnings are in the terminal.");
    } else {
        g_string_assign(lab->notice, "Reloaded.");
    }
}

void wk_lab_act(wk_lab *lab, wk_action action) {
    bookmark mark = make_bookmark(lab);
    mark.goal.to_action = true;
    g_autoptr(GString) text = g_string_new("");
    wk_action_append_text(wk_lab_scenario(lab), &action, text);
    const bool live = lab->session->source == WK_SOURCE_LIVE;
    const bool acted =
        wk_session_act(lab->session, &action, mark.goal.time, g_string_truncate(lab->notice, 0));
    return_to(lab, mark, acted && !live);
    if (!acted) return;
    g_string_printf(lab->notice, "Done: %s.%s", text->str,
                    live ? "" : " The run from here on is new.");
    if (live) lab->player.playing = lab->player.following = true;
}

void wk_lab_undo(wk_lab *lab) {
    const bookmark mark = make_bookmark(lab);
    return_to(lab, mark, wk_session_undo(lab->session, g_string_truncate(lab->notice, 0)));
}

void wk_lab_rerun(wk_lab *lab, wk_source source) {
    g_autofree char *selected = g_strdup(wk_name(wk_lab_scenario(lab), lab->selected));
    if (wk_session_rerun(lab->session, source, g_string_truncate(lab->notice, 0))) {
        begin(lab, selected);
    }
}

wk_lab_activity wk_lab_activity_of(const wk_lab *lab) {
    if (!lab->session) return WK_LAB_IDLE;
    if (needs_simulating(lab) || !wk_filter_is_done(&lab->filter, lab->session->recording)) {
        return WK_LAB_WORKING;
    }
    if (lab->player.playing) return WK_LAB_PLAYING;
    const bool live = lab->session->source == WK_SOURCE_LIVE && wk_session_is_running(lab->session);
    return live ? WK_LAB_LISTENING : WK_LAB_IDLE;
}

bool wk_lab_tick(wk_lab *lab, double seconds) {
    if (!lab->session) return false;
    const bool saved = !lab->in_menu && wk_session_file_changed(lab->session);
    if (saved) wk_lab_reload(lab);
    if (wk_lab_activity_of(lab) == WK_LAB_IDLE) return saved;
    work(lab, TICK_BUDGET_US);
    if (lab->unframed && lab->player.view.span == first_stretched_span) frame_run(lab);
    if (lab->player.playing && !lab->goal.set) {
        const uint64_t before = lab->player.state->seen;
        wk_player_tick(&lab->player, seconds, wk_session_is_running(lab->session));
        if (lab->player.state->seen != before) wk_lab_cursor_moved(lab);
    }
    return true;
}

void wk_lab_settle(wk_lab *lab) {
    while (wk_lab_activity_of(lab) == WK_LAB_WORKING || lab->goal.set) {
        if (lab->session->source == WK_SOURCE_LIVE) g_usleep(TICK_BUDGET_US);
        work(lab, TICK_BUDGET_US);
    }
}
