// A kind of file that a run can write. Each is made as the events go by, in memory that does not
// grow with the run.
#ifndef WK_FORMAT_H
#define WK_FORMAT_H

#include "sim/judge/judge.h"
#include "sim/trace/file/writer.h"

// A format has the first three, or the last, or all.
typedef struct {
    void *(*new_state)(const wk_trace_header *header);
    void (*append_event)(void *state, const wk_event *event, GString *out);
    void (*free_state)(void *state);
    // After the `end` event.
    void (*append_verdict)(const wk_judge *judge, const char *scenario_path, GString *out);
} wk_format;

extern const wk_format wk_trace_format, wk_report_format, wk_perfetto_format, wk_vcd_format,
    wk_junit_format;

#endif
