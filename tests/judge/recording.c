// The trace's writer and reader.
#include <glob.h>
#include <unistd.h>

#include "sim/run/run.h"
#include "sim/trace/file/reader.h"
#include "tests/judge/stream.h"

typedef struct {
    wk_writer *writer;
    GString *text;
    GArray *events;
} recording;

static recording start_recording(const wk_trace_header *header) {
    return (recording){wk_writer_new(header), g_string_new(nullptr),
                       g_array_new(FALSE, FALSE, sizeof(wk_event))};
}

static void record(void *context, const wk_event *event) {
    recording *self = context;
    wk_writer_append(self->writer, event, self->text);
    g_array_append_val(self->events, *event);
}

static void free_recording(const recording *self) {
    wk_writer_free(self->writer);
    g_string_free(self->text, TRUE);
    g_array_unref(self->events);
}

static wk_reader *open_text(const char *text, GString *errors) {
    g_autofree char *path = nullptr;
    close(g_file_open_tmp("waken-XXXXXX.jsonl", &path, nullptr));
    ck_assert(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, nullptr));
    wk_reader *reader = wk_reader_open(path, errors);
    unlink(path);
    return reader;
}

static void assert_same_events(const GArray *written, const GArray *read) {
    ck_assert_uint_eq(written->len, read->len);
    for (guint i = 0; i < read->len; i++) {
        const wk_event *before = &g_array_index(written, wk_event, i);
        const wk_event *after = &g_array_index(read, wk_event, i);
        const wk_event_shape *shape = &wk_event_shapes[before->kind];
        for (const wk_field *field = shape->fields; field < shape->fields + shape->field_count;
             field++) {
            if (wk_event_get(before, field->member) == wk_event_get(after, field->member)) continue;
            ck_abort_msg("line %u: %s.%s differs", i + 1, wk_event_names[before->kind],
                         field->name);
        }
    }
}

static void assert_round_trip(wk_scenario *scenario) {
    const wk_trace_header header = {
        .scenario = scenario, .seed = UINT64_MAX - 1, .duration = scenario->duration};
    recording written = start_recording(&header);
    wk_run *run = wk_run_new(scenario, &(wk_run_options){.duration = header.duration,
                                                         .seed = header.seed,
                                                         .sink = {record, &written}});
    while (wk_run_advance(run, WK_NEVER)) continue;
    wk_run_free(run);

    g_autoptr(GString) errors = g_string_new(nullptr);
    wk_reader *reader = open_text(written.text->str, errors);
    ck_assert_msg(reader != nullptr, "%s", errors->str);
    recording read = start_recording(wk_reader_header(reader));
    const wk_read_result result = wk_reader_read(reader, (wk_sink){record, &read}, errors);
    ck_assert_msg(result == WK_READ_WHOLE, "%s: %s", scenario->title, errors->str);
    ck_assert_msg(g_string_equal(written.text, read.text), "%s differs", scenario->title);
    assert_same_events(written.events, read.events);

    free_recording(&read);
    free_recording(&written);
    wk_reader_free(reader);
    wk_scenario_free(scenario);
}

START_TEST(every_case_reads_back_as_it_was_written) {
    glob_t cases;
    ck_assert_int_eq(glob(SOURCE_ROOT "/tests/cases/*/*.json", 0, nullptr, &cases), 0);
    g_autoptr(GString) errors = g_string_new(nullptr);
    for (size_t i = 0; i < cases.gl_pathc; i++) {
        wk_scenario *scenario = wk_scenario_load(cases.gl_pathv[i], errors);
        ck_assert_msg(scenario != nullptr, "%s", errors->str);
        assert_round_trip(scenario);
    }
    globfree(&cases);
}
END_TEST

START_TEST(shared_names_and_large_numbers_read_back) {
    g_autofree char *source = g_strdelimit(
        g_strdup("{'duration':'1ms','title':'\\'source\\': \\u009b',"
                 "'executors':[{'name':'uart','tier':'P2'}],"
                 "'irqs':[{'name':'uart','every':'400us','do':[{'send':'mailbox','value':-1}]}],"
                 "'objects':[{'name':'mailbox','kind':'channel'}],"
                 "'tasks':[{'name':'main','do':[{'log':'main'},{'log':''},{'sleep':'1ns'},"
                 "{'sleep':'8639999.999999999s','scale':1001}]},"
                 "{'name':'core0','executor':'uart','do':[{'loop':[{'recv':'mailbox'}]}]}]}"),
        "'", '"');
    g_autoptr(GString) errors = g_string_new(nullptr);
    wk_scenario *scenario = wk_scenario_parse("test", source, strlen(source), errors);
    ck_assert_msg(scenario != nullptr, "%s", errors->str);
    assert_round_trip(scenario);
}
END_TEST

#define HEAD(version, source)                                                                   \
    "{'t':0,'event':'scenario','version':" version ",'seed':0,'duration_ns':9,'source':" source \
    "}\n"
#define START HEAD("1", "{'tasks':[{'name':'a','do':[]}]}") "{'t':5,'event':'exit','who':'a'}\n"
#define STOP "{'t':9,'event':'end','who':'world','reason':'duration'}"

static const struct {
    const char *text;
    wk_read_result result;
    guint events; // none if it does not open
    const char *message;
} traces[] = {
    {START STOP "\n", WK_READ_WHOLE, 3, ""},
    {"\xef\xbb\xbf" START "\r\n" STOP, WK_READ_WHOLE, 3, ""},
    {START, WK_READ_CUT_SHORT, 2, "cut short; it was read up to 5ns"},
    {START "{'t':6,'eve", WK_READ_CUT_SHORT, 2, ":3: the trace is cut short"},
    {START "{'t':6,'eve\n" STOP, WK_READ_BAD, 2, ":3: not a JSON object"},
    {START "\n \n\n{'t':6,'eve\n" STOP, WK_READ_BAD, 2, ":6: not a JSON object"},
    {START "{'t':4,'event':'exit','who':'a'}", WK_READ_BAD, 2, "before that of the line above"},
    {START "{'t':5.5,'event':'exit','who':'a'}", WK_READ_BAD, 2, "\"t\" is not a whole number"},
    {START "{'t':1e99,'event':'exit','who':'a'}", WK_READ_BAD, 2, "\"t\" is not a whole number"},
    {START "{'t':6,'event':'quit','who':'a'}", WK_READ_BAD, 2, "\"event\" is \"quit\""},
    {START "{'t':6,'event':'exit','who':'\\u001b'}", WK_READ_BAD, 2, "\"who\" is \"\\u001b\""},
    {START "{'t':6,'event':'started','who':'a'}", WK_READ_BAD, 2, "\"who\" is \"a\""},
    {START "{'t':6,'event':'poll','who':'a','core':0}", WK_READ_BAD, 2, "\"executor\" is missing"},
    {START "{'t':6,'event':'exit','who':'a','core':1}", WK_READ_BAD, 2, "from 0 to 0"},
    {START "{'t':6,'event':'pending','who':'a','step':'x'}", WK_READ_BAD, 2, "\"step\" is \"x\""},
    {START "{'t':9,'event':'end','who':'world','reason':'x'}", WK_READ_BAD, 2, "\"reason\""},
    {START STOP "\n" START, WK_READ_BAD, 3, "more follows"},
    {"", WK_READ_BAD, 0, "empty"},
    {"{'tasks':[]}", WK_READ_BAD, 0, "--trace"},
    {"{'t':0,'event':'scenario','vers", WK_READ_BAD, 0, "a whole \"scenario\" event"},
    {HEAD("2", "{}"), WK_READ_BAD, 0, "version 2, which is newer"},
    {HEAD("1", "{}"), WK_READ_BAD, 0, "nothing to run"},
};

static void count(void *counter, const wk_event *) {
    ++*(guint *)counter;
}

START_TEST(a_trace_is_read_up_to_its_fault_which_is_named) {
    g_autofree char *text = g_strdelimit(g_strdup(traces[_i].text), "'", '"');
    g_autoptr(GString) message = g_string_new(nullptr);
    wk_reader *reader = open_text(text, message);
    guint events = 0;
    if (reader) {
        ck_assert_int_eq(wk_reader_read(reader, (wk_sink){count, &events}, message),
                         traces[_i].result);
        wk_reader_free(reader);
    }
    ASSERT_CONTAINS(message->str, traces[_i].message);
    ck_assert_uint_eq(events, traces[_i].events);
}
END_TEST

START_TEST(blank_lines_with_no_end_are_refused) {
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    if (check_fork() == 0) {
        const char *blank = g_strnfill(1 << 16, '\n');
        close(ends[0]);
        while (write(ends[1], blank, 1 << 16) > 0) {
        }
        _exit(0);
    }
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", ends[0]);
    g_autoptr(GString) message = g_string_new(nullptr);
    ck_assert_ptr_null(wk_reader_open(path, message));
    ASSERT_CONTAINS(message->str, "past the limit");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, blank_lines_with_no_end_are_refused);
    tcase_add_test(tests, every_case_reads_back_as_it_was_written);
    tcase_add_test(tests, shared_names_and_large_numbers_read_back);
    tcase_add_loop_test(tests, a_trace_is_read_up_to_its_fault_which_is_named, 0,
                        WK_COUNT_OF(traces));
}
