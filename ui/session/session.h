// One open file, and the run that fills a recording from it: virtual, live, or read from a trace.
//
// Whatever returns false has appended the reason to `errors`, and has left the session as it was.
// Whatever reruns it replaces `recording`, and the scenario that goes with it.
#ifndef WK_UI_SESSION_H
#define WK_UI_SESSION_H

#include "sim/run/run.h"
#include "ui/record/recording.h"
#include "ui/session/action.h"
#include "ui/session/document.h"
#include "ui/session/watch.h"

typedef enum { WK_SOURCE_VIRTUAL, WK_SOURCE_LIVE, WK_SOURCE_RECORDED } wk_source;

typedef struct {
    bool live, has_seed;
    uint64_t seed;
    uint64_t event_limit;
    const char *replay; // as for wk_replay_new, or null
} wk_session_options;

typedef struct {
    char *path;
    GStrv sources; // its C files
    wk_session_options options;
    wk_watch_list *watched;
    wk_document document;
    GPtrArray *acts;       // the user's entries for `events`, in JSON
    wk_scenario *acted;    // the document's scenario with them, if there are any
    wk_firmware *firmware; // this run's copy of the document's

    wk_source source;
    wk_run *run; // null for a recorded one
    wk_recording *recording;
    GString *damage; // where and why a trace stops short

    // These keep each advance short.
    wk_time stride, pause_after;
    uint64_t pause_at;
    bool cut;
} wk_session;

// Replaces `*session`, which may be null, so that two runs never exist at once. `path` is as for
// wk_document_read, and `sources` may be null. The recording has at least its first event.
bool wk_session_open(wk_session **session, const char *path, const char *const *sources,
                     const wk_session_options *options, GString *errors);
void wk_session_free(wk_session *session);

// Whether events are still to come. Advancing takes a moment, and never waits for a live run.
bool wk_session_is_running(const wk_session *session);
void wk_session_advance(wk_session *session);

// True once for each change to the file, its C, or a header of that.
bool wk_session_file_changed(wk_session *session);

// By task, with 0 for a script; or null.
const uint32_t *wk_session_frame_sizes(const wk_session *session);

// Keeps the user's actions, unless the new text leaves them no meaning.
bool wk_session_reload(wk_session *session, GString *errors);

bool wk_session_rerun(wk_session *session, wk_source source, GString *errors);

// In virtual time this reruns, with the action at `at`; a live run takes it now.
bool wk_session_act(wk_session *session, const wk_action *action, wk_time at, GString *errors);
bool wk_session_undo(wk_session *session, GString *errors);

// Writes the scenario, with the user's actions, to a new file in `folder`. Returns its path, to be
// freed with g_free, or null.
char *wk_session_save(const wk_session *session, const char *folder, GString *errors);

#endif
