// Scenarios in these tests are written with ' for ", so that they can be read.
#ifndef WK_TEST_SCENARIO_SUPPORT_H
#define WK_TEST_SCENARIO_SUPPORT_H

#include <string.h>

#include "sim/scenario/scenario.h"
#include "tests/support/suite.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(wk_scenario, wk_scenario_free)

constexpr uint64_t MS = 1'000'000;

static inline char *with_double_quotes(const char *text) {
    return g_strdelimit(g_strdup(text), "'", '"');
}

static inline wk_scenario *load(const char *text) {
    g_autofree char *json = with_double_quotes(text);
    g_autoptr(GString) errors = g_string_new(nullptr);
    wk_scenario *scenario = wk_scenario_parse("f", json, strlen(json), errors);
    ck_assert_msg(scenario && errors->len == 0, "%.500s", errors->str);
    return scenario;
}

static inline char *errors_of_bytes(const char *bytes, size_t length) {
    GString *errors = g_string_new(nullptr);
    ck_assert_msg(!wk_scenario_parse("f", bytes, length, errors), "it loaded: %.500s", bytes);
    return g_string_free(errors, false);
}

static inline char *errors_of(const char *text) {
    g_autofree char *json = with_double_quotes(text);
    return errors_of_bytes(json, strlen(json));
}

static inline size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

// `parts` are separated by |.
static inline void assert_says(const char *text, const char *parts) {
    g_autofree char *quoted = with_double_quotes(parts);
    g_auto(GStrv) wanted = g_strsplit(quoted, "|", 0);
    for (char **part = wanted; *part; part++)
        ck_assert_msg(strstr(text, *part), "no <%s> in: %.1500s", *part, text);
}

static inline void assert_one_line(const char *text, const char *parts) {
    ck_assert_msg(count_of(text, "\n") == 1, "not one line about <%s>: %.1500s", parts, text);
    assert_says(text, parts);
}

// Objects of every kind, to go before other keys.
#define OBJECTS                                                                                \
    "'objects': [{'name': 'sig', 'kind': 'signal'}, {'name': 'q', 'kind': 'channel'},"         \
    "{'name': 'bus', 'kind': 'pubsub'}, {'name': 'm', 'kind': 'mutex'},"                       \
    "{'name': 'x', 'kind': 'var'}, {'name': 'own', 'kind': 'var', 'per_task': true},"          \
    "{'name': 'led', 'kind': 'pin'}, {'name': 'spi', 'kind': 'dma', 'per_byte': '1us'},"       \
    "{'name': 'dog', 'kind': 'watchdog', 'timeout': '1s'}, {'name': 'r', 'kind': 'resource'}," \
    "{'name': 'two', 'kind': 'semaphore', 'permits': 2}],"

#define ADD_TABLE_TEST(tests, test, table) \
    tcase_add_loop_test(tests, test, 0, (int)WK_COUNT_OF(table))

#endif
