// Looking things up in a loaded scenario.
#include "sim/scenario/store.h"
#include "sim/trace/text.h"

const char *const wk_hazard_names[] = {WK_HAZARDS(WK_WORD_TEXT) nullptr};

void wk_scenario_append_source(const wk_scenario *scenario, GString *out) {
    bool in_string = false;
    for (const char *at = scenario->store->source->str; *at; at++) {
        if (!in_string && g_ascii_isspace(*at)) continue;
        g_string_append_c(out, *at);
        if (*at == '"') in_string = !in_string;
        if (*at == '\\') g_string_append_c(out, *++at);
    }
}

wk_id wk_scenario_find(const wk_scenario *scenario, const char *name, bool prefer_executor) {
    const wk_classes declared = WK_ANY_NAME & ~(WK_ANY_BUILTIN | WK_ANY_EXECUTOR);
    const wk_classes preferences[] = {prefer_executor ? WK_ANY_EXECUTOR : 0, declared,
                                      WK_ANY_EXECUTOR, WK_ANY_BUILTIN};
    const wk_id spelling = wk_store_spelling(scenario->store, name);
    wk_id id = WK_ID_NONE;
    for (size_t i = 0; !id && i < WK_COUNT_OF(preferences); i++)
        id = wk_store_namesake(scenario->store, spelling, preferences[i]);
    return id;
}

uint32_t wk_scenario_step_count(const wk_scenario *scenario) {
    return scenario->store->steps->len;
}

static const wk_step_origin *origin_of(const wk_scenario *scenario, uint32_t number) {
    return &g_array_index(scenario->store->steps, wk_step_origin, number - 1);
}

const wk_step *wk_scenario_step(const wk_scenario *scenario, uint32_t number) {
    return origin_of(scenario, number)->step;
}

static void append_index(uint32_t index, GString *out) {
    wk_put(out, "[");
    wk_put_number(out, index);
    wk_put(out, "]");
}

void wk_step_append_path(const wk_scenario *scenario, uint32_t number, GString *out) {
    if (wk_step_is_in_c(number)) {
        wk_put_text(out, scenario->sources[wk_step_source(number)]);
        wk_put(out, ":");
        wk_put_number(out, wk_step_line(number));
        return;
    }
    const wk_step_origin *origin = origin_of(scenario, number);
    const wk_list_origin *list = origin->list;
    if (list->parent) {
        wk_step_append_path(scenario, list->parent, out);
    } else {
        g_string_append(out, list->section);
        append_index(list->index, out);
    }
    g_string_append_c(out, '.');
    g_string_append(out, list->key);
    if (list->parent && list->index != WK_NO_INDEX) append_index(list->index, out);
    append_index((uint32_t)(origin->step - list->steps), out);
}

uint32_t wk_step_find_in_c(const wk_scenario *scenario, const char *path) {
    const char *colon = strrchr(path, ':');
    guint64 line = 0;
    if (!colon || !g_ascii_string_to_unsigned(colon + 1, 10, 1, UINT16_MAX, &line, nullptr))
        return 0;
    const size_t length = (size_t)(colon - path);
    for (uint32_t i = 0; i < scenario->source_count; i++) {
        const char *name = scenario->sources[i];
        if (strncmp(name, path, length) == 0 && !name[length])
            return wk_step_in_c(i, (uint32_t)line);
    }
    return 0;
}

void wk_task_append_path(const wk_scenario *scenario, uint32_t task, GString *out) {
    const wk_task_decl *decl = &scenario->tasks[task];
    if (decl->kind == WK_TASK_SUPERVISOR) {
        g_string_append(out, "supervisor");
    } else if (decl->kind == WK_TASK_PLAIN) {
        g_string_append(out, "tasks");
        append_index(task, out);
    } else {
        const uint32_t group = scenario->nodes[decl->node].group;
        const bool is_pool = scenario->groups[group].is_pool;
        g_string_append(out, is_pool ? "pools" : "nodes");
        append_index(is_pool ? group - scenario->store->first_pool : group, out);
    }
}
