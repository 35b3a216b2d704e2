#include "sim/check/skeleton/skeleton.h"

constexpr int LONGEST_STEM = 48;

static const char *keep(const wk_skeleton *c, char *text) {
    const char *kept = g_string_chunk_insert(c->texts, text);
    g_free(text);
    return kept;
}

static const char *new_stem(const wk_skeleton *c, wk_id id, GHashTable *taken) {
    GString *stem = g_string_new(nullptr);
    for (const char *at = wk_name(c->scenario, id); *at && stem->len < LONGEST_STEM;
         at = g_utf8_next_char(at)) {
        g_string_append_c(stem, g_ascii_isalnum(*at) ? *at : '_');
    }
    while (g_hash_table_contains(taken, stem->str)) g_string_append_printf(stem, "_%u", id);
    const char *kept = keep(c, g_string_free(stem, FALSE));
    g_hash_table_add(taken, (char *)kept);
    return kept;
}

wk_skeleton wk_skeleton_begin(const wk_scenario *scenario, GString *out) {
    const wk_skeleton c = {.scenario = scenario,
                           .out = out,
                           .stems = g_new0(const char *, scenario->symbol_count),
                           .texts = g_string_chunk_new(4096),
                           .counted = out->len};
    g_autoptr(GHashTable) executors = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) others = g_hash_table_new(g_str_hash, g_str_equal);
    for (wk_id id = WK_ID_FIRST_FREE; id < scenario->symbol_count; id++) {
        const wk_role role = scenario->symbols[id].role;
        if (role == WK_ROLE_TEXT) continue;
        c.stems[id] = new_stem(&c, id, role == WK_ROLE_EXECUTOR ? executors : others);
    }
    return c;
}

void wk_skeleton_end(wk_skeleton *c) {
    g_free((void *)c->stems);
    g_string_chunk_free(c->texts);
}

void wk_c_put(const wk_skeleton *c, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_string_append_vprintf(c->out, format, values);
    va_end(values);
}

// Even a comment is read for trigraphs and joined lines, so backslashes and doubled question marks
// are written in octal, with all that does not print.
static const char *escape(const wk_skeleton *c, const char *text, gunichar closer) {
    GString *safe = g_string_new(nullptr);
    for (const char *at = text; *at;) {
        const char *next = g_utf8_next_char(at);
        const gunichar letter = g_utf8_get_char(at);
        const bool shows =
            letter == ' ' || (g_unichar_isgraph(letter) && !g_unichar_isspace(letter));
        const bool is_plain =
            shows && letter != closer && letter != '\\' && !(letter == '?' && *next == '?');
        for (; at < next; at++)
            g_string_append_printf(safe, is_plain ? "%c" : "\\%03o", (guchar)*at);
    }
    return keep(c, g_string_free(safe, FALSE));
}

const char *wk_c_text(const wk_skeleton *c, const char *text) {
    return escape(c, text, '"');
}

const char *wk_c_comment(const wk_skeleton *c, const char *text) {
    return escape(c, text, '\n');
}

const char *wk_c_time(const wk_skeleton *c, wk_time ns) {
    if (ns == WK_NEVER) return "WK_NEVER";
    const bool is_ms = ns % 1'000'000 == 0;
    const bool is_us = ns % 1000 == 0;
    if (is_ms) return keep(c, g_strdup_printf("WK_MS(%" G_GUINT64_FORMAT ")", ns / 1'000'000));
    return keep(c, g_strdup_printf("WK_TICKS(UINT64_C(%" G_GUINT64_FORMAT "), %s)",
                                   is_us ? ns / 1000 : ns, is_us ? "1000000" : "1000000000"));
}

const char *wk_c_node(const wk_skeleton *c, uint32_t node) {
    const wk_group_decl *group = &c->scenario->groups[c->scenario->nodes[node].group];
    const char *stem = c->stems[group->id];
    return keep(c, group->is_pool ? g_strdup_printf("&node_%s[%u]", stem, node - group->first_node)
                                  : g_strdup_printf("&node_%s", stem));
}

// A frame keeps its await's line in 16 bits, so a long file starts counting again.
void wk_c_await(wk_skeleton *c, const char *format, ...) {
    for (; c->counted < c->out->len; c->counted++) c->line += c->out->str[c->counted] == '\n';
    if (c->line >= UINT16_MAX - 1) {
        wk_c_put(c, "#line 1\n");
        c->line = 0;
    }
    va_list values;
    va_start(values, format);
    wk_c_put(c, "    WK_AWAIT(");
    g_string_append_vprintf(c->out, format, values);
    wk_c_put(c, ");\n");
    va_end(values);
}
