// Graphviz's DOT.
#include "sim/check/notation.h"
#include "sim/trace/text.h"

// Inside quotes, Graphviz still reads backslash escapes and HTML entities.
static void append_escaped(GString *out, const char *text) {
    g_autoptr(GString) printable = g_string_new(nullptr);
    wk_put_text(printable, text);
    for (const char *at = printable->str; *at; at++) {
        if (*at == '"' || *at == '\\') g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
        if (*at == '&') wk_put(out, "amp;");
    }
}

static void append_label(GString *out, wk_label label) {
    wk_put(out, "label=\"");
    append_escaped(out, label.name);
    if (*label.detail) wk_put(out, "\\n");
    append_escaped(out, label.detail);
    wk_put(out, "\"");
}

static void begin(GString *out, const char *title) {
    wk_put(
        out,
        "digraph scenario {\n  graph [rankdir=LR, newrank=true, fontname=Helvetica, labelloc=t, ");
    append_label(out, (wk_label){.name = title, .detail = ""});
    wk_put(out, "];\n  node [fontname=Helvetica, fontsize=11, style=filled];\n"
                "  edge [fontname=Helvetica, fontsize=9];\n");
}

static void open_group(GString *out, int depth, wk_label label) {
    g_string_append_printf(out, "%*ssubgraph cluster_%u {\n%*s  graph [", 2 * depth, "", label.id,
                           2 * depth, "");
    append_label(out, label);
    g_string_append_printf(
        out, ", fontsize=12, style=\"rounded,filled\", color=gray60, fillcolor=%s];\n",
        depth == 1 ? "gray95" : "white");
}

static void box(GString *out, int depth, wk_label label, wk_box kind) {
    static const char *const looks[] = {
        [WK_BOX_NODE] = "shape=box, fillcolor=\"#cfe3ff\"",
        [WK_BOX_TASK] = "shape=box, style=\"rounded,filled\", fillcolor=\"#d9f2d9\"",
        [WK_BOX_HANDLER] = "shape=hexagon, fillcolor=\"#ffdcc2\"",
        [WK_BOX_OBJECT] = "shape=ellipse, fillcolor=\"#fff6c7\"",
        [WK_BOX_WORLD] = "shape=circle, fillcolor=gray90",
    };
    g_string_append_printf(out, "%*sn%u [", 2 * depth, "", label.id);
    append_label(out, label);
    g_string_append_printf(out, ", %s];\n", looks[kind]);
}

static void edge(GString *out, const wk_edge *line) {
    static const char *const looks[] = {
        [WK_ARROW_DEPENDENCY] = "penwidth=2, color=\"#1f5fbf\", weight=4",
        [WK_ARROW_DATA] = "color=gray30",
        [WK_ARROW_CONTROL] = "style=dashed, color=gray30",
    };
    g_string_append_printf(out, "  n%u -> n%u [label=\"%s\", %s];\n", line->from, line->to,
                           line->word, looks[line->arrow]);
}

const wk_notation wk_dot_notation = {begin, open_group, box, edge, "}\n", "}\n"};
