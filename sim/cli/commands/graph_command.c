#include "sim/check/graph.h"
#include "sim/cli/output.h"

enum { FORMAT };

static wk_exit_status graph(const wk_arguments *arguments) {
    static const char *const formats[] = {WK_GRAPH_FORMATS(WK_WORD_TEXT)};
    const char *name = arguments->values[FORMAT] ? arguments->values[FORMAT] : formats[0];
    wk_graph_format format = 0;
    while (g_ascii_strcasecmp(formats[format], name) != 0) {
        if (++format < WK_COUNT_OF(formats)) continue;
        return wk_misuse(arguments->command, "--format %s is not supported; use dot, mermaid or c",
                         name);
    }
    wk_scenario *scenario = wk_read_or_complain(arguments);
    if (!scenario) return WK_EXIT_BAD_INPUT;
    g_autoptr(GString) text = g_string_new(nullptr);
    wk_graph_append(scenario, format, text);
    wk_scenario_free(scenario);
    return wk_print(text->str);
}

const wk_command wk_graph_command = {
    .name = "graph",
    .summary = "Write a scenario's structure as a diagram, or as C",
    .details = "Prints a diagram of the scenario, grouped by core and executor. As C, it is\n"
               "the executors, objects and graph for firmware, with a stub for each script.\n"
               "Given C files, it includes what they declare.",
    .takes_firmware = true,
    .example = "waken graph app.json | dot -Tsvg > app.svg",
    .options = {[FORMAT] = {"format", "NAME", "dot (the default), mermaid or c"}},
    .run = graph,
};
