// What users have stored must open in every later version. Each folder here holds the files of one
// format version, and is never edited.
#include "sim/trace/file/reader.h"
#include "tests/support/shell.h"

#define TAKE "cp \"$ROOT\"/tests/formats/1/* . && "

static const wk_shell_case cases[] = {
    {TAKE "waken run scenario.json", 0, "*Passed after 6ms: 2 of 2 expectations held*", ""},
    {TAKE "waken run scenario.json --replay replay.json --quiet", 1,
     "*but for 1 choice*FINDING race: counter*", ""},
    {TAKE "sed -i 's/\"version\": 1/\"version\": 2/' scenario.json && waken run scenario.json", 2,
     "", "*version 2*newer*"},
};

START_TEST(a_scenario_and_a_replay_still_run) {
    wk_test_shell(&cases[_i]);
}
END_TEST

static void count_event(void *count, const wk_event *) {
    ++*(unsigned *)count;
}

START_TEST(a_trace_still_opens_whole) {
    static const char path[] = SOURCE_ROOT "/tests/formats/1/trace.jsonl";
    g_autofree char *text = nullptr;
    ck_assert(g_file_get_contents(path, &text, nullptr, nullptr));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);

    g_autoptr(GString) errors = g_string_new(nullptr);
    wk_reader *reader = wk_reader_open(path, errors);
    ck_assert_msg(reader, "%s", errors->str);
    unsigned events = 0;
    wk_reader_read(reader, (wk_sink){count_event, &events}, errors);
    ck_assert_str_eq(errors->str, "");
    ck_assert_uint_eq(events, g_strv_length(lines));
    wk_reader_free(reader);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_scenario_and_a_replay_still_run, 0, G_N_ELEMENTS(cases));
    tcase_add_test(tests, a_trace_still_opens_whole);
}
