// Reads the path of a report's figure, such as "tasks.blink.polls", and what it should be.
#include <string.h>

#include "sim/scenario/parts/parts.h"

static const char *const node_states[] = {WK_NODE_STATES(WK_WORD_TEXT) nullptr};

// By wk_unit.
static const struct {
    const char *noun;
    wk_key key;
} units[] = {
    [WK_UNIT_NUMBER] =
        {"a number",
         {.type = WK_KEY_NUMBER, .ranged = true, .least = -INT64_MAX, .most = INT64_MAX}},
    [WK_UNIT_NS] = {"a time", {.type = WK_KEY_TIME, .ranged = true}},
    [WK_UNIT_BOOL] = {"true or false", {.type = WK_KEY_BOOL}},
    [WK_UNIT_PERCENT] = {"a percentage",
                         {.type = WK_KEY_NUMBER, .ranged = true, .places = 2, .most = 10000}},
    [WK_UNIT_NODE_STATE] = {"a node's state", {.type = WK_KEY_WORD, .words = node_states}},
};

static wk_section read_section(wk_loader *loader, const wk_item *item, const char *word) {
    const char *names[WK_SECTION_COUNT] = {};
    memcpy(names, wk_section_names + 1, sizeof names - sizeof *names);
    const int index = wk_find_word(word, names);
    if (index < 0)
        wk_fail(loader, item, "the report has no section %s; %s", wk_quote(loader, word),
                wk_advice(loader, word, names));
    return (wk_section)(index + 1);
}

static wk_id read_subject(wk_loader *loader, const wk_item *item, wk_section section,
                          const char *name) {
    if (section != WK_SECTION_CORES)
        return wk_resolve(loader, item, name, wk_section_classes[section]);
    const wk_id core = WK_ID_CORE0 + (wk_id)(*name - '0');
    if (*name >= '0' && *name < '0' + WK_MAX_CORES && !name[1] &&
        wk_is(loader->scenario, core, WK_IS_CORE))
        return core;
    wk_fail(loader, item, "there is no core %s; this file's cores are numbered 0 to %d",
            wk_quote(loader, name), loader->scenario->core_count - 1);
    return WK_ID_NONE;
}

static bool read_field(wk_loader *loader, const wk_item *item, wk_section section, const char *word,
                       wk_figure_ref *ref) {
    const char *names[WK_FIGURE_COUNT + 1];
    size_t count = 0;
    for (ref->figure = 0; ref->figure < WK_FIGURE_COUNT; ref->figure++) {
        const wk_figure_info *figure = &wk_figures[ref->figure];
        if (figure->section != section || !wk_figure_applies(loader->scenario, *ref)) continue;
        if (wk_same_word(word, figure->name)) return true;
        names[count++] = figure->name;
    }
    names[count] = nullptr;
    if (!ref->subject)
        return wk_fail(loader, item,
                       "%s is not a figure of the report; use \"ok\", \"end_ns\", or a path such "
                       "as \"tasks.NAME.polls\"",
                       wk_show(loader, item->json));
    return wk_fail(loader, item, "the report has no field %s for %s; %s", wk_quote(loader, word),
                   wk_quote(loader, wk_name(loader->scenario, ref->subject)),
                   count ? wk_advice(loader, word, names)
                         : "it has no figures, so match its events instead");
}

bool wk_read_figure(wk_loader *loader, const wk_item *item, wk_figure_ref *ref) {
    const char *path = wk_read_text(loader, item, "a path, such as \"tasks.blink.polls\"");
    if (!path) return false;
    g_auto(GStrv) parts = g_strsplit(path, ".", 3);
    if (g_strv_length(parts) < 3) return read_field(loader, item, WK_SECTION_RUN, path, ref);
    const wk_section section = read_section(loader, item, parts[0]);
    if (section == WK_SECTION_RUN) return false;
    ref->subject = read_subject(loader, item, section, parts[1]);
    return ref->subject && read_field(loader, item, section, parts[2], ref);
}

// No time, number or state has a dot after a letter, or is a figure's name.
static bool is_path(const cJSON *json) {
    const char *text = cJSON_GetStringValue(json);
    if (!text || !g_ascii_isalpha(*text)) return false;
    for (size_t i = 0; i < WK_FIGURE_COUNT; i++)
        if (wk_figures[i].section == WK_SECTION_RUN && wk_same_word(text, wk_figures[i].name))
            return true;
    return strchr(text, '.') != nullptr;
}

void wk_read_figure_bounds(wk_loader *loader, const wk_item *item, wk_expect_decl *expectation) {
    const wk_unit unit = wk_figures[expectation->figure.figure].unit;
    expectation->names_time = unit == WK_UNIT_NS;
    expectation->has_other = is_path(item->json);
    if (!expectation->has_other) {
        wk_range range = {};
        wk_read_scalar(loader, item, &units[unit].key, &range);
        expectation->least = (int64_t)range.least;
        expectation->most = (int64_t)range.most;
    } else if (wk_read_figure(loader, item, &expectation->other)) {
        const wk_unit other = wk_figures[expectation->other.figure].unit;
        if (other != unit)
            wk_fail(loader, item, "%s is %s, but \"report\" names %s; compare like with like",
                    wk_show(loader, item->json), units[other].noun, units[unit].noun);
    }
}
