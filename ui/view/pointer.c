#include "ui/view/pointer.h"

constexpr int DRAG_DISTANCE = 4;
constexpr int SNAP_DISTANCE = 6;
constexpr int WHEEL_POINTS = 63;

static const double wheel_zoom = 0.75;
static const double wheel_pan = 0.1;

static const wk_region *region_at(const wk_frame *frame, guint index) {
    return &g_array_index(frame->regions, wk_region, index);
}

// Scroll bars win over the lines that they lie beside.
static wk_region topmost(const wk_frame *frame, wk_point at) {
    wk_region found = {};
    for (guint i = 0; i < frame->regions->len && found.kind != WK_REGION_THUMB; i++) {
        const wk_region *region = region_at(frame, i);
        if (region->kind != WK_REGION_PANE && wk_holds(region->box, at)) found = *region;
    }
    return found;
}

static void scroll_to(wk_lab *lab, const wk_region *region, double offset) {
    lab->scrolls[region->pane] = (wk_scroll){true, CLAMP(offset, 0, region->most)};
}

// What was clicked must not slide from under the pointer.
static void hold_panes_still(wk_lab *lab, const wk_frame *frame, wk_point at) {
    for (guint i = 0; i < frame->regions->len; i++) {
        const wk_region *region = region_at(frame, i);
        if (region->kind == WK_REGION_PANE && wk_holds(region->box, at))
            scroll_to(lab, region, region->offset);
    }
}

static wk_grid grid_of(const wk_lab *lab, const wk_region *region) {
    const wk_player *player = &lab->player;
    const bool whole = region->kind == WK_REGION_OVERVIEW;
    return (wk_grid){.recording = player->recording,
                     .viewport = whole ? wk_whole_viewport(player->recording, player->view.axis)
                                       : player->view,
                     .x = region->track.x,
                     .width = region->track.w};
}

// A measure snaps to an event of its own lane, or else to any that is near.
static double snapped(const wk_lab *lab, const wk_region *region, float x) {
    const wk_grid grid = grid_of(lab, region);
    uint64_t event = wk_grid_event_near(&grid, (wk_lane)region->argument, x, SNAP_DISTANCE);
    if (event == WK_NO_EVENT) event = wk_grid_event_near(&grid, WK_ANY_LANE, x, SNAP_DISTANCE);
    return event == WK_NO_EVENT ? wk_grid_position(&grid, x)
                                : wk_position_of_event(grid.recording, grid.viewport.axis, event);
}

static void scrub(wk_lab *lab, const wk_region *region, float x) {
    const wk_grid grid = grid_of(lab, region);
    wk_lab_pause(lab);
    wk_player_go_to_position(&lab->player, wk_grid_position(&grid, x));
    if (region->kind == WK_REGION_OVERVIEW) {
        wk_player_pan(&lab->player,
                      lab->player.position - lab->player.view.span / 2 - lab->player.view.left);
    }
    wk_lab_cursor_moved(lab);
}

static void drag(const wk_pointer *pointer, wk_lab *lab, float moved_x) {
    const wk_region *region = &pointer->region;
    const wk_point at = pointer->at;
    const bool on_axis = region->kind == WK_REGION_LANE || region->kind == WK_REGION_RULER;
    if (pointer->held == WK_BUTTON_OTHER) {
        if (on_axis)
            wk_player_pan(&lab->player, -moved_x / region->track.w * lab->player.view.span);
    } else if (region->kind == WK_REGION_LANE) {
        lab->measured = true;
        lab->measure_to = snapped(lab, region, at.x);
    } else if (region->kind == WK_REGION_RULER || region->kind == WK_REGION_OVERVIEW) {
        scrub(lab, region, at.x);
    } else if (region->kind == WK_REGION_SPLITTER) {
        lab->split = fmaxf(0.01F, (at.y - region->track.y) / region->track.h);
    } else if (region->kind == WK_REGION_THUMB) {
        const bool across = region->pane == WK_PANE_GRAPH_ACROSS;
        const float distance = across ? at.x - pointer->pressed_at.x : at.y - pointer->pressed_at.y;
        scroll_to(lab, region, region->offset + distance / region->track.h * region->most);
    }
}

// The file may be reloaded, with fewer lanes, while a button is held on one.
static bool still_holds(const wk_pointer *pointer, const wk_lab *lab) {
    const wk_region *region = &pointer->region;
    return pointer->held && (region->kind != WK_REGION_LANE ||
                             region->argument < wk_lane_count(wk_lab_scenario(lab)));
}

void wk_pointer_move(wk_pointer *pointer, wk_lab *lab, wk_point to) {
    const float moved_x = to.x - pointer->at.x;
    pointer->at = to;
    if (!still_holds(pointer, lab)) return;
    pointer->dragged |=
        hypotf(to.x - pointer->pressed_at.x, to.y - pointer->pressed_at.y) > DRAG_DISTANCE;
    if (pointer->dragged) drag(pointer, lab, moved_x);
}

static void act_on(wk_lab *lab, wk_id subject) {
    wk_lab_do(lab, WK_DO_SELECT, subject);
    wk_lab_do(lab, WK_DO_PICK_ACTION, 0);
}

void wk_pointer_press(wk_pointer *pointer, wk_lab *lab, const wk_frame *frame,
                      wk_mouse_button button) {
    *pointer = (wk_pointer){pointer->at, pointer->at, button, false, topmost(frame, pointer->at)};
    const wk_region *region = &pointer->region;
    if (lab->focus == WK_FOCUS_SEARCH) lab->focus = WK_FOCUS_RUN;
    if (button == WK_BUTTON_OTHER) {
        if (region->control == WK_DO_SELECT) act_on(lab, (wk_id)region->argument);
    } else if (region->control) {
        wk_lab_do(lab, region->control, region->argument);
    } else if (region->kind == WK_REGION_LANE) {
        lab->measured = false;
        lab->measure_from = snapped(lab, region, pointer->at.x);
    } else if (region->kind == WK_REGION_RULER || region->kind == WK_REGION_OVERVIEW) {
        scrub(lab, region, pointer->at.x);
    }
    if (region->control != WK_DO_OPEN) hold_panes_still(lab, frame, pointer->at);
}

// Goes there, and chooses the lane's own task, or on a tier whoever was running.
static void click_lane(wk_lab *lab, const wk_region *region, float x) {
    const wk_lane lane = (wk_lane)region->argument;
    const wk_grid grid = grid_of(lab, region);
    const uint64_t event = wk_grid_event_near(&grid, lane, x, SNAP_DISTANCE);
    if (event == WK_NO_EVENT) {
        scrub(lab, region, x);
    } else {
        wk_lab_do(lab, WK_DO_GO_TO, event);
    }
    const bool tier = lane >= wk_lab_scenario(lab)->symbol_count;
    const wk_id subject = tier ? (wk_id)lab->player.state->actors[lane].shows : lane;
    if (subject >= WK_ID_FIRST_FREE && lab->rows.of_lane[subject] != WK_NO_INDEX)
        wk_lab_do(lab, WK_DO_SELECT, subject);
}

void wk_pointer_release(wk_pointer *pointer, wk_lab *lab) {
    const wk_region *region = &pointer->region;
    const wk_mouse_button button = still_holds(pointer, lab) ? pointer->held : WK_BUTTON_NONE;
    pointer->held = WK_BUTTON_NONE;
    if (!button || pointer->dragged || region->kind != WK_REGION_LANE) return;
    click_lane(lab, region, pointer->at.x);
    if (button == WK_BUTTON_OTHER) wk_lab_do(lab, WK_DO_PICK_ACTION, 0);
}

void wk_pointer_wheel(const wk_pointer *pointer, wk_lab *lab, const wk_frame *frame,
                      wk_point turn) {
    const wk_region top = topmost(frame, pointer->at);
    if (top.kind == WK_REGION_LANE || top.kind == WK_REGION_RULER ||
        top.kind == WK_REGION_OVERVIEW) {
        wk_player *player = &lab->player;
        const wk_grid grid = grid_of(lab, &top);
        const double anchor = top.kind == WK_REGION_OVERVIEW
                                  ? player->position
                                  : wk_grid_position(&grid, pointer->at.x);
        if (turn.y != 0)
            wk_player_zoom(player, player->view.span * pow(wheel_zoom, turn.y), anchor);
        wk_player_pan(player, turn.x * wheel_pan * player->view.span);
        return;
    }
    for (guint i = 0; i < frame->regions->len; i++) {
        const wk_region *region = region_at(frame, i);
        if (region->kind != WK_REGION_PANE || !wk_holds(region->box, pointer->at)) continue;
        scroll_to(lab, region,
                  region->offset +
                      WHEEL_POINTS * (region->pane == WK_PANE_GRAPH_ACROSS ? turn.x : -turn.y));
    }
}
