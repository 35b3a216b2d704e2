#include "sim/trace/file/reader.h"

#include <errno.h>
#include <stdio.h>

#include "sim/trace/file/decoder.h"
#include "sim/trace/text.h"

// The first line holds the largest scenario file, with escapes, and a list of its tasks.
constexpr int MAX_LINE_BYTES = 8 * WK_MAX_FILE_BYTES;

struct wk_reader {
    FILE *file;
    char *name;
    uint64_t line_number;
    GString *text;
    cJSON *json;
    wk_line line;
    wk_trace_header header;
    wk_scenario *scenario;
    wk_decoder *decoder;
};

typedef enum { LINE_READ, LINE_NONE, LINE_CUT, LINE_BAD } line_status;

static line_status bad_line(wk_reader *reader, const char *problem) {
    wk_put(reader->line.problem, problem);
    return LINE_BAD;
}

// Passes over blank lines. They count towards the next one's length, since a pipe may never end.
static line_status read_text(wk_reader *reader) {
    GString *const text = g_string_truncate(reader->text, 0);
    size_t count = 0;
    reader->line_number++;
    for (int byte; (byte = getc_unlocked(reader->file)) != EOF;) {
        if (byte == '\n' && text->len > 0) return LINE_READ;
        if (byte == '\0') return bad_line(reader, "a zero byte; a trace is UTF-8 text");
        if (++count > MAX_LINE_BYTES) return bad_line(reader, "a line past the limit of 128 MiB");
        reader->line_number += byte == '\n';
        if (text->len > 0 || !g_ascii_isspace(byte)) g_string_append_c(text, (char)byte);
    }
    if (ferror(reader->file)) return bad_line(reader, g_strerror(errno));
    return text->len > 0 ? LINE_CUT : LINE_NONE;
}

// A last line with no newline counts if it is whole.
static line_status read_line(wk_reader *reader) {
    const line_status status = read_text(reader);
    if (status == LINE_NONE || status == LINE_BAD) return status;

    cJSON_Delete(reader->json);
    reader->json =
        cJSON_ParseWithLengthOpts(reader->text->str, reader->text->len + 1, nullptr, true);
    reader->line.json = reader->json;
    reader->line.text = reader->text->str;
    if (cJSON_IsObject(reader->json)) return LINE_READ;
    return status == LINE_CUT ? LINE_CUT
                              : bad_line(reader, "not a JSON object; a trace has one on each line");
}

static void put_problem(const wk_reader *reader, GString *out) {
    wk_put_text(out, reader->name);
    g_string_append_printf(out, ":%" G_GUINT64_FORMAT ": %s\n", reader->line_number,
                           reader->line.problem->str);
}

// The loader gets the very text, since cJSON's tree has lost the digits of large numbers.
static bool load_source(wk_reader *reader) {
    const char *start = wk_line_find(&reader->line, "source");
    const char *end = start;
    if (start) cJSON_Delete(cJSON_ParseWithOpts(start, &end, false));
    g_autoptr(GString) errors = g_string_new(nullptr);
    if (start) reader->scenario = wk_scenario_parse("source", start, (size_t)(end - start), errors);
    if (reader->scenario) return true;
    g_string_append_printf(reader->line.problem, "the scenario in \"source\" %s%s",
                           start ? "does not load:\n" : "is missing", g_strchomp(errors->str));
    return false;
}

static bool read_header(wk_reader *reader) {
    const wk_line *line = &reader->line;
    const line_status status = read_line(reader);
    if (status == LINE_BAD) return false;
    const char *event = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(line->json, "event"));
    if (g_strcmp0(event, wk_event_names[WK_EVENT_SCENARIO]) != 0) {
        wk_put(line->problem, status == LINE_NONE ? "the file is empty; " : "");
        wk_put(line->problem, "a trace begins with a whole \"scenario\" event, as written by "
                              "`waken run FILE --trace OUT.jsonl`");
        return false;
    }
    int64_t version = 0;
    if (!wk_line_get_number(line, "version", 0, INT64_MAX, &version)) return false;
    if (version > WK_FORMAT_VERSION) {
        g_string_printf(line->problem,
                        "this trace has format version %" G_GINT64_FORMAT
                        ", which is newer than this waken's (%d); update waken",
                        version, WK_FORMAT_VERSION);
        return false;
    }
    int64_t seed = 0;
    int64_t duration = 0;
    if (!wk_line_get_number(line, "seed", 0, UINT64_MAX, &seed) ||
        !wk_line_get_number(line, "duration_ns", 0, WK_MAX_TIME, &duration) ||
        !load_source(reader)) {
        return false;
    }
    reader->header = (wk_trace_header){
        .scenario = reader->scenario,
        .seed = (uint64_t)seed,
        .duration = (wk_time)duration,
        .live = cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(line->json, "live")),
    };
    reader->decoder = wk_decoder_new(reader->scenario);
    return true;
}

wk_reader *wk_reader_open(const char *path, GString *errors) {
    const bool is_stdin = strcmp(path, "-") == 0;
    wk_reader *reader = g_new0(wk_reader, 1);
    reader->name = g_utf8_make_valid(is_stdin ? "standard input" : path, -1);
    reader->text = g_string_new(nullptr);
    reader->line.problem = g_string_new(nullptr);
    reader->file = is_stdin ? stdin : fopen(path, "rbe");
    if (!reader->file) {
        const char *cause = g_strerror(errno);
        wk_put_text(errors, reader->name);
        g_string_append_printf(errors, ": cannot be read: %s\n", cause);
    } else if (read_header(reader)) {
        return reader;
    } else {
        put_problem(reader, errors);
    }
    wk_reader_free(reader);
    return nullptr;
}

void wk_reader_free(wk_reader *reader) {
    if (reader->file && reader->file != stdin) (void)fclose(reader->file);
    g_clear_pointer(&reader->decoder, wk_decoder_free);
    g_clear_pointer(&reader->scenario, wk_scenario_free);
    cJSON_Delete(reader->json);
    g_string_free(reader->text, TRUE);
    g_string_free(reader->line.problem, TRUE);
    g_free(reader->name);
    g_free(reader);
}

const wk_trace_header *wk_reader_header(const wk_reader *reader) {
    return &reader->header;
}

static line_status read_event(wk_reader *reader, const wk_event *previous, wk_event *event) {
    const line_status status = read_line(reader);
    if (status == LINE_NONE || status == LINE_BAD) return status;
    if (previous->kind == WK_EVENT_END) return bad_line(reader, "more follows the \"end\" event");
    if (status == LINE_CUT) return status;
    if (!wk_decoder_read(reader->decoder, &reader->line, event)) return LINE_BAD;
    if (event->kind == WK_EVENT_SCENARIO) return bad_line(reader, "a second trace begins here");
    if (event->t < previous->t) return bad_line(reader, "\"t\" is before that of the line above");
    return LINE_READ;
}

wk_read_result wk_reader_read(wk_reader *reader, wk_sink sink, GString *message) {
    wk_event event = {.kind = WK_EVENT_SCENARIO, .who = WK_ID_WORLD, .core = WK_NO_CORE};
    wk_event last;
    line_status status;
    do {
        last = event;
        sink.accept(sink.context, &event);
        status = read_event(reader, &last, &event);
    } while (status == LINE_READ);

    if (status != LINE_BAD && last.kind == WK_EVENT_END) return WK_READ_WHOLE;
    if (status != LINE_BAD) {
        wk_put(reader->line.problem, "the trace is cut short; it was read up to ");
        wk_put_time(reader->line.problem, last.t);
    }
    put_problem(reader, message);
    return status == LINE_BAD ? WK_READ_BAD : WK_READ_CUT_SHORT;
}
