// From one line of a trace to its event.
#ifndef WK_DECODER_H
#define WK_DECODER_H

#include <cJSON.h>

#include "sim/scenario/scenario.h"

// A line as text and as a tree.
typedef struct {
    const char *text;
    const cJSON *json;
    GString *problem; // where a function that returns false says why
} wk_line;

// Where in the text the value of the first member with this key starts, or null.
const char *wk_line_find(const wk_line *line, const char *key);

// Reads a whole number exactly, which cJSON's doubles cannot.
bool wk_line_get_number(const wk_line *line, const char *key, int64_t least, uint64_t most,
                        int64_t *number);

typedef struct wk_decoder wk_decoder;

wk_decoder *wk_decoder_new(const wk_scenario *scenario);
void wk_decoder_free(wk_decoder *decoder);

// Keys that the event's kind does not have are passed over.
bool wk_decoder_read(const wk_decoder *decoder, const wk_line *line, wk_event *event);

// Whether the name in this field is one that the event could be read back with.
bool wk_decoder_accepts_name(const wk_scenario *scenario, const wk_event *event,
                             const wk_field *field);

#endif
