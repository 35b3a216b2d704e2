// The trace as JSON, one event a line.
#ifndef WK_WRITER_H
#define WK_WRITER_H

#include "sim/scenario/scenario.h"

// What the first line says of the run.
typedef struct {
    const wk_scenario *scenario;
    uint64_t seed;
    wk_time duration;
    bool live;
    const uint32_t *frame_sizes; // by task, with 0 for a script; or null
} wk_trace_header;

typedef struct wk_writer wk_writer;

wk_writer *wk_writer_new(const wk_trace_header *header);
void wk_writer_free(wk_writer *writer);

// Appends one line, with its newline.
void wk_writer_append(wk_writer *writer, const wk_event *event, GString *out);

// An optional field is left out of its line while it has its default.
static inline bool wk_field_is_optional(const wk_field *field) {
    return field->type == WK_FIELD_NAME || field->type == WK_FIELD_TEXT ||
           field->type == WK_FIELD_STEP || field->type == WK_FIELD_CORE;
}

static inline int64_t wk_field_default(const wk_field *field) {
    return field->type == WK_FIELD_CORE ? WK_NO_CORE : 0;
}

#endif
