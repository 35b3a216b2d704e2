// Times loading and checking generated files, beside cJSON's own parse of them. Both sides free
// what they made. They take turns, and the medians are printed.
#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sim/check/check.h"

enum { ROUNDS = 9 };

static void append_task(GString *out, unsigned i) {
    g_string_append_printf(out,
                           "{\"name\": \"t%u\", \"do\": [{\"every\": \"%uus\", \"do\": [{\"work\": "
                           "\"1ns\"}, {\"send\": \"q\"}]}]}",
                           i, 1000 + 37 * i);
}

static void append_node(GString *out, unsigned i) {
    g_string_append_printf(
        out, "{\"name\": \"n%u\", \"deps\": [\"%c%u ready\"], \"cleanup\": [{\"sleep\": \"1ms\"}]}",
        i, i ? 'n' : 'p', i ? i - 1 : 0);
}

static void append_expectation(GString *out, unsigned i) {
    g_string_append_printf(out, "{\"event\": \"poll\", \"who\": \"p0#0\", \"first\": \"%uus\"}", i);
}

static GString *generate(const char *key, void (*append)(GString *, unsigned), unsigned count) {
    GString *text = g_string_new("{\"objects\": [{\"name\": \"q\", \"kind\": \"channel\"}],\n"
                                 "\"pools\": [{\"name\": \"p0\", \"min\": 1, \"max\": 1}],\n");
    g_string_append_printf(text, "\"%s\": [\n", key);
    for (unsigned i = 0; i < count; i++) {
        append(text, i);
        g_string_append(text, i + 1 < count ? ",\n" : "]}");
    }
    return text;
}

static void parse(const GString *text) {
    cJSON_Delete(cJSON_ParseWithLength(text->str, text->len));
}

static void load(const GString *text) {
    g_autoptr(GString) messages = g_string_new(NULL);
    wk_scenario *scenario = wk_scenario_parse("generated", text->str, text->len, messages);
    if (!scenario) g_error("%s", messages->str);
    wk_check_scenario(scenario, "generated", messages);
    wk_scenario_free(scenario);
}

static double microseconds(void (*job)(const GString *), const GString *text) {
    const gint64 start = g_get_monotonic_time();
    const size_t repeats = 1 + 1000000 / text->len;
    for (size_t i = 0; i < repeats; i++) job(text);
    return (double)(g_get_monotonic_time() - start) / (double)repeats;
}

// In a process of its own, so that neither side finds the other's heap or allocation hooks.
static double measure_apart(void (*job)(const GString *), const GString *text) {
    int ends[2];
    double result = 0;
    if (pipe(ends) != 0) g_error("no pipe");
    if (fork() == 0) {
        result = microseconds(job, text);
        _exit(write(ends[1], &result, sizeof result) != sizeof result);
    }
    close(ends[1]);
    if (read(ends[0], &result, sizeof result) != sizeof result) g_error("no result");
    close(ends[0]);
    wait(NULL);
    return result;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values) {
    qsort(values, ROUNDS, sizeof *values, compare);
    return values[ROUNDS / 2];
}

static void measure(const char *key, void (*append)(GString *, unsigned), unsigned count) {
    g_autoptr(GString) text = generate(key, append, count);
    double parses[ROUNDS];
    double loads[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        parses[i] = measure_apart(parse, text);
        loads[i] = measure_apart(load, text);
    }
    printf("%-7s %7u %12.0f %12.0f %6.2f\n", key, count, median(parses), median(loads),
           median(loads) / median(parses));
}

int main(void) {
    printf("%-7s %7s %12s %12s %6s\n", "section", "entries", "cJSON, us", "waken, us", "ratio");
    for (unsigned count = 10; count <= WK_MAX_TASKS; count *= 10)
        measure("tasks", append_task, count);
    for (unsigned count = 40; count <= WK_MAX_NODES; count *= 10)
        measure("nodes", append_node, count);
    for (unsigned count = 1000; count <= 100000; count *= 10)
        measure("expect", append_expectation, count);
    return EXIT_SUCCESS;
}
