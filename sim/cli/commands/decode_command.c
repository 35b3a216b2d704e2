#include <errno.h>
#include <stdio.h>

#include "sim/capture/retell.h"
#include "sim/cli/output.h"
#include "sim/judge/judge.h"
#include "sim/trace/file/writer.h"

enum { TRACE };

constexpr int MAX_CAPTURE_BYTES = 128 << 20;
constexpr int PIECE_BYTES = 1 << 16;

typedef struct {
    const wk_arguments *arguments;
    const char *path, *name;
    wk_output trace;
    wk_writer *writer;
} session;

static bool read_capture(const session *self, GString *bytes) {
    const bool is_piped = strcmp(self->path, "-") == 0;
    FILE *file = is_piped ? stdin : fopen(self->path, "rbe");
    char piece[PIECE_BYTES];
    while (file && !feof(file) && !ferror(file) && bytes->len <= MAX_CAPTURE_BYTES)
        wk_put_bytes(bytes, piece, fread(piece, 1, sizeof piece, file));
    const char *problem = !file || ferror(file) ? g_strerror(errno) : nullptr;
    if (file && !is_piped) (void)fclose(file);
    if (bytes->len > MAX_CAPTURE_BYTES) problem = "it is past the limit of 128 MiB";
    if (problem) wk_complain("%s: cannot be read: %s", self->name, problem);
    return !problem;
}

static void write_event(void *context, const wk_event *event) {
    session *self = context;
    wk_writer_append(self->writer, event, self->trace.pending);
    if (self->trace.pending->len >= PIECE_BYTES) wk_output_flush(&self->trace);
}

static void judge_event(void *judge, const wk_event *event) {
    wk_judge_accept(judge, event);
}

static bool write_trace(session *self, wk_records records, const wk_census *census,
                        const wk_scenario *scenario) {
    if (!wk_outputs_open((wk_output *[]){&self->trace}, 1, self->arguments)) return false;
    self->writer =
        wk_writer_new(&(wk_trace_header){.scenario = scenario, .duration = scenario->duration});
    wk_judge *judge = wk_judge_new(scenario, false, (wk_sink){write_event, self});
    const uint64_t left_out = wk_retell(records, census, scenario, (wk_sink){judge_event, judge});
    wk_judge_free(judge);
    wk_writer_free(self->writer);
    if (left_out) {
        wk_complain("%s: %" G_GUINT64_FORMAT " of its events are left out, since they name "
                    "something that does not fit; call wk_capture_begin before all else, and keep "
                    "each task and object at an address of its own",
                    self->name, left_out);
    }
    return wk_output_close(&self->trace);
}

// Firmware that runs for ever is always cut, so that is no failure.
static wk_exit_status explain_ending(const session *self, const wk_records *end) {
    static const char *const endings[] = {
        [WK_RECORDS_CUT] = "is cut",
        [WK_RECORDS_DAMAGED] = "is damaged, or has lost bytes,",
        [WK_RECORDS_RESTARTED] = "begins again, as after a reset,",
        [WK_RECORDS_TOO_LONG] = "passes the limit of 100 days",
    };
    if (end->state == WK_RECORDS_ENDED) return WK_EXIT_OK;
    g_autoptr(GString) time = g_string_new(nullptr);
    wk_put_time(time, end->now);
    wk_complain("%s: the capture %s after byte %zu; the trace holds all before that, up to %s",
                self->name, endings[end->state], end->offset, time->str);
    return end->state == WK_RECORDS_CUT ? WK_EXIT_OK : WK_EXIT_BAD_INPUT;
}

static wk_exit_status convert(session *self, wk_records records) {
    wk_census census = wk_census_take(records);
    g_autofree char *title = g_filename_display_basename(self->name);
    g_autoptr(GString) errors = g_string_new(nullptr);
    wk_scenario *scenario = wk_census_to_scenario(&census, title, errors);
    wk_exit_status status = WK_EXIT_BAD_INPUT;
    if (!scenario) {
        wk_complain(
            "%s: what the capture describes up to byte %zu makes no system that can be shown:",
            self->name, census.end.offset);
        (void)fputs(errors->str, stderr);
    } else if (write_trace(self, records, &census, scenario)) {
        status = explain_ending(self, &census.end);
    }
    g_clear_pointer(&scenario, wk_scenario_free);
    wk_census_clear(&census);
    return status;
}

static wk_exit_status decode(const wk_arguments *arguments) {
    const char *path = arguments->files->pdata[0];
    session self = {.arguments = arguments,
                    .path = path,
                    .name = strcmp(path, "-") == 0 ? "standard input" : path,
                    .trace.path = arguments->values[TRACE] ? arguments->values[TRACE] : "-"};
    g_autoptr(GString) bytes = g_string_new(nullptr);
    if (!read_capture(&self, bytes)) return WK_EXIT_BAD_INPUT;
    g_autoptr(GString) problem = g_string_new(nullptr);
    wk_records records;
    if (!wk_records_open(&records, (const uint8_t *)bytes->str, bytes->len, problem)) {
        return wk_complain("%s: %s", self.name, problem->str);
    }
    return convert(&self, records);
}

const wk_command wk_decode_command = {
    .name = "decode",
    .summary = "Turn a capture from a chip into a trace that the lab opens",
    .details =
        "FILE holds the bytes that firmware gave to the hook of wk_capture_begin. A capture\n"
        "that is cut or damaged gives the trace up to there. Exit status: 0, or 2 for\n"
        "damage, bad input or usage, or an output that cannot be written.",
    .example = "waken decode capture.bin --trace board.jsonl",
    .file_noun = "capture",
    .options = {[TRACE] = {"trace", "OUT.jsonl", "Write the trace here, not to standard output"}},
    .run = decode,
};
