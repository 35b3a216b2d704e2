// Each kind of bad input gives one message, with its place, cause and fix.
#include <cJSON.h>

#include "tests/scenario/support.h"

#define TASK(steps) "{" OBJECTS "'tasks': [{'name': 'a', 'do': [" steps "]}]}"
#define HANDLER(steps) "{" OBJECTS "'irqs': [{'name': 'h', 'do': [" steps "]}]}"
#define EVENT(steps) "{" OBJECTS "'events': [{'at': 0, 'do': [" steps "]}]}"
#define WITH(keys) "{'tasks': [{'name': 'a', 'do': []}], " keys "}"
#define NODES(nodes) "{" OBJECTS "'nodes': [" nodes "]}"
#define EXPECT(entry)                                                                         \
    "{" OBJECTS                                                                               \
    "'tasks': [{'name': 'a', 'do': ['park']}], 'pools': [{'name': 'W', 'min': 1, 'max': 2}]," \
    "'expect': [" entry "]}"

// clang-format off
static const struct {
    const char *text, *message;
} faults[] = {
    // Not JSON.
    {" \n", "f:1:1:|empty"},
    {"{\r\n'é': /* x */ 1}", "f:2:6:|comment"},
    {"{'a': 1,\n}", "f:1:8:|trailing comma"},
    {"{'seed': 1,5}", "f:1:11:|decimal comma"},
    {"{'duration': 10ms}", "f:1:14:|double quotes"},
    {"{'seed': 010}", "leading zero"},
    {"{'seed': 1.}", "not a number"},
    {"{'seed': 0x10}", "not a number"},
    {"{'a': True}", "lower case"},
    {"```json\n{}\n```", "code fence"},
    {"{title: 1}", "key in double quotes"},
    {"{“title”: 1}", "curly"},
    {"{\u00a0'title': 1}", "no-break space"},
    {"{'title': 'a\\u0000b'}", "f:1:13:|NUL"},
    {"{'title': 'a\\ud800b'}", "surrogate"},
    {"{'title': 'a\\u12zz'}", "escape"},
    {"{'title': 'a\tb'}", "tab"},
    {"{'title': 'a\n'}", "f:1:11:|closing quote"},
    {"{'title': 'caf\xe9'}", "f:1:15:|UTF-8"},
    {"{'tasks': [", "ends too early"},
    {"{'tasks': [1}", "] is missing"},
    {"[]", "f: this should be an object"},
    // Keys and their types.
    {"{'tsaks': [{'name': 'a', 'do': []}], 'expect': [{'event': 'poll', 'who': 'a'}]}", "did you mean 'tasks'"},
    {"{'tasks': {'name': 'a'}}", "f: tasks:|a list"},
    {"{'tasks': [{'nmae': 'a', 'do': [{'wake': 'a'}]}]}", "tasks[0]:|did you mean 'name'"},
    {"{'tasks': [{'name': 'a'}]}", "tasks[0]:|needs 'do'"},
    {"{'tasks': [{'name': 'a', 'run': 'blink', 'do': []}]}", "tasks[0]:|keep one"},
    {"{'tasks': [7]}", "tasks[0]:|an object"},
    {"{'version': 2, 'novelty': 1}", "newer"},
    {WITH("'seed': 1, 'SEED': 2"), "'SEED' is given twice"},
    {WITH("'note': 1, 'note': 2"), "twice"},
    {WITH("'title': null"), "title:|not null"},
    {WITH("'machine': {'doorbell': 0}"), "machine.doorbell:|true or false"},
    {WITH("'allow': ['rase']"), "allow[0]:|did you mean 'race'"},
    {WITH("'\\u001b[2J': 1"), "'\\u001b[2J'"},
    // Numbers and times are never rounded or clamped.
    {WITH("'seed': 18446744073709551616"), "out of range"},
    {WITH("'seed': -1"), "negative"},
    {WITH("'seed': '4'"), "without quotes"},
    {WITH("'seed': 4.00000000000000000001"), "whole number"},
    {WITH("'seed': 1e-400"), "whole number"},
    {WITH("'duration': '0.5ns'"), "nanoseconds"},
    {WITH("'duration': '1,5 ms'"), "decimal comma"},
    {WITH("'duration': '8640000.000000001s'"), "100 days"},
    {WITH("'duration': '1e99999999999999999999s'"), "100 days"},
    {WITH("'duration': '10'"), "no unit"},
    {WITH("'duration': 'never'"), "not a time"},
    {TASK("{'work': ['3ms', '1ms']}"), "backwards"},
    {TASK("{'work': ['1ms', 'forever']}"), "work[1]:|not a time"},
    {TASK("{'work': ['1ms']}"), "[least, most]"},
    {TASK("{'timeout': ['1ms', '2ms'], 'do': []}"), "not a list"},
    {TASK("{'sleep': '1ms', 'scale': -1}"), "negative"},
    {TASK("{'send': 'q', 'value': 2147483648}"), "2,147,483,647"},
    {TASK("{'assert': 'x < 2147483648'}"), "out of range"},
    {TASK("{'chance': 100.5, 'do': []}"), "0 and 100"},
    {TASK("{'chance': 0.00000001, 'do': []}"), "decimal places"},
    // Names.
    {"{'tasks': [{'name': 'a b', 'do': []}]}", "tasks[0].name:|space"},
    {"{'tasks': [{'name': 'a.b', 'do': []}]}", "'a.b'"},
    {"{'tasks': [{'name': '', 'do': []}]}", "empty"},
    {"{'irqs': [{'name': 'timer', 'do': []}]}", "reserved"},
    {"{'nodes': [{'name': 'supervisor'}]}", "reserved"},
    {WITH("'objects': [{'name': 'a', 'kind': 'var'}], 'events': [{'at': 0, 'do': [{'wake': 'a'}]}]"), "objects[0]|tasks[0]"},
    {WITH("'executors': [{'name': 'main', 'tier': 'P1'}]"), "executors[0]:|rename"},
    {TASK("{'wake': 'A'}"), "did you mean 'a'"},
    // Objects, handlers and events.
    {WITH("'objects': [{'name': 'q', 'kind': 'chanel', 'capacity': 2}], 'events': [{'at': 0, 'do': [{'lock': 'q', 'do': [], 'else': []}]}]"), "did you mean 'channel'"},
    {WITH("'objects': [{'name': 'q', 'knid': 'var'}]"), "did you mean 'kind'"},
    {WITH("'objects': [{'name': 's', 'kind': 'signal', 'capacity': 2}]"), "'capacity' in a signal"},
    {WITH("'objects': [{'name': 'p', 'kind': 'pin', 'value': 2}]"), "0 and 1"},
    {WITH("'objects': [{'name': 'w', 'kind': 'watchdog'}]"), "needs 'timeout'"},
    {WITH("'irqs': [{'name': 'h', 'tier': 'thread', 'do': []}]"), "irqs[0].tier:|P15"},
    {WITH("'irqs': [{'name': 'h', 'core': 8, 'do': []}]"), "0 and 7"},
    {WITH("'irqs': [{'name': 'h', 'from': '1ms', 'do': []}]"), "without 'every'"},
    {WITH("'irqs': [{'name': 'h', 'signal': '', 'do': []}]"), "use USR1 or USR2"},
    {WITH("'events': [{'do': []}]"), "'at' or 'every'"},
    {WITH("'events': [{'at': 0, 'every': '1ms', 'do': []}]"), "cannot go together"},
    {WITH("'events': [{'every': [0, 0], 'do': []}]"), "period"},
    // Steps, and where they may stand.
    {TASK("'sleep'"), "needs an argument"},
    {TASK("'yeild'"), "did you mean 'yield'"},
    {TASK("{'yield': 3}"), "no argument"},
    {TASK("{'do': []}"), "no verb"},
    {TASK("{'times': 2, 'lop': []}"), "did you mean 'loop'"},
    {TASK("{'work': 0, 'WORK': 0}"), "twice"},
    {TASK("{'lock': 'm', 'doo': []}"), "did you mean 'do'"},
    {TASK("{'select': []}"), "no arms"},
    {TASK("{'join': [['yield'], 'yield']}"), "do[0].join[1]:|list of steps"},
    {TASK("{'loop': []}, 'break'"), "do[1]:|outside"},
    {TASK("'ready'"), "belongs to none"},
    {TASK("{'status': 'up'}"), "only a node"},
    {TASK("'teardown'"), "supervisor"},
    {TASK("{'set': 'led', 'to': 2}"), "0 or 1"},
    {TASK("{'toggle': 'x'}"), "'x' is a var|a pin"},
    {TASK("{'recv': 'q', 'until': 'high'}"), "for a pin"},
    {TASK("{'recv': 'q', 'forget_waker': true, 'else': []}"), "forget_waker"},
    {TASK("{'if': 'x = 1', 'do': []}"), "not a condition"},
    {TASK("{'if': 'x < 1 && x > 0', 'do': []}"), "not a condition"},
    {TASK("{'critical': [{'loop': ['yield']}]}"), "critical[0].loop[0]:|critical section"},
    {NODES("{'name': 'N', 'do': [{'spawn': 'N'}]}"), "start_node"},
    {HANDLER("{'lock': 'm', 'do': []}"), "handler cannot wait|'else'"},
    {HANDLER("{'recv': 'bus', 'else': []}"), "only a task can subscribe"},
    {HANDLER("{'send': 'q', 'value': 'own'}"), "per_task"},
    {EVENT("{'add': 'own'}"), "per_task"},
    {EVENT("'park'"), "event cannot wait"},
    {EVENT("{'work': '1ms'}"), "takes no time"},
    {EVENT("{'add': 'x', 'takes': '1ms'}"), "takes no time"},
    {EVENT("{'loop': [{'loop': ['break']}]}"), "do[0]:|for ever"},
    // The graph.
    {NODES("{'name': 'A', 'deps': ['A']}"), "'A' -> 'A'"},
    {NODES("{'name': 'A'}, {'name': 'B', 'deps': ['A bound']}"), "'ready bound'"},
    {NODES("{'name': 'A'}, {'name': 'B', 'deps': ['A', 'A ready']}"), "deps[1]:|twice"},
    {NODES("{'name': 'A', 'resources': ['m']}"), "resources[0]:|a resource"},
    {NODES("{'name': 'A', 'restart_budget': {'max': 3}}"), "restart_budget:|'within'"},
    {NODES("{'name': 'A', 'beat_timeout': 0}"), "more than 0"},
    {"{'pools': [{'name': 'W', 'min': 1, 'max': 2, 'mode': 'pause'}]}", "'mode' in a pool"},
    {"{'pools': [{'name': 'W', 'min': 1, 'max': 2, 'deps': ['W#1']}]}", "pools[0].deps:|cycle"},
    {"{'pools': [{'name': 'W', 'min': 2, 'max': 5000}], 'nodes': [{'name': 'A', 'deps': ['W#3']}]}", "pools[0].max:|4,096"},
    // Expectations, spans and captions.
    {EXPECT("{'evnet': 'poll'}"), "did you mean 'event'"},
    {EXPECT("{'event': 'poll', 'cuont': 1}"), "did you mean 'count'"},
    {EXPECT("{'event': 'poll', 'value': 1}"), "unknown key 'value'"},
    {EXPECT("{'event': 'started', 'who': 'a'}"), "'a' is a task|a node"},
    {EXPECT("{'event': 'started', 'who': 'W'}"), "members"},
    {EXPECT("{'event': 'poll', 'who': 'W#2'}"), "did you mean 'W#0'"},
    {EXPECT("{'event': 'lock', 'object': 'q'}"), "a mutex"},
    {EXPECT("{'event': 'core_wake', 'who': 'core1'}"), "'core1'"},
    {EXPECT("{'event': 'poll', 'core': 1}"), "out of range"},
    {EXPECT("{'event': 'finding', 'kind': 'deadlok'}"), "did you mean 'deadlock'"},
    {EXPECT("{'event': 'pending', 'step': 'tasks[0].do[1]'}"), "no task has a step"},
    {EXPECT("{'event': 'pending', 'step': 'tasks[0].od[0]'}"), "no task has a step"},
    {EXPECT("{'event': 'poll', 'at': [0, 5]}"), "at[1]:|no unit"},
    {EXPECT("{'order': [{'event': 'poll', 'count': 1}]}"), "order[0]:|'count'"},
    {EXPECT("{'order': []}"), "checks nothing"},
    {EXPECT("{'report': 'task.a.polls', 'is': 1}"), "did you mean 'tasks'"},
    {EXPECT("{'report': 'tasks.a.pols', 'is': 1}"), "did you mean 'polls'"},
    {EXPECT("{'report': 'objects.m.length', 'is': 1}"), "max_wait_ns"},
    {EXPECT("{'report': 'objects.own.value', 'is': 1}"), "no figures"},
    {EXPECT("{'report': 'cores.1.alarms', 'is': 1}"), "no core '1'"},
    {EXPECT("{'report': 'tasks.a', 'is': 1}"), "not a figure"},
    {EXPECT("{'report': 'tasks.a.polls'}"), "needs 'is'"},
    {EXPECT("{'report': 'tasks.a.polls', 'is': 'end_ns'}"), "like with like"},
    {EXPECT("{'report': 'nodes.W#0.state', 'is': 'runing'}"), "did you mean 'running'"},
    {EXPECT("{'always': 'own >= 0'}"), "per_task"},
    {WITH("'spans': [{'name': 's', 'from': {'event': 'poll'}, 'to': {'event': 'send'}, 'pair': 'value'}]"), "poll does not have"},
    {WITH("'captions': [{'event': 'poll'}]"), "needs 'text'"},
};
// clang-format on

START_TEST(a_fault_gives_one_message) {
    g_autofree char *errors = errors_of(faults[_i].text);
    assert_one_line(errors, faults[_i].message);
}

START_TEST(utf16_is_named_with_or_without_a_mark) {
    [[gnu::nonstring]] static const char texts[][6] = {"\xff\xfe{\0}", "\xfe\xff\0{\0}", "{\0}\0\n",
                                                       "\0{\0}\0\n"};
    for (size_t i = 0; i < WK_COUNT_OF(texts); i++) {
        g_autofree char *errors = errors_of_bytes(texts[i], sizeof texts[i]);
        assert_one_line(errors, "UTF-16");
    }
}

START_TEST(all_faults_are_reported_at_once) {
    g_autofree char *errors = errors_of(
        "{'duration': 5, 'tasks': [{'name': 'a', 'do': [{'slep': '1ms'}, {'send': 'q'}]}],"
        "'nodes': [{'name': 'A', 'deps': ['B']}, {'name': 'B', 'deps': ['A']}, {'name': 'C', "
        "'deps': ['C']}],"
        "'expect': [{'event': 'pol'}]}");
    ck_assert_uint_eq(count_of(errors, "\n"), 6);
    assert_says(errors, "f: duration:|f: tasks[0].do[0]:|f: tasks[0].do[1].send:|f: "
                        "nodes[0].deps:|f: nodes[2].deps:|f: expect[0].event:");
}

START_TEST(one_slip_does_not_hide_another) {
    g_autofree char *errors = errors_of("{'duraton': '1s', 'tasks': [{'do': []}], 'nodes': "
                                        "[{'name': 'NET'}, {'name': 'B', 'deps': ['NTE']}],"
                                        "'pools': [{'name': 'W', 'min': 3, 'max': 2}], 'irqs': "
                                        "[{'name': 'h', 'do': [{'sleep': 0, 'x': 1}]}]}");
    ck_assert_uint_eq(count_of(errors, "\n"), 6);
    assert_says(errors, "'duraton'|needs 'name'|'NTE'|is above|'x'|cannot wait");
}

START_TEST(a_file_that_cannot_be_read_says_why) {
    g_autoptr(GString) errors = g_string_new(nullptr);
    ck_assert_ptr_null(wk_scenario_load(SOURCE_ROOT "/tests", errors));
    assert_one_line(errors->str, "/tests: cannot read|directory");
}

START_TEST(the_refused_files_are_refused_in_the_given_words) {
    g_autofree char *text = nullptr;
    ck_assert(
        g_file_get_contents(SOURCE_ROOT "/tests/refused/messages.json", &text, nullptr, nullptr));
    cJSON *files = cJSON_Parse(text);
    ck_assert_int_gt(cJSON_GetArraySize(files), 0);
    for (const cJSON *file = files->child; file; file = file->next) {
        g_autofree char *path = g_strconcat(SOURCE_ROOT "/tests/refused/", file->string, nullptr);
        g_autoptr(GString) errors = g_string_new(nullptr);
        ck_assert_msg(!wk_scenario_load(path, errors), "%s loaded", path);
        for (const cJSON *word = file->child; word; word = word->next)
            assert_one_line(errors->str + strlen(path), word->valuestring);
    }
    cJSON_Delete(files);
}

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_fault_gives_one_message, faults);
    tcase_add_test(tests, utf16_is_named_with_or_without_a_mark);
    tcase_add_test(tests, all_faults_are_reported_at_once);
    tcase_add_test(tests, one_slip_does_not_hide_another);
    tcase_add_test(tests, a_file_that_cannot_be_read_says_why);
    tcase_add_test(tests, the_refused_files_are_refused_in_the_given_words);
}
