// Everything that the window shows. Controls change it, and the views only read it.
#ifndef WK_UI_LAB_H
#define WK_UI_LAB_H

#include "ui/lab/diagram.h"
#include "ui/lab/library.h"
#include "ui/lab/picker.h"
#include "ui/lab/player.h"
#include "ui/lab/rows.h"
#include "ui/record/filter.h"
#include "ui/session/session.h"

// Where the keys go.
typedef enum { WK_FOCUS_RUN, WK_FOCUS_SEARCH, WK_FOCUS_PICKER, WK_FOCUS_HELP } wk_focus;

// Each scrolls by itself.
typedef enum {
    WK_PANE_ROWS,
    WK_PANE_QUEUES,
    WK_PANE_TRACE,
    WK_PANE_GRAPH,
    WK_PANE_GRAPH_ACROSS,
    WK_PANE_CAUSES,
    WK_PANE_SCRIPT,
    WK_PANE_NARRATION,
    WK_PANE_PICKER,
    WK_PANE_SHELF, // and one more for each further shelf
    WK_PANE_COUNT = WK_PANE_SHELF + WK_SHELF_COUNT,
} wk_pane;

// Until the user scrolls a pane, it keeps what matters in view by itself.
typedef struct {
    bool by_user;
    double offset;
} wk_scroll;

// Where the cursor is to go, once the run has been simulated that far.
typedef struct {
    bool set, to_action;
    wk_time time;
    uint64_t events_after; // how many events at that very time follow the cursor's
    double across;         // where the cursor was in the view, from 0 to 1; or NAN
} wk_goal;

typedef struct {
    wk_session_options options;
    char *library_root, *save_folder;
    GArray *books;
    uint32_t book; // the one that the menu points at
    bool in_menu, quit;

    wk_session *session; // null until a file is opened; the rest of this group is about it
    wk_player player;
    wk_goal goal;
    int64_t unasked_us; // spent working since the cursor last moved
    wk_rows rows;
    wk_diagram diagram;
    wk_filter filter;
    wk_id selected;

    bool selection_follows; // the task of the latest event, until the user chooses
    bool unframed;          // the run is so far too short to tell how much of it to show
    bool measured;
    double measure_from, measure_to; // positions on the axis

    wk_focus focus;
    wk_picker picker;
    bool shows_graph, shows_about, light;
    wk_scroll scrolls[WK_PANE_COUNT];
    float split;     // the timeline's share of the height; 0 to suit its rows
    int size_notch;  // larger or smaller text than the display asks for
    GString *error;  // stays until the file is mended, or it is dismissed
    GString *notice; // stays until the next control
} wk_lab;

// Open a file, or show the menu of those under `library_root`, before anything else.
wk_lab *wk_lab_new(const char *library_root, const wk_session_options *options);
void wk_lab_free(wk_lab *lab);

// A file that does not load leaves its message in `error`, and the lab as it was.
bool wk_lab_open(wk_lab *lab, const char *path);
bool wk_lab_open_with(wk_lab *lab, const char *path, const char *const *c_files);
void wk_lab_show_menu(wk_lab *lab);

// These run the file again, and keep the cursor's time, the view and the choices.
void wk_lab_reload(wk_lab *lab);
void wk_lab_act(wk_lab *lab, wk_action action);
void wk_lab_undo(wk_lab *lab);

// Runs the file again from its start.
void wk_lab_rerun(wk_lab *lab, wk_source source);

// Simulates that far first, if need be.
void wk_lab_go_to_time(wk_lab *lab, wk_time time);
void wk_lab_select(wk_lab *lab, wk_id id);
void wk_lab_fold_tiers(wk_lab *lab, bool folded);

// To be called after the cursor has moved, so that the panes follow it.
void wk_lab_cursor_moved(wk_lab *lab);

// How soon wk_lab_tick is needed again.
typedef enum {
    WK_LAB_IDLE,      // only to watch the file
    WK_LAB_LISTENING, // a live run goes on, though the cursor stands still
    WK_LAB_PLAYING,   // every frame
    WK_LAB_WORKING,   // at once: it is simulating or searching
} wk_lab_activity;

wk_lab_activity wk_lab_activity_of(const wk_lab *lab);

// Does a few milliseconds of work, and plays on by this long. Returns whether anything changed.
bool wk_lab_tick(wk_lab *lab, double seconds);

// Works until nothing is left to simulate or search.
void wk_lab_settle(wk_lab *lab);

static inline const wk_scenario *wk_lab_scenario(const wk_lab *lab) {
    return lab->session->recording->scenario;
}

#endif
