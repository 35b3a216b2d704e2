#include "ui/lab/player.h"

#include <math.h>

// Two or three events a second: what a class can follow.
static const double class_pace = 2.5;
static const double longest_wait = 2; // seconds
static const double margin = 0.025;   // of the view, beyond each end of the run
static const double playing_at = 0.7; // how far across the view the cursor gets before it scrolls
static const double seconds_across = 10;

static const struct {
    int slowest, fastest;
    double least_span;
} limits[] = {
    [WK_AXIS_STRETCHED] = {-3, 15, 8}, // 0.1 to 100,000 times
    [WK_AXIS_TRUE] = {0, 42, 10},      // a nanosecond to a day a second
};

void wk_player_attach(wk_player *player, const wk_recording *recording) {
    wk_player_clear(player);
    player->recording = recording;
    player->position = wk_axis_start(recording, player->view.axis);
    wk_recording_seek(recording, &player->state, recording->first + 1);
}

void wk_player_clear(wk_player *player) {
    g_clear_pointer(&player->state, wk_state_free);
}

wk_time wk_player_time(const wk_player *player) {
    return wk_time_at(player->recording, player->view.axis, player->position);
}

void wk_player_pan(wk_player *player, double distance) {
    wk_viewport *view = &player->view;
    const double least = wk_axis_start(player->recording, view->axis) - margin * view->span;
    const double most = wk_axis_end(player->recording, view->axis) - (1 - margin) * view->span;
    view->left = fmax(least, fmin(view->left + distance, most));
}

static double whole_span(const wk_player *player) {
    const wk_axis axis = player->view.axis;
    const double run =
        wk_axis_end(player->recording, axis) - wk_axis_start(player->recording, axis);
    return fmax(run / (1 - 2 * margin), limits[axis].least_span);
}

static void set_span(wk_player *player, double span) {
    player->view.span = span;
    if (player->view.axis != WK_AXIS_TRUE || player->paced) return;
    const int notch = (int)round(3 * log10(span / seconds_across));
    player->notch[WK_AXIS_TRUE] =
        CLAMP(notch, limits[WK_AXIS_TRUE].slowest, limits[WK_AXIS_TRUE].fastest);
}

void wk_player_zoom(wk_player *player, double span, double anchor) {
    wk_viewport *view = &player->view;
    const double widest = fmax(whole_span(player), player->recording->ended ? 0 : view->span);
    span = CLAMP(span, limits[view->axis].least_span, widest);
    view->left = anchor - (anchor - view->left) / view->span * span;
    set_span(player, span);
    wk_player_pan(player, 0);
}

void wk_player_fit(wk_player *player) {
    set_span(player, whole_span(player));
    wk_player_pan(player, -HUGE_VAL);
}

static double share_across(const wk_player *player) {
    return (player->position - player->view.left) / player->view.span;
}

void wk_player_reveal(wk_player *player) {
    const double share = share_across(player);
    if (share < margin || share > 1 - 4 * margin)
        wk_player_pan(player, (share - 0.5) * player->view.span);
}

void wk_player_go_to_event(wk_player *player, uint64_t number) {
    const wk_recording *recording = player->recording;
    number = CLAMP(number, recording->first, recording->end - 1);
    player->position = wk_position_of_event(recording, player->view.axis, number);
    wk_recording_seek(recording, &player->state, number + 1);
    wk_player_reveal(player);
}

void wk_player_go_to_position(wk_player *player, double position) {
    const wk_recording *recording = player->recording;
    const wk_axis axis = player->view.axis;
    player->position =
        CLAMP(position, wk_axis_start(recording, axis), wk_axis_end(recording, axis));
    wk_recording_seek(recording, &player->state, wk_events_upto(recording, axis, player->position));
}

void wk_player_go_to_time(wk_player *player, wk_time time) {
    const wk_recording *recording = player->recording;
    const uint64_t seen = wk_events_upto(recording, WK_AXIS_TRUE, (double)time);
    if (seen > recording->first && wk_recording_event(recording, seen - 1)->t == time) {
        wk_player_go_to_event(player, seen - 1);
        return;
    }
    wk_player_go_to_position(player, wk_position_of_time(recording, player->view.axis, time));
    wk_player_reveal(player);
}

uint64_t wk_next_caption(const wk_recording *recording, uint64_t from, bool forwards) {
    uint64_t best = WK_NO_EVENT;
    for (uint32_t i = 0; i < recording->scenario->caption_count; i++) {
        const uint64_t event = recording->caption_events[i];
        if (event == WK_NO_EVENT || event < recording->first) continue;
        const bool beyond = forwards ? event > from : event < from;
        const bool nearer = best == WK_NO_EVENT || (forwards ? event < best : event > best);
        if (beyond && nearer) best = event;
    }
    return best;
}

double wk_player_pace(const wk_player *player) {
    static const double rungs[] = {1, 2, 5};
    const int notch = player->notch[player->view.axis];
    const double decade = floor(notch / 3.0);
    return rungs[notch - 3 * (int)decade] * pow(10, decade);
}

bool wk_player_is_hurrying(const wk_player *player) {
    return player->playing &&
           (player->following || player->view.axis == WK_AXIS_TRUE || wk_player_pace(player) > 2);
}

void wk_player_change_pace(wk_player *player, int notches) {
    const wk_axis axis = player->view.axis;
    const int notch = player->notch[axis] + notches;
    player->notch[axis] = CLAMP(notch, limits[axis].slowest, limits[axis].fastest);
    player->paced |= axis == WK_AXIS_TRUE;
    player->following = false;
}

// Long stretches with no event are crossed faster, so that the class is never kept waiting.
static double stretched_pace(const wk_player *player) {
    const uint64_t event = wk_player_event(player);
    const double gap = wk_position_of_event(player->recording, WK_AXIS_STRETCHED, event + 1) -
                       wk_position_of_event(player->recording, WK_AXIS_STRETCHED, event);
    return fmax(class_pace, gap / longest_wait);
}

void wk_player_tick(wk_player *player, double seconds, bool more_to_come) {
    if (!player->playing) return;
    const wk_recording *recording = player->recording;
    const wk_axis axis = player->view.axis;
    const double pace =
        wk_player_pace(player) * (axis == WK_AXIS_STRETCHED ? stretched_pace(player) : 1);
    const double end = wk_axis_end(recording, axis);
    const double target = player->following ? end : player->position + pace * seconds;
    const double was_across = share_across(player);

    const uint64_t caption = wk_next_caption(recording, wk_player_event(player), true);
    if (!player->following && caption < wk_events_upto(recording, axis, target)) {
        wk_player_go_to_event(player, caption);
        player->playing = false;
        return;
    }
    wk_player_go_to_position(player, target);
    if (target >= end && !more_to_come) player->playing = player->following = false;

    // A user who has panned away from the cursor is left there.
    const double past = share_across(player) - fmax(playing_at, fmin(was_across, 1 - margin));
    const bool watched = player->following || (was_across >= 0 && was_across <= 1);
    if (watched && past > 0) wk_player_pan(player, past * player->view.span);
}

void wk_player_set_axis(wk_player *player, wk_axis axis) {
    const wk_recording *recording = player->recording;
    wk_viewport *view = &player->view;
    if (axis == view->axis) return;
    const wk_time from = wk_time_at(recording, view->axis, view->left);
    const wk_time to = wk_time_at(recording, view->axis, view->left + view->span);
    const wk_time now = wk_player_time(player);
    const uint64_t event = wk_player_event(player);

    view->axis = axis;
    view->left = wk_position_of_time(recording, axis, from);
    view->span = fmax(wk_position_of_time(recording, axis, to + 1) - view->left, 1);
    if (to >= recording->now && from <= wk_recording_event(recording, recording->first)->t) {
        wk_player_fit(player);
    }
    player->position = fmax(wk_position_of_time(recording, axis, now),
                            wk_position_of_event(recording, axis, event));
    wk_player_zoom(player, view->span, view->left);
    wk_player_reveal(player);
}
