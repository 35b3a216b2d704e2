// waken-bench-load SECTION[/cjson] N OPS: loads and checks a generated file of N entries, or has
// cJSON only parse it. Both free what they made. It prints as waken-bench does.
#include <cJSON.h>
#include <inttypes.h>
#include <stdio.h>
#include <uv.h>

#include "sim/check/check.h"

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
    g_autoptr(GString) messages = g_string_new(nullptr);
    wk_scenario *scenario = wk_scenario_parse("generated", text->str, text->len, messages);
    if (!scenario) g_error("%s", messages->str);
    wk_check_scenario(scenario, "generated", messages);
    wk_scenario_free(scenario);
}

static const struct {
    const char *name;
    void (*append)(GString *, unsigned);
} sections[] = {{"tasks", append_task}, {"nodes", append_node}, {"expect", append_expectation}};

int main(int argc, char **argv) {
    guint64 size = 0;
    guint64 ops = 0;
    const bool numbers = argc == 4 &&
                         g_ascii_string_to_unsigned(argv[2], 10, 1, WK_MAX_TASKS, &size, nullptr) &&
                         g_ascii_string_to_unsigned(argv[3], 10, 1, UINT64_MAX, &ops, nullptr);
    for (size_t i = 0; numbers && i < G_N_ELEMENTS(sections); i++) {
        if (!g_str_has_prefix(argv[1], sections[i].name)) continue;
        g_autoptr(GString) text = generate(sections[i].name, sections[i].append, (unsigned)size);
        void (*const job)(const GString *) = g_str_has_suffix(argv[1], "/cjson") ? parse : load;
        const uint64_t began = uv_hrtime();
        for (guint64 op = 0; op < ops; op++) job(text);
        printf("%" PRIu64 " %" PRIu64 " %zu\n", ops, uv_hrtime() - began, text->len);
        return 0;
    }
    g_printerr("usage: waken-bench-load tasks|nodes|expect[/cjson] N OPS\n");
    return 2;
}
