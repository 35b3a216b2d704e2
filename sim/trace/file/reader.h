// Reads a recorded trace back into the scenario and the events that made it.
#ifndef WK_READER_H
#define WK_READER_H

#include "sim/trace/file/writer.h"

typedef struct wk_reader wk_reader;

typedef enum {
    WK_READ_WHOLE,     // up to its `end` event
    WK_READ_CUT_SHORT, // every whole line was read, but there is no `end`
    WK_READ_BAD,       // the events before the bad line were delivered
} wk_read_result;

// Reads the first line. The path "-" is standard input. Returns null for what is not a trace, and
// appends a line to `errors`.
wk_reader *wk_reader_open(const char *path, GString *errors);
void wk_reader_free(wk_reader *reader);

// The header and its scenario live as long as the reader.
const wk_trace_header *wk_reader_header(const wk_reader *reader);

// Gives `sink` every event, from `scenario` on, the judge's own (spans, findings) included. Times
// never go back, and each name is a symbol whose role suits its field. Unless the trace is whole,
// appends to `message` a line with the place and the cause. Call it once.
wk_read_result wk_reader_read(wk_reader *reader, wk_sink sink, GString *message);

#endif
