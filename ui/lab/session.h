// One open file, and the run that fills a recording from it: virtual, live, or read from a trace.
//
// Whatever returns false has appended the reason to `errors`, and has left the session as it was.
// Whatever reruns it replaces `recording`, and the scenario that goes with it.
#ifndef WK_UI_SESSION_H
#define WK_UI_SESSION_H

#include <sys/stat.h>

#include "sim/run/run.h"
#include "sim/trace/reader.h"
#include "ui/lab/action.h"
#include "ui/record/recording.h"

typedef enum { WK_SOURCE_VIRTUAL, WK_SOURCE_LIVE, WK_SOURCE_RECORDED } wk_source;

typedef struct {
    bool live, has_seed;
    uint64_t seed;
    uint64_t event_limit;
} wk_session_options;

// A file as it was read: a scenario, or a trace that holds one.
typedef struct {
    wk_scenario *loaded;
    wk_reader *reader;
    const wk_scenario *scenario;
    uint64_t seed;
    wk_time duration;
} wk_document;

typedef struct {
    char *path;
    wk_session_options options;
    struct stat stamp;
    wk_document document;
    GPtrArray *acts;    // the user's entries for `events`, in JSON
    wk_scenario *acted; // the document's scenario with them, if there are any

    wk_source source;
    wk_run *run; // NULL for a recorded one
    wk_recording *recording;
    GString *damage; // where and why a trace stops short

    // These keep each advance short.
    wk_time stride, pause_after;
    uint64_t pause_at;
    bool cut;
} wk_session;

// Replaces `*session`, which may be NULL, so that two runs never exist at once. A file whose name
// ends in .jsonl is a trace. The recording has at least its first event.
bool wk_session_open(wk_session **session, const char *path, const wk_session_options *options,
                     GString *errors);
void wk_session_free(wk_session *session);

// Whether events are still to come. Advancing takes a moment, and never waits for a live run.
bool wk_session_is_running(const wk_session *session);
void wk_session_advance(wk_session *session);

// True once for each change to the file.
bool wk_session_file_changed(wk_session *session);

// Keeps the user's actions, unless the new text leaves them no meaning.
bool wk_session_reload(wk_session *session, GString *errors);

bool wk_session_rerun(wk_session *session, wk_source source, GString *errors);

// In virtual time this reruns, with the action at `at`; a live run takes it now.
bool wk_session_act(wk_session *session, const wk_action *action, wk_time at, GString *errors);
bool wk_session_undo(wk_session *session, GString *errors);

// Writes the scenario, with the user's actions, to a new file in `folder`. Returns its path, to be
// freed with g_free, or NULL.
char *wk_session_save(const wk_session *session, const char *folder, GString *errors);

#endif
