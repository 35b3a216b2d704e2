// What a sound file loads as, however it is spelt.
#include "sim/scenario/read/keys.h"
#include "sim/scenario/units.h"
#include "tests/scenario/support.h"

static void assert_range(wk_range range, uint64_t least, uint64_t most) {
    ck_assert_uint_eq(range.least, least);
    ck_assert_uint_eq(range.most, most);
}

static void assert_name(const wk_scenario *scenario, wk_id id, const char *name) {
    ck_assert_str_eq(wk_name(scenario, id), name);
}

static const struct {
    const char *text;
    wk_time time;
} times[] = {
    {"0", 0},
    {"1ns", 1},
    {"1.5ms", 1'500'000},
    {" 10 MS ", 10'000'000},
    {"1 000\u00a0us", 1'000'000},
    {"3\u00b5s", 3000},
    {"3\u03bcs", 3000},
    {".5s", 500'000'000},
    {"1e3us", 1'000'000},
    {"0.1min", 6'000'000'000},
    {"0.0000000000025h", 9},
    {"2400h", WK_MAX_TIME},
    {"8639999.999999999s", WK_MAX_TIME - 1},
    {"1.000000000000000000000000000ms", 1'000'000},
};

START_TEST(times_are_exact) {
    wk_time time = WK_NEVER;
    ck_assert_int_eq(wk_time_parse(times[_i].text, &time), WK_AMOUNT_OK);
    ck_assert_uint_eq(time, times[_i].time);
}

START_TEST(defaults_are_filled_in) {
    g_autoptr(wk_scenario) s = load("{'nodes': [{'name': 'A'}]}");
    ck_assert(s->duration == 10000 * MS && s->seed == 0 && s->doorbell && s->core_count == 1);
    ck_assert_str_eq(s->title, "");
    ck_assert(s->executor_count == 1 && s->executors[0].tier == WK_TIER_THREAD);
    assert_name(s, s->executors[0].id, "main");
    const wk_group_decl *node = &s->groups[0];
    ck_assert(node->mode == WK_MODE_TERMINATE && node->min == 1 && node->max == 1);
    ck_assert(node->slot_timeout == 100 * MS && node->ack_timeout == 2000 * MS);
    ck_assert(node->beat_timeout == 0 && node->beat_window == 1 && node->restart_within == 0);
    const wk_block body = s->tasks[0].body;
    ck_assert(body.count == 2 && body.steps[0].verb == WK_STEP_READY &&
              body.steps[1].verb == WK_STEP_PARK);
}

START_TEST(a_file_as_people_type_it_loads_the_same) {
    g_autoptr(wk_scenario) s = load(
        "\xef\xbb\xbf{\r\n\t'TASKS': [{'Do': [{'Value': 4.0, 'note': [1], 'SEND': 'очередь'}, "
        "'YIELD'],"
        "'name': '任务', 'Executor': 'X', 'start': 'Never'}], 'seed': 18446744073709551615,\r\n"
        "'objects': [{'capacity': 1e2, 'kind': 'Channel', 'FULL': 'Drop_Oldest', 'name': "
        "'очередь'}],"
        "'executors': [{'name': 'X', 'tier': 'p15', 'core': 2}], 'Note': {}, '$schema': 's'}\r\n");
    ck_assert(s->seed == UINT64_MAX && s->core_count == 3 && s->executors[0].tier == 15);
    ck_assert(s->objects[0].capacity == 100 && s->objects[0].full == WK_FULL_DROP_OLDEST);
    ck_assert(s->tasks[0].start == WK_NEVER && s->tasks[0].executor == 0);
    const wk_step *send = s->tasks[0].body.steps;
    ck_assert(send->verb == WK_STEP_SEND && send->value.least == 4 &&
              send->target == s->objects[0].id);
}

START_TEST(pools_are_expanded_and_reactions_follow_the_supervisor) {
    g_autoptr(wk_scenario) s =
        load("{'pools': [{'name': 'W', 'min': 1, 'max': 2, 'priority': 7, 'on_exit': ['beat']}],"
             "'nodes': [{'name': 'A', 'deps': [' W  Ready bound']}], 'tasks': [{'name': 't', 'do': "
             "[{'crash': 'W'}]}],"
             "'executors': [{'name': 'SUP', 'tier': 'P1'}], 'supervisor': {'executor': 'SUP', "
             "'default_executor': 'main'}}");
    static const char *const names[] = {"t",           "A",           "W#0",       "W#1",
                                        "W#0#on_exit", "W#1#on_exit", "supervisor"};
    ck_assert_uint_eq(s->task_count, WK_COUNT_OF(names));
    for (uint32_t i = 0; i < s->task_count; i++) {
        assert_name(s, s->tasks[i].id, names[i]);
        assert_name(s, s->executors[s->tasks[i].executor].id, i < 4 ? "main" : "SUP");
        ck_assert_uint_eq(wk_index(s, wk_scenario_find(s, names[i], false)), i);
    }
    ck_assert(s->supervisor == 6 && s->tasks[3].priority == 7 &&
              s->groups[1].cooldown == 4000 * MS);
    ck_assert(s->nodes[2].on_exit == 5 && s->nodes[2].on_stale == WK_NO_INDEX &&
              s->tasks[5].node == 2);
    ck_assert(s->groups[0].deps[0].node == 1 && s->groups[0].deps[0].need == WK_NEED_BOUND);
    assert_name(s, s->tasks[0].body.steps[0].target, "W#0");
}

START_TEST(a_name_may_be_an_executors_or_a_word_of_the_trace) {
    g_autoptr(wk_scenario) s =
        load("{'tasks': [{'name': 'main', 'do': [{'log': 'main'}]}, {'name': 'park', 'do': []}]}");
    ck_assert_uint_eq(wk_scenario_find(s, "main", false), s->tasks[0].id);
    ck_assert_uint_eq(wk_scenario_find(s, "main", true), s->executors[0].id);
    ck_assert_uint_eq(s->symbols[s->tasks[0].id].spelling, s->executors[0].id);
    ck_assert_uint_eq(wk_scenario_find(s, "park", false), s->tasks[1].id);
    ck_assert_uint_eq(wk_scenario_find(s, "nobody", false), WK_ID_NONE);
}

START_TEST(a_resource_is_there_at_boot_unless_a_node_provides_it) {
    g_autoptr(wk_scenario) s =
        load("{'objects': [{'name': 'a', 'kind': 'resource'}, {'name': 'b', 'kind': 'resource'},"
             "{'name': 'c', 'kind': 'resource', 'provided': true}], 'nodes': [{'name': 'N', "
             "'provides': ['b', 'c']}]}");
    ck_assert(s->objects[0].provided && !s->objects[1].provided && s->objects[2].provided);
}

START_TEST(schedules) {
    g_autoptr(wk_scenario) s = load("{'irqs': [{'name': 'raised', 'do': []}, {'name': 'tick', "
                                    "'every': ['1ms', '2ms'], 'do': []}],"
                                    "'events': [{'at': '5ms', 'do': []}, {'every': '1ms', 'from': "
                                    "0, 'times': [2, 3], 'do': []}]}");
    assert_range(s->irqs[0].schedule.times, 0, 0);
    assert_range(s->irqs[1].schedule.first, MS, 2 * MS);
    assert_range(s->irqs[1].schedule.times, WK_ENDLESS, WK_ENDLESS);
    assert_range(s->stimuli[0].schedule.first, 5 * MS, 5 * MS);
    assert_range(s->stimuli[0].schedule.times, 1, 1);
    assert_range(s->stimuli[1].schedule.first, 0, 0);
    assert_range(s->stimuli[1].schedule.times, 2, 3);
}

static const struct {
    const char *json, *text;
} steps[] = {
    {"{'every': '10ms', 'deadline': '2ms', 'missed': 'skip', 'do': []}",
     "every 10ms, missed skip, deadline 2ms"},
    {"{'work': 'forever'}", "work forever"},
    {"{'sleep': ['1ms', '1.5ms'], 'scale': 'x'}", "sleep 1ms to 1.5ms, scale x"},
    {"{'send': 'q'}", "send q"},
    {"{'send': 'q', 'value': [-3, 3]}", "send q, value -3 to 3"},
    {"{'recv': 'led', 'until': 'rising', 'into': 'own'}", "recv led, into own, until rising"},
    {"{'set': 'x', 'to': 0}", "set x to 0"},
    {"{'loop': [], 'times': 0}", "loop, times 0"},
    {"{'chance': 12.5, 'do': []}", "chance 12.5%"},
    {"{'if': 'x<=-3', 'do': []}", "if x<=-3"},
    {"{'feed': 'dog', 'if_fresh': true}", "feed dog, if_fresh"},
    {"{'log': 'a\\u001b'}", "log \"a\\u001b\""},
    {"{'hog': 'N', 'for': '1s'}", "hog N for 1s"},
    {"{'restart': 'N'}", "restart N"},
    {"{'ready': true, 'note': 'n'}", "ready"},
    {"'teardown_continue'", "teardown_continue"},
    {"{'critical': [{'send': 'q'}, 'start', {'lock': 'm', 'do': [], 'else': []}]}", "critical"},
};

START_TEST(a_step_reads_back_as_it_was_written) {
    g_autofree char *text =
        g_strdup_printf("{" OBJECTS "'nodes': [{'name': 'N', 'do': [%s]}]}", steps[_i].json);
    g_autoptr(wk_scenario) s = load(text);
    g_autoptr(GString) out = g_string_new(nullptr);
    wk_step_append_text(s, wk_scenario_step(s, 1), out);
    ck_assert_str_eq(out->str, steps[_i].text);
}

START_TEST(a_condition_may_use_a_name_with_signs_in_it) {
    g_autoptr(wk_scenario) s = load("{'objects': [{'name': 'a<b', 'kind': 'var'}], 'tasks': "
                                    "[{'name': 't', 'do': [{'assert': 'a<b >= -7'}]}]}");
    const wk_condition *condition = wk_scenario_step(s, 1)->condition;
    ck_assert(condition->left.variable == s->objects[0].id && condition->comparison == WK_AT_LEAST);
    ck_assert(!condition->right.variable && condition->right.least == -7);
}

START_TEST(steps_know_their_paths_and_patterns_may_name_them) {
    g_autoptr(wk_scenario) s =
        load("{'nodes': [{'name': 'A'}], 'pools': [{'name': 'W', 'min': 1, 'max': 1, 'do': [], "
             "'CLEANUP': ["
             "{'join': [[], [{'timeout': 0, 'do': [], 'else': ['yield', 'park']}]]}]}],"
             "'expect': [{'event': 'pending', 'step': 'pools[0].cleanup[0].join[1][0].else[1]'}]}");
    g_autoptr(GString) paths = g_string_new(nullptr);
    for (uint32_t number = 1; number <= wk_scenario_step_count(s); number++) {
        ck_assert_uint_eq(wk_scenario_step(s, number)->number, number);
        wk_step_append_path(s, number, g_string_append_c(paths, ' '));
    }
    ck_assert_str_eq(
        paths->str,
        " nodes[0].do[0] nodes[0].do[1] pools[0].cleanup[0] pools[0].cleanup[0].join[1][0]"
        " pools[0].cleanup[0].join[1][0].else[0] pools[0].cleanup[0].join[1][0].else[1]");
}

START_TEST(expectations) {
    g_autoptr(wk_scenario) s = load("{" OBJECTS "'nodes': [{'name': 'N'}], 'expect': ["
                                    "{'event': 'send', 'value': -2, 'count': [1, "
                                    "9007199254740993]}, {'event': 'poll', 'at': ['2ms', 0]},"
                                    "{'order': [{'event': 'job', 'response_ns': '1ms'}]}, "
                                    "{'report': 'cores.0.load_percent', 'is': [0.07, 99.5]},"
                                    "{'report': 'objects.q.sent', 'is': 'objects.q.received'}, "
                                    "{'report': 'nodes.N.state', 'is': 'Parked'}]}");
    const wk_expect_decl *e = s->expectations;
    ck_assert_str_eq(e[0].source,
                     "{\"event\":\"send\",\"value\":-2,\"count\":[1,9007199254740993]}");
    assert_range(e[0].count, 1, 9'007'199'254'740'993);
    ck_assert(e[0].patterns->constraints->number == -2 && !e[0].names_time);
    ck_assert(e[1].at_count == 2 && e[1].at[0] == 0 && e[1].at[1] == 2 * MS && e[1].names_time);
    ck_assert(e[2].form == WK_EXPECT_ORDER && e[2].names_time);
    ck_assert(e[3].figure.subject == WK_ID_CORE0 && e[3].least == 7 && e[3].most == 9950);
    ck_assert(e[4].has_other && e[4].other.figure == WK_FIGURE_OBJECT_RECEIVED);
    ck_assert(e[5].least == WK_NODE_PARKED && e[5].most == WK_NODE_PARKED);
}

START_TEST(a_captions_text_is_not_its_patterns) {
    g_autoptr(wk_scenario) s =
        load("{'nodes': [{'name': 'N'}], 'captions': [{'event': 'log', 'text': 'one'},"
             "{'when': {'event': 'log', 'text': 'sent'}, 'text': 'two'}]}");
    ck_assert_str_eq(s->captions[0].text, "one");
    ck_assert_uint_eq(s->captions[0].pattern.constraint_count, 0);
    ck_assert_str_eq(s->captions[1].text, "two");
    ck_assert_str_eq(s->captions[1].pattern.constraints->text, "sent");
}

START_TEST(the_source_is_kept_on_one_line) {
    g_autoptr(wk_scenario) s =
        load("\xef\xbb\xbf{'title': 'a \\\\',\n 'about': '\\' b', 'nodes': [ {'name': 'A'} ]}\n");
    g_autoptr(GString) source = g_string_new(nullptr);
    wk_scenario_append_source(s, source);
    g_autofree char *wanted =
        with_double_quotes("{'title':'a \\\\','about':'\\' b','nodes':[{'name':'A'}]}");
    ck_assert_str_eq(source->str, wanted);
}

START_TEST(the_manuals_example_loads) {
    g_autofree char *manual = nullptr;
    ck_assert(g_file_get_contents(SOURCE_ROOT "/docs/scenarios.md", &manual, nullptr, nullptr));
    g_auto(GStrv) parts = g_strsplit(manual, "```", 3);
    g_autoptr(wk_scenario) s = load(parts[1] + strlen("json"));
    ck_assert_uint_eq(s->expectation_count, 3);
}

// A key or step that is added to a table must be added to the manual too.
static void assert_documented(const char *manual, const wk_shape *shape) {
    for (const wk_key *key = shape->keys; key < shape->keys + shape->key_count; key++) {
        g_autofree char *as_code = g_strdup_printf("`%s`", key->name);
        g_autofree char *as_json = g_strdup_printf("\"%s\"", key->name);
        ck_assert_msg(strstr(manual, as_code) || strstr(manual, as_json), "%s is not in the manual",
                      as_code);
        for (int i = 0; key->shape && i < MAX(key->shape_count, 1); i++)
            assert_documented(manual, &key->shape[i]);
    }
}

START_TEST(the_manual_has_every_key_and_step) {
    g_autofree char *manual = nullptr;
    ck_assert(g_file_get_contents(SOURCE_ROOT "/docs/scenarios.md", &manual, nullptr, nullptr));
    assert_documented(manual, &wk_file_shape);
    for (size_t i = 0; i < wk_step_form_count; i++)
        assert_documented(manual, &wk_step_forms[i].shape);
}

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, times_are_exact, times);
    tcase_add_test(tests, defaults_are_filled_in);
    tcase_add_test(tests, a_file_as_people_type_it_loads_the_same);
    tcase_add_test(tests, pools_are_expanded_and_reactions_follow_the_supervisor);
    tcase_add_test(tests, a_name_may_be_an_executors_or_a_word_of_the_trace);
    tcase_add_test(tests, a_resource_is_there_at_boot_unless_a_node_provides_it);
    tcase_add_test(tests, schedules);
    ADD_TABLE_TEST(tests, a_step_reads_back_as_it_was_written, steps);
    tcase_add_test(tests, a_condition_may_use_a_name_with_signs_in_it);
    tcase_add_test(tests, steps_know_their_paths_and_patterns_may_name_them);
    tcase_add_test(tests, expectations);
    tcase_add_test(tests, a_captions_text_is_not_its_patterns);
    tcase_add_test(tests, the_source_is_kept_on_one_line);
    tcase_add_test(tests, the_manuals_example_loads);
    tcase_add_test(tests, the_manual_has_every_key_and_step);
}
