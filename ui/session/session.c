#include "ui/session/session.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "sim/places.h"
#include "sim/trace/text.h"
#include "ui/session/amend.h"

constexpr int SLICE_EVENTS = 4096;      // one advance stops after this many events,
constexpr int SLICE_NS = 1'000'000'000; // or at the first one that is this far on;
constexpr int SLICE_US = 2000; // and its stride shrinks if it takes the host longer than this
constexpr int FIRST_STRIDE_NS = 1000;

static wk_firmware_use use_for(wk_source source) {
    return source == WK_SOURCE_LIVE ? WK_FIRMWARE_LIVE : WK_FIRMWARE_VIRTUAL;
}

static void watch_all(wk_session *session, const char *const *paths) {
    for (; *paths; paths++) wk_watch_list_add(session->watched, *paths);
}

static bool read_document(wk_session *session, wk_source source, wk_document *document,
                          GString *errors) {
    const wk_firmware_options c = {.sources = (const char *const *)session->sources,
                                   .use = use_for(source)};
    if (!wk_document_read(document, session->path, &c, errors)) return false;
    if (document->firmware) watch_all(session, wk_firmware_inputs(document->firmware));
    if (session->options.has_seed) document->seed = session->options.seed;
    const char *replay = session->options.replay;
    if (!replay || wk_document_add_replay(document, replay, errors)) return true;
    wk_document_clear(document);
    return false;
}

// What one run is made of, besides the document.
typedef struct {
    wk_scenario *acted;
    wk_firmware *firmware;
} makings;

static bool prepare(const wk_session *session, const wk_document *document, makings *made,
                    GString *errors) {
    const wk_scenario *scenario = document->scenario;
    *made = (makings){};
    if (!document->firmware && scenario->source_count) {
        wk_put(errors,
               "This trace is of C firmware. To run that, open its scenario and C files.\n");
        return false;
    }
    if (session->acts->len) {
        g_autoptr(GString) source = g_string_new(nullptr);
        wk_scenario_append_source(scenario, source);
        g_autofree char *text = wk_amend_source(source->str, scenario, session->acts,
                                                scenario->seed, scenario->duration);
        scenario = made->acted = wk_scenario_parse(session->path, text, strlen(text), errors);
    }
    if (!scenario || !document->firmware) return scenario != nullptr;
    made->firmware = wk_firmware_copy(document->firmware, scenario, session->path, errors);
    if (!made->firmware) g_clear_pointer(&made->acted, wk_scenario_free);
    return made->firmware != nullptr;
}

static void stop(wk_session *session) {
    g_clear_pointer(&session->run, wk_run_free);
    g_clear_pointer(&session->recording, wk_recording_free);
    g_clear_pointer(&session->firmware, wk_firmware_free);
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

static void start(wk_session *session, wk_source source, makings made) {
    session->acted = made.acted;
    session->firmware = made.firmware;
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
        .firmware = session->firmware,
        .duration = document->duration,
        .seed = document->seed,
        .sink = sink,
        .guide = document->replay ? wk_replay_guide(document->replay) : nullptr,
    };
    session->run = wk_run_new(scenario, &options);
    while (!session->recording->end) wk_session_advance(session);
}

// The user's actions are dropped if they do not fit the document.
static bool read_and_prepare(wk_session *session, wk_source source, wk_document *document,
                             makings *made, GString *errors) {
    g_autoptr(GString) unused = g_string_new(nullptr);
    *made = (makings){};
    if (!read_document(session, source, document, errors)) return false;
    if (source != WK_SOURCE_RECORDED && prepare(session, document, made, unused)) return true;
    g_ptr_array_set_size(session->acts, 0);
    if (source == WK_SOURCE_RECORDED || prepare(session, document, made, errors)) return true;
    wk_document_clear(document);
    return false;
}

static bool load(wk_session *session, wk_source source, GString *errors) {
    wk_document document;
    makings made;
    if (!read_and_prepare(session, source, &document, &made, errors)) return false;
    stop(session);
    wk_document_clear(&session->document);
    session->document = document;
    start(session, source, made);
    return true;
}

// Unless some are named: a C file itself, or the C of a lesson that ships with waken.
static GStrv list_sources(const char *path, const char *const *named) {
    if (named && *named) return g_strdupv((char **)named);
    g_autofree char *own = g_str_has_suffix(path, ".c") ? g_strdup(path) : wk_shipped_source(path);
    return g_strdupv((char *[]){own, nullptr});
}

bool wk_session_open(wk_session **session, const char *path, const char *const *sources,
                     const wk_session_options *options, GString *errors) {
    wk_session *opened = g_new0(wk_session, 1);
    opened->path = g_strdup(path);
    opened->sources = list_sources(path, sources);
    opened->options = *options;
    opened->acts = g_ptr_array_new_with_free_func(g_free);
    opened->damage = g_string_new("");
    opened->watched = wk_watch_list_new();
    wk_watch_list_add(opened->watched, path);
    watch_all(opened, (const char *const *)opened->sources);
    const wk_source still =
        g_str_has_suffix(path, ".jsonl") ? WK_SOURCE_RECORDED : WK_SOURCE_VIRTUAL;
    const wk_source source = options->live ? WK_SOURCE_LIVE : still;
    makings made;
    if (!read_and_prepare(opened, source, &opened->document, &made, errors)) {
        wk_session_free(opened);
        return false;
    }
    wk_session_free(*session);
    *session = opened;
    start(opened, source, made);
    return true;
}

void wk_session_free(wk_session *session) {
    if (!session) return;
    stop(session);
    wk_document_clear(&session->document);
    g_hash_table_unref(session->watched);
    g_strfreev(session->sources);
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
    return wk_watch_list_changed(session->watched);
}

const uint32_t *wk_session_frame_sizes(const wk_session *session) {
    const wk_reader *reader = session->document.reader;
    return reader ? wk_reader_header(reader)->frame_sizes
                  : wk_firmware_frame_sizes(session->firmware);
}

bool wk_session_reload(wk_session *session, GString *errors) {
    return load(session, session->source, errors);
}

bool wk_session_rerun(wk_session *session, wk_source source, GString *errors) {
    if (session->document.replay && source != WK_SOURCE_VIRTUAL) {
        wk_put(errors, "A replay is exact only in virtual time.\n");
        return false;
    }
    const bool needs_compiling = session->firmware && use_for(source) != use_for(session->source);
    if (source == WK_SOURCE_RECORDED || needs_compiling) return load(session, source, errors);
    makings made;
    if (!prepare(session, &session->document, &made, errors)) return false;
    stop(session);
    start(session, source, made);
    return true;
}

static const char *why_not_act(const wk_session *session) {
    if (session->source == WK_SOURCE_RECORDED) {
        return "A recorded run cannot be changed. Choose Virtual to run its scenario again.\n";
    }
    if (session->document.replay) return "A replay cannot be changed. Open its scenario alone.\n";
    if (session->source == WK_SOURCE_LIVE && session->recording->ended) {
        return "This live run has ended. Press R to run it again.\n";
    }
    return nullptr;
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
    g_autofree char *source = wk_document_text(document);
    if (!source) {
        wk_put(errors,
               "With C firmware, only a scenario that was opened as a file can be saved.\n");
        return nullptr;
    }
    g_autofree char *text = wk_amend_source(source, document->scenario, session->acts,
                                            document->seed, document->duration);
    const bool piped = strcmp(session->path, "-") == 0;
    g_autofree char *stem = g_path_get_basename(piped ? "scenario" : session->path);
    char *dot = strrchr(stem, '.');
    if (dot) *dot = '\0';
    for (unsigned copy = 2;; copy++) {
        g_autofree char *name = g_strdup_printf("%s-%u.json", stem, copy);
        g_autofree char *path = g_build_filename(folder, name, nullptr);
        if (write_new_file(path, text)) return g_steal_pointer(&path);
        if (errno != EEXIST) {
            g_string_append_printf(errors, "%s: cannot be written: %s\n", path, g_strerror(errno));
            return nullptr;
        }
    }
}
