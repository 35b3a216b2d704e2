// A file at a limit loads, and one just past it is refused with the limit named.
#include "tests/scenario/support.h"

// Repeats `entry`, with each @ replaced by its number, between the head and the tail.
static char *repeat(const char *head, const char *entry, unsigned count, const char *tail) {
    GString *text = g_string_new(head);
    for (unsigned i = 0; i < count; i++) {
        if (i > 0) g_string_append_c(text, ',');
        for (const char *at = entry; *at; at++) {
            if (*at == '@')
                g_string_append_printf(text, "%u", i);
            else
                g_string_append_c(text, *at);
        }
    }
    return g_string_free(g_string_append(text, tail), false);
}

static const struct {
    const char *head, *entry, *tail;
    unsigned most;
    const char *message;
} lists[] = {
    {"{'tasks': [", "{'name': 't@', 'do': []}", "]}", 100'000, "100,000"},
    {"{'nodes': [", "{'name': 'n@'}", "], 'pools': [{'name': 'W', 'min': 0, 'max': 96}]}", 4000,
     "4,096"},
    {"{'executors': [{'name': 'X', 'tier': 'P1'}, {'name': 'Y', 'tier': 'P1', 'core': 1}],"
     "'objects': [{'name': 'd', 'kind': 'dma', 'per_byte': 0}], 'irqs': [",
     "{'name': 'h@', 'do': []}", "]}", 62, "irqs[62]:|64 lines"},
};

static void assert_limit(const char *at_limit, const char *past_limit, const char *message) {
    wk_scenario_free(load(at_limit));
    g_autofree char *errors = errors_of(past_limit);
    assert_one_line(errors, message);
}

START_TEST(lists_have_limits) {
    g_autofree char *at = repeat(lists[_i].head, lists[_i].entry, lists[_i].most, lists[_i].tail);
    g_autofree char *past =
        repeat(lists[_i].head, lists[_i].entry, lists[_i].most + 1, lists[_i].tail);
    assert_limit(at, past, lists[_i].message);
}

static char *nest(unsigned depth) {
    GString *text = g_string_new("'yield'");
    for (unsigned i = 0; i < depth; i++)
        g_string_append(g_string_prepend(text, "{'select': [["), "]]}");
    g_string_prepend(text, "{'tasks': [{'name': 'a', 'do': [");
    return g_string_free(g_string_append(text, "]}]}"), false);
}

START_TEST(nesting_has_a_limit) {
    g_autofree char *at = nest(64);
    g_autofree char *past = nest(65);
    g_autofree char *far_past = nest(5000);
    assert_limit(at, past, "64 deep");
    assert_limit(at, far_past, "64 deep");
}

START_TEST(size_has_a_limit) {
    static const char scenario[] = "{'nodes': [{'name': 'A'}]}";
    g_autofree char *past = g_strnfill(WK_MAX_FILE_BYTES + 1, ' ');
    memcpy(past + 1, scenario, sizeof scenario - 1);
    assert_limit(past + 1, past, "16 MiB");
}

START_TEST(an_endless_file_is_refused) {
    g_autoptr(GString) errors = g_string_new(nullptr);
    ck_assert_ptr_null(wk_scenario_load("/dev/zero", errors));
    assert_one_line(errors->str, "16 MiB");
}

START_TEST(a_flood_of_errors_is_cut_off) {
    g_autofree char *text =
        repeat("{'tasks': [", "{'name': 't@', 'do': [{'send': 'q@'}]}", 5000, "]}");
    g_autofree char *errors = errors_of(text);
    ck_assert_uint_eq(count_of(errors, "\n"), 101);
    assert_says(errors, "tasks[99].do[0]|there are more errors");
}

START_TEST(the_longest_cycle_is_found_and_told_briefly) {
    g_autoptr(GString) text = g_string_new("{'nodes': [");
    for (unsigned i = 0; i < WK_MAX_NODES; i++)
        g_string_append_printf(text, "%s{'name': 'n%u', 'deps': ['n%u']}", i ? "," : "", i,
                               (i + 1) % WK_MAX_NODES);
    g_autofree char *errors = errors_of(g_string_append(text, "]}")->str);
    assert_one_line(errors, "'n19' -> (4076 more) -> 'n0'");
}

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, lists_have_limits, lists);
    tcase_add_test(tests, nesting_has_a_limit);
    tcase_add_test(tests, size_has_a_limit);
    tcase_add_test(tests, an_endless_file_is_refused);
    tcase_add_test(tests, a_flood_of_errors_is_cut_off);
    tcase_add_test(tests, the_longest_cycle_is_found_and_told_briefly);
}
