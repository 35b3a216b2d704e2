// waken's own two formats.
#include "sim/export/format.h"

#include "sim/judge/report/report.h"

static void *new_writer(const wk_trace_header *header) {
    return wk_writer_new(header);
}

static void append_line(void *writer, const wk_event *event, GString *out) {
    wk_writer_append(writer, event, out);
}

static void free_writer(void *writer) {
    wk_writer_free(writer);
}

const wk_format wk_trace_format = {
    .new_state = new_writer, .append_event = append_line, .free_state = free_writer};

static void append_report(const wk_judge *judge, const char *, GString *out) {
    wk_report_append_json(judge, out);
}

const wk_format wk_report_format = {.append_verdict = append_report};
