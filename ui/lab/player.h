// The time cursor that every view follows, and the part of the timeline that is shown around it.
// Playing moves the cursor along whichever axis is shown.
#ifndef WK_UI_PLAYER_H
#define WK_UI_PLAYER_H

#include "ui/record/slices.h"

typedef struct {
    const wk_recording *recording;
    wk_state *state; // at the cursor; it has seen at least one event
    double position;
    wk_viewport view;
    bool playing;
    bool paced;               // by the user; until then, the pace in true time suits the zoom
    bool following;           // it keeps to the newest event of a live run
    int notch[WK_AXIS_COUNT]; // the pace on each axis, on a ladder of 1, 2, 5, 10...
} wk_player;

// Puts the cursor on the first event, and leaves the view and the pace as they were.
void wk_player_attach(wk_player *player, const wk_recording *recording);
void wk_player_clear(wk_player *player);

// The event at the cursor: the last one that has happened.
static inline uint64_t wk_player_event(const wk_player *player) {
    return player->state->seen - 1;
}

wk_time wk_player_time(const wk_player *player);

// Each stops at the ends of the recording. The first two bring the cursor into view.
void wk_player_go_to_event(wk_player *player, uint64_t number);
void wk_player_go_to_time(wk_player *player, wk_time time);
void wk_player_go_to_position(wk_player *player, double position);
void wk_player_reveal(wk_player *player);

// Plays for this long, and pauses at the end of the run or, unless following, at a caption.
void wk_player_tick(wk_player *player, double seconds, bool more_to_come);

// On the true axis, nanoseconds a second; on the stretched one, a multiple of the class's pace.
double wk_player_pace(const wk_player *player);
void wk_player_change_pace(wk_player *player, int notches);

// Whether events pass too fast to be read one by one.
bool wk_player_is_hurrying(const wk_player *player);

// Shows this much of the axis, as far as it goes, keeping `anchor` where it is on screen.
void wk_player_zoom(wk_player *player, double span, double anchor);
void wk_player_pan(wk_player *player, double distance);
void wk_player_fit(wk_player *player);

// Keeps the cursor's event and the times shown.
void wk_player_set_axis(wk_player *player, wk_axis axis);

// The nearest event after `from`, or before it, that has a caption; or WK_NO_EVENT.
uint64_t wk_next_caption(const wk_recording *recording, uint64_t from, bool forwards);

#endif
