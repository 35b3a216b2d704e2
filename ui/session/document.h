// Files as they were read: a scenario with any firmware, or a trace that holds a scenario.
#ifndef WK_UI_DOCUMENT_H
#define WK_UI_DOCUMENT_H

#include "sim/explore/replay.h"
#include "sim/firmware/firmware.h"
#include "sim/trace/file/reader.h"

typedef struct {
    wk_scenario *loaded;
    wk_reader *reader;
    const wk_scenario *scenario;
    uint64_t seed;
    wk_time duration;

    wk_firmware *firmware; // never run itself, so that each run's copy starts afresh
    bool has_warnings;     // from the compiler, which are on standard error
    wk_replay *replay;     // which decides how every run of it goes, or null
    char *replay_doubts;   // what has changed since that was saved
    char *own_text;        // with firmware: the file's JSON, without what the C declares
    GPtrArray *listings;   // for each of the scenario's sources, its lines to show; or none
} wk_document;

// `path` is a trace if it ends in .jsonl, and is firmware that stands alone if it ends in .c. With
// a trace, the C files are only shown. Returns false after appending to `errors`.
bool wk_document_read(wk_document *document, const char *path, const wk_firmware_options *c,
                      GString *errors);
bool wk_document_add_replay(wk_document *document, const char *which, GString *errors);
void wk_document_clear(wk_document *document);

// The JSON that a user would save: it loads beside the same C files.
char *wk_document_text(const wk_document *document);

#endif
