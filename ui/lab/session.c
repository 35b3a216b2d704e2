#include "ui/lab/session.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "ui/lab/amend.h"

enum {
    SLICE_EVENTS = 4096,   // one advance stops after this many events,
    SLICE_NS = 1000000000, // or at the first one that is this far on;
    SLICE_US = 2000,       // and its stride shrinks if it takes the host longer than this
    FIRST_STRIDE_NS = 1000,
};

static bool read_document(const wk_session *session, wk_document *document, GString *errors) {
    *document = (wk_document){0};
    if (g_str_has_suffix(session->path, ".jsonl")) {
        document->reader = wk_reader_open(session->path, errors);
        if (!document->reader) return false;
        const wk_trace_header *header = wk_reader_header(document->reader);
        document->scenario = header->scenario;
        document->seed = header->seed;
        document->duration = header->duration;
    } else {
        document->scenario = document->loaded = wk_scenario_load(session->path, errors);
        if (!document->loaded) return false;
        document->seed = document->scenario->seed;
        document->duration = document->scenario->duration;
    }
    if (session->options.has_seed) document->seed = session->options.seed;
    return true;
}

static void free_document(wk_document *document) {
    g_clear_pointer(&document->loaded, wk_scenario_free);
    g_clear_pointer(&document->reader, wk_reader_free);
}

static void stop(wk_session *session) {
    g_clear_pointer(&session->run, wk_run_free);
    g_clear_pointer(&session->recording, wk_recording_free);
    g_clear_pointer(&session->acted, wk_scenario_free);
    g_string_truncate(session->damage, 0);
}

static void record(void *context, const wk_event *event) {
    wk_session *session = context;
    wk_recording_add(session->recording, event);
    if (session->source != WK_SOURCE_VIRTUAL) return;
    if (session->recording->end >= session->pause_at || event->t > session->pause_after) {
        session->cut = true;
        wk_run_pause(session->run);
    }
}

static void start(wk_session *session, wk_source source) {
    const wk_document *document = &session->document;
    const wk_scenario *scenario = session->acted ? session->acted : document->scenario;
    const wk_sink sink = {record, session};
    session->source = source;
    session->stride = FIRST_STRIDE_NS;
    session->recording = wk_recording_new(scenario, session->options.event_limit);
    if (source == WK_SOURCE_RECORDED) {
        wk_reader_read(document->reader, sink, session->damage);
        return;
    }
    const wk_run_options options = {
        .live = source == WK_SOURCE_LIVE,
        .duration = document->duration,
        .seed = document->seed,
        .sink = sink,
    };
    session->run = wk_run_new(scenario, &options);
    while (!session->recording->end) wk_session_advance(session);
}

// The scenario with the user's actions; NULL if there are none, or if it does not load.
static wk_scenario *parse_acted(const wk_session *session, GString *errors) {
    if (!session->acts->len) return NULL;
    const wk_scenario *scenario = session->document.scenario;
    g_autofree char *text =
        wk_amend_source(scenario, session->acts, scenario->seed, scenario->duration);
    return wk_scenario_parse(session->path, text, strlen(text), errors);
}

static bool load(wk_session *session, wk_source source, GString *errors) {
    wk_document document;
    if (!read_document(session, &document, errors)) return false;
    stop(session);
    free_document(&session->document);
    session->document = document;
    g_autoptr(GString) unused = g_string_new("");
    if (source != WK_SOURCE_RECORDED) session->acted = parse_acted(session, unused);
    if (!session->acted) g_ptr_array_set_size(session->acts, 0);
    start(session, source);
    return true;
}

bool wk_session_open(wk_session **session, const char *path, const wk_session_options *options,
                     GString *errors) {
    wk_session *opened = g_new0(wk_session, 1);
    opened->path = g_strdup(path);
    opened->options = *options;
    opened->acts = g_ptr_array_new_with_free_func(g_free);
    opened->damage = g_string_new("");
    wk_session_file_changed(opened);
    if (!read_document(opened, &opened->document, errors)) {
        wk_session_free(opened);
        return false;
    }
    wk_session_free(*session);
    *session = opened;
    const wk_source still = opened->document.reader ? WK_SOURCE_RECORDED : WK_SOURCE_VIRTUAL;
    start(opened, options->live ? WK_SOURCE_LIVE : still);
    return true;
}

void wk_session_free(wk_session *session) {
    if (!session) return;
    stop(session);
    free_document(&session->document);
    g_ptr_array_unref(session->acts);
    g_string_free(session->damage, true);
    g_free(session->path);
    g_free(session);
}

bool wk_session_is_running(const wk_session *session) {
    return session->run && !session->recording->ended;
}

void wk_session_advance(wk_session *session) {
    if (!wk_session_is_running(session)) return;
    wk_recording *recording = session->recording;
    const wk_time stride = session->source == WK_SOURCE_LIVE ? 0 : session->stride;
    const wk_time until = wk_time_add(wk_run_now(session->run), stride);
    const int64_t began_us = g_get_monotonic_time();
    session->pause_at = recording->end + SLICE_EVENTS;
    session->pause_after = recording->now + SLICE_NS;
    session->cut = false;
    if (!wk_run_advance(session->run, until)) return;
    recording->now = MAX(recording->now, MIN(until, wk_run_now(session->run)));

    // A loop that works but never waits gives no events, so the stride must bound it too.
    const bool slow = g_get_monotonic_time() - began_us > SLICE_US;
    session->stride = slow ? stride / 2 + 1 : wk_time_add(stride, stride);
    if (session->cut) session->stride = MIN(session->stride, SLICE_NS);
}

bool wk_session_file_changed(wk_session *session) {
    struct stat now;
    if (stat(session->path, &now) != 0 || !S_ISREG(now.st_mode)) return false;
    const struct stat before = session->stamp;
    session->stamp = now;
    return now.st_ino != before.st_ino || now.st_size != before.st_size ||
           now.st_mtim.tv_sec != before.st_mtim.tv_sec ||
           now.st_mtim.tv_nsec != before.st_mtim.tv_nsec;
}

bool wk_session_reload(wk_session *session, GString *errors) {
    return load(session, session->source, errors);
}

bool wk_session_rerun(wk_session *session, wk_source source, GString *errors) {
    if (source == WK_SOURCE_RECORDED) return load(session, source, errors);
    wk_scenario *acted = parse_acted(session, errors);
    if (!acted && session->acts->len) return false;
    stop(session);
    session->acted = acted;
    start(session, source);
    return true;
}

static const char *why_not_act(const wk_session *session) {
    if (session->source == WK_SOURCE_RECORDED) {
        return "A recorded run cannot be changed. Choose Virtual to run its scenario again.\n";
    }
    if (session->source == WK_SOURCE_LIVE && session->recording->ended) {
        return "This live run has ended. Press R to run it again.\n";
    }
    return NULL;
}

bool wk_session_act(wk_session *session, const wk_action *action, wk_time at, GString *errors) {
    const char *refusal = why_not_act(session);
    if (refusal) {
        g_string_append(errors, refusal);
        return false;
    }
    const bool live = session->source == WK_SOURCE_LIVE;
    if (live) at = wk_run_now(session->run);
    g_ptr_array_add(session->acts, wk_action_entry(session->recording->scenario, action, at));
    if (live) {
        const wk_step step = wk_action_step(action);
        wk_run_act(session->run, &step);
        return true;
    }
    if (wk_session_rerun(session, WK_SOURCE_VIRTUAL, errors)) return true;
    g_ptr_array_remove_index(session->acts, session->acts->len - 1);
    return false;
}

bool wk_session_undo(wk_session *session, GString *errors) {
    if (!session->acts->len) {
        g_string_append(errors, "There is no action to undo.\n");
        return false;
    }
    g_ptr_array_remove_index(session->acts, session->acts->len - 1);
    return wk_session_rerun(session, session->source, errors);
}

// Leaves errno set if it fails.
static bool write_new_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wx");
    if (!file) return false;
    const bool written = fputs(text, file) >= 0;
    if (fclose(file) == 0 && written) return true;
    const int cause = errno;
    (void)remove(path);
    errno = cause;
    return false;
}

char *wk_session_save(const wk_session *session, const char *folder, GString *errors) {
    const wk_document *document = &session->document;
    g_autofree char *text =
        wk_amend_source(document->scenario, session->acts, document->seed, document->duration);
    const bool piped = strcmp(session->path, "-") == 0;
    g_autofree char *stem = g_path_get_basename(piped ? "scenario" : session->path);
    char *dot = strrchr(stem, '.');
    if (dot) *dot = '\0';
    for (unsigned copy = 2;; copy++) {
        g_autofree char *name = g_strdup_printf("%s-%u.json", stem, copy);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (write_new_file(path, text)) return g_steal_pointer(&path);
        if (errno != EEXIST) {
            g_string_append_printf(errors, "%s: cannot be written: %s\n", path, g_strerror(errno));
            return NULL;
        }
    }
}
