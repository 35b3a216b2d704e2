// A live run that loses events may lose the end of a poll, which must not then last for ever.
#include "sim/export/format.h"
#include "tests/support/suite.h"

static char *export_with_a_gap(const wk_format *format) {
    static const char source[] = "{\"tasks\": [{\"name\": \"a\", \"do\": []}]}";
    GString *out = g_string_new(nullptr);
    wk_scenario *scenario = wk_scenario_parse("test", source, strlen(source), out);
    ck_assert_ptr_nonnull(scenario);
    const wk_id task = scenario->tasks[0].id;
    const wk_event events[] = {
        {.kind = WK_EVENT_SCENARIO, .who = WK_ID_WORLD, .core = WK_NO_CORE},
        {.t = 1000, .kind = WK_EVENT_POLL, .who = task, .object = scenario->executors[0].id},
        {.t = 2000, .kind = WK_EVENT_LOST, .who = WK_ID_WORLD, .core = WK_NO_CORE, .value = 9},
        {.t = 3000, .kind = WK_EVENT_PENDING, .who = task, .object = WK_ID_PARK},
        {.t = 4000, .kind = WK_EVENT_END, .who = WK_ID_WORLD, .core = WK_NO_CORE},
    };
    void *state = format->new_state(&(wk_trace_header){.scenario = scenario, .live = true});
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++) format->append_event(state, &events[i], out);
    format->free_state(state);
    wk_scenario_free(scenario);
    return g_string_free(out, FALSE);
}

START_TEST(a_slice_ends_once_at_the_gap) {
    g_autofree char *text = export_with_a_gap(&wk_perfetto_format);
    g_auto(GStrv) parts = g_strsplit(text, "\"ph\":\"E\",", -1);
    ck_assert_uint_eq(g_strv_length(parts), 2);
    ck_assert(g_str_has_prefix(parts[1], "\"ts\":2,"));
}
END_TEST

START_TEST(a_wire_falls_at_the_gap) {
    g_autofree char *text = export_with_a_gap(&wk_vcd_format);
    ck_assert_msg(g_pattern_match_simple("*1 A a.running*#1000\n1A\n*#2000\n*\n0A\n#4000\n", text),
                  "%s", text);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_slice_ends_once_at_the_gap);
    tcase_add_test(tests, a_wire_falls_at_the_gap);
}
