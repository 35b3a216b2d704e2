// Follows a path such as "tasks[0].do[1].loop[0]" to its step. The walk is loose about the words,
// since the step that it arrives at must give the very same path back.
#include <string.h>

#include "sim/scenario/parts/parts.h"

// Moves past the next "[N]", and returns N, or UINT64_MAX if there is none.
static uint64_t take_index(const char **path) {
    const char *open = strchr(*path, '[');
    if (!open) return UINT64_MAX;
    char *close = nullptr;
    const uint64_t index = g_ascii_strtoull(open + 1, &close, 10);
    *path = close + (*close != '\0');
    return index;
}

static wk_block body_of(const wk_scenario *scenario, uint32_t task) {
    return task == WK_NO_INDEX ? (wk_block){} : scenario->tasks[task].body;
}

static wk_block take_script(const wk_scenario *scenario, const char **path) {
    const bool is_task = g_str_has_prefix(*path, "tasks[");
    const uint32_t first = g_str_has_prefix(*path, "pools[") ? scenario->store->first_pool : 0;
    const uint64_t index = take_index(path);
    if (is_task)
        return body_of(scenario, index < scenario->task_count ? (uint32_t)index : WK_NO_INDEX);
    if (index >= scenario->group_count - first) return (wk_block){};
    const wk_group_decl *group = &scenario->groups[first + index];
    const wk_node_decl *node = &scenario->nodes[group->first_node];
    if (g_str_has_prefix(*path, ".cleanup")) return group->cleanup;
    if (g_str_has_prefix(*path, ".on_stale")) return body_of(scenario, node->on_stale);
    if (g_str_has_prefix(*path, ".on_exit")) return body_of(scenario, node->on_exit);
    return body_of(scenario, node->task);
}

static wk_block take_inner_list(const wk_step *step, const char **path) {
    if (step->arm_count == 0)
        return g_str_has_prefix(*path, ".else") ? step->otherwise : step->body;
    const uint64_t arm = take_index(path);
    return arm < step->arm_count ? step->arms[arm] : (wk_block){};
}

bool wk_step_path_exists(const wk_scenario *scenario, const char *path) {
    // Without the firmware, its files are not known.
    if (strchr(path, ':'))
        return scenario->source_count ? wk_step_find_in_c(scenario, path)
                                      : scenario->needs_firmware;
    const char *rest = path;
    const wk_step *step = nullptr;
    do {
        const wk_block list = step ? take_inner_list(step, &rest) : take_script(scenario, &rest);
        const uint64_t index = take_index(&rest);
        if (index >= list.count) return false;
        step = &list.steps[index];
    } while (*rest);
    g_autoptr(GString) real = g_string_new(nullptr);
    wk_step_append_path(scenario, step->number, real);
    return strcmp(real->str, path) == 0;
}
