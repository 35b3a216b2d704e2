// Mermaid's flowcharts.
#include "sim/check/notation.h"
#include "sim/trace/text.h"

// A label is read as Markdown, HTML, TeX and more, so only what means nothing in any of them is
// left as it is. Mermaid marks its own entities with the degree sign and the pilcrow.
static bool is_plain(const char *text, const char *at) {
    const gunichar letter = g_utf8_get_char(at);
    const bool inside_word = at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
    if (letter == '_' || letter == '-') return inside_word;
    if (letter > 0x7f) return letter != 0xb0 && letter != 0xb6;
    return g_ascii_isalnum(*at) || letter == ' ' || letter == ',';
}

static void append_escaped(GString *out, const char *text) {
    g_autoptr(GString) printable = g_string_new(nullptr);
    wk_put_text(printable, text);
    for (const char *at = printable->str; *at; at = g_utf8_next_char(at)) {
        if (is_plain(printable->str, at))
            g_string_append_unichar(out, g_utf8_get_char(at));
        else
            g_string_append_printf(out, "#%u;", g_utf8_get_char(at));
    }
}

static void append_label(GString *out, wk_label label, const char *between) {
    wk_put(out, "\"");
    append_escaped(out, label.name);
    if (*label.detail) wk_put(out, between);
    append_escaped(out, label.detail);
    wk_put(out, "\"");
}

static void begin(GString *out, const char *) {
    wk_put(out, "flowchart LR\n");
}

// A group's title has room for one line.
static void open_group(GString *out, int depth, wk_label label) {
    g_string_append_printf(out, "%*ssubgraph g%u[", 2 * depth, "", label.id);
    append_label(out, label, ", ");
    wk_put(out, "]\n");
}

static void box(GString *out, int depth, wk_label label, wk_box kind) {
    static const char *const brackets[][2] = {
        [WK_BOX_NODE] = {"[", "]"},      [WK_BOX_TASK] = {"(", ")"},
        [WK_BOX_HANDLER] = {"{{", "}}"}, [WK_BOX_OBJECT] = {"([", "])"},
        [WK_BOX_WORLD] = {"((", "))"},
    };
    g_string_append_printf(out, "%*sn%u%s", 2 * depth, "", label.id, brackets[kind][0]);
    append_label(out, label, "<br>");
    g_string_append_printf(out, "%s\n", brackets[kind][1]);
}

static void edge(GString *out, const wk_edge *line) {
    static const char *const arrows[] = {
        [WK_ARROW_DEPENDENCY] = "==>", [WK_ARROW_DATA] = "-->", [WK_ARROW_CONTROL] = "-.->"};
    g_string_append_printf(out, "  n%u %s|\"%s\"| n%u\n", line->from, arrows[line->arrow],
                           line->word, line->to);
}

const wk_notation wk_mermaid_notation = {begin, open_group, box, edge, "end\n", ""};
