// Graphs show what runs where, and names stay text in them.
#include "sim/check/graph.h"
#include "tests/scenario/support.h"

static char *graph_of(const char *text, wk_graph_format format) {
    g_autoptr(wk_scenario) scenario = load(text);
    GString *out = g_string_new(nullptr);
    wk_graph_append(scenario, format, out);
    return g_string_free(out, false);
}

static const char system_text[] =
    "{'executors': [{'name': 'FAR', 'core': 1}], 'objects': [{'name': 'q', 'kind': 'channel'}],"
    "'nodes': [{'name': 'NET', 'do': [{'send': 'q'}, {'send': 'q'}]}],"
    "'pools': [{'name': 'W', 'min': 1, 'max': 3, 'executor': 'FAR', 'deps': ['NET ready'], 'do': "
    "[{'recv': 'q'}]}],"
    "'events': [{'at': 0, 'do': [{'crash': 'W#2'}]}]}";

// Symbols' numbers mean nothing to a reader, so they are compared by the names that they label.
static char *with_names(const char *graph) {
    g_autoptr(wk_scenario) scenario = load(system_text);
    GString *text = g_string_new(graph);
    for (wk_id id = scenario->symbol_count; id-- > 1;) {
        for (const char *prefix = "ng"; *prefix; prefix++) {
            g_autofree char *number = g_strdup_printf(" %c%u", *prefix, id);
            g_autofree char *name = g_strdup_printf(" <%s>", wk_name(scenario, id));
            g_string_replace(text, number, name, 0);
        }
    }
    return g_strdelimit(g_string_free(text, false), "\"", '\'');
}

START_TEST(mermaid_groups_by_core_and_executor) {
    g_autofree char *graph = graph_of(system_text, WK_GRAPH_MERMAID);
    g_autofree char *named = with_names(graph);
    ck_assert_str_eq(named, "flowchart LR\n"
                            "  subgraph <core0>['core 0']\n"
                            "    subgraph <main>['main, thread executor']\n"
                            "      <NET>['NET<br>terminate']\n"
                            "      <supervisor>('supervisor')\n"
                            "    end\n"
                            "  end\n"
                            "  subgraph <core1>['core 1']\n"
                            "    subgraph <FAR>['FAR, thread executor']\n"
                            "      <W>['W<br>pool of 1 to 3']\n"
                            "    end\n"
                            "  end\n"
                            "  <q>(['q<br>channel of 1'])\n"
                            "  <world>(('world'))\n"
                            "  <NET> ==>|'ready'| <W>\n"
                            "  <NET> -->|'send'| <q>\n"
                            "  <q> -->|'recv'| <W>\n"
                            "  <world> -.->|'crash'| <W>\n");
}

START_TEST(dot_has_the_same_groups_and_edges) {
    g_autofree char *graph = graph_of(system_text, WK_GRAPH_DOT);
    g_autofree char *named = with_names(graph);
    ck_assert_uint_eq(count_of(graph, "subgraph cluster_"), 4);
    ck_assert_uint_eq(count_of(graph, "{"), count_of(graph, "}"));
    ck_assert_uint_eq(count_of(graph, " -> "), 4);
    assert_says(named, "<NET> -> <W> [label=|<q> -> <W> [label=");
}

START_TEST(names_stay_text) {
    static const char text[] =
        "{'title': '\\'\\n', 'tasks': [{'name': '\\'];\\\\N&lt;<b>`_é_`\\u001b', 'do': []}]}";
    g_autofree char *dot = graph_of(text, WK_GRAPH_DOT);
    g_autofree char *mermaid = graph_of(text, WK_GRAPH_MERMAID);
    assert_says(dot, "label='\\'\\\\n'|label='\\'];\\\\N&amp;lt;<b>`_é_`\\\\u001b\\ntask'");
    assert_says(mermaid,
                "('#34;#93;#59;#92;N#38;lt#59;#60;b#62;#96;#95;é#95;#96;#92;u001b<br>task')");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, mermaid_groups_by_core_and_executor);
    tcase_add_test(tests, dot_has_the_same_groups_and_edges);
    tcase_add_test(tests, names_stay_text);
}
