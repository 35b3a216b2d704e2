// Lays out and names every task before any script is read: plain tasks, then nodes and pool
// members, then their reactions, then the supervisor.
#include <string.h>

#include "sim/scenario/parts/parts.h"
#include "sim/scenario/units.h"

// A pool whose `max` is faulty has one member for now; its own reader says what is wrong.
static uint64_t pool_size(wk_loader *loader, const wk_item *pool) {
    const cJSON *max = wk_peek(pool, "max").json;
    wk_amount amount = {};
    if (cJSON_IsRaw(max)) wk_amount_parse(max->valuestring, 0, &amount);
    if (!amount.negative && amount.magnitude >= 1 && amount.magnitude <= WK_MAX_NODES)
        return amount.magnitude;
    loader->names_missing = true;
    return 1;
}

static bool check_limits(wk_loader *loader, const wk_sections *sections, uint64_t *node_count) {
    *node_count = wk_length(&sections->nodes);
    WK_EACH(pool, loader, &sections->pools) *node_count += pool_size(loader, &pool);
    const uint32_t task_count = wk_length(&sections->tasks);
    if (task_count > WK_MAX_TASKS)
        return wk_fail(loader, &sections->tasks, "%s tasks are past the limit of %s",
                       wk_show_number(loader, task_count), wk_show_number(loader, WK_MAX_TASKS));
    if (*node_count > WK_MAX_NODES)
        return wk_fail(loader, sections->pools.json ? &sections->pools : &sections->nodes,
                       "%s nodes, counting pool members, are past the limit of %s",
                       wk_show_number(loader, *node_count), wk_show_number(loader, WK_MAX_NODES));
    return true;
}

static wk_task_decl *add_task(wk_loader *loader, wk_task_kind kind, uint32_t node) {
    wk_scenario *scenario = loader->scenario;
    wk_task_decl *task = WK_EDIT(wk_task_decl, &scenario->tasks[scenario->task_count++]);
    *task = (wk_task_decl){.kind = kind, .node = node, .start = node == WK_NO_INDEX ? 0 : WK_NEVER};
    return task;
}

// Names the newest task OWNER#SUFFIX.
static wk_id name_after(wk_loader *loader, wk_id owner, const char *suffix, wk_classes classes) {
    g_autofree char *name = g_strconcat(wk_name(loader->scenario, owner), "#", suffix, nullptr);
    if (wk_is(loader->scenario, owner, WK_IS_FAULTY)) classes = WK_IS_FAULTY;
    return wk_add_symbol(loader, name, WK_ROLE_TASK, loader->scenario->task_count - 1, classes);
}

static wk_task_decl *add_node(wk_loader *loader, uint32_t group) {
    wk_scenario *scenario = loader->scenario;
    const uint32_t node = scenario->node_count++;
    *WK_EDIT(wk_node_decl, &scenario->nodes[node]) =
        (wk_node_decl){group, scenario->task_count, WK_NO_INDEX, WK_NO_INDEX};
    return add_task(loader, WK_TASK_NODE, node);
}

static void declare_group(wk_loader *loader, const wk_item *item, bool is_pool) {
    wk_scenario *scenario = loader->scenario;
    const uint32_t index = scenario->group_count++;
    wk_group_decl *group = WK_EDIT(wk_group_decl, &scenario->groups[index]);
    *group = (wk_group_decl){
        .is_pool = is_pool, .first_node = scenario->node_count, .min = !is_pool, .max = 1};
    if (!is_pool) {
        wk_task_decl *task = add_node(loader, index);
        group->id = task->id =
            wk_declare(loader, item, WK_ROLE_TASK, scenario->task_count - 1, WK_IS_NODE);
        return;
    }
    group->id = wk_declare(loader, item, WK_ROLE_POOL, index, WK_IS_POOL);
    group->max = (uint32_t)pool_size(loader, item);
    for (uint32_t member = 0; member < group->max; member++) {
        char number[sizeof "4294967295"];
        g_snprintf(number, sizeof number, "%u", member);
        wk_task_decl *task = add_node(loader, index);
        task->id = name_after(loader, group->id, number, WK_IS_NODE);
    }
}

static uint32_t add_reaction(wk_loader *loader, uint32_t node, const char *key) {
    const wk_scenario *scenario = loader->scenario;
    wk_task_decl *task = add_task(loader, WK_TASK_REACTION, node);
    task->id =
        name_after(loader, scenario->tasks[scenario->nodes[node].task].id, key, WK_IS_REACTION);
    return scenario->task_count - 1;
}

static void declare_reactions(wk_loader *loader, const wk_item *item, const wk_group_decl *group) {
    const bool on_stale = wk_peek(item, "on_stale").json;
    const bool on_exit = wk_peek(item, "on_exit").json;
    for (uint32_t i = group->first_node; i < group->first_node + group->max; i++) {
        wk_node_decl *node = WK_EDIT(wk_node_decl, &loader->scenario->nodes[i]);
        if (on_stale) node->on_stale = add_reaction(loader, i, "on_stale");
        if (on_exit) node->on_exit = add_reaction(loader, i, "on_exit");
    }
}

// Each member's name repeats its pool's, so a long one could make a small file huge.
static bool check_pool_names(wk_loader *loader, const wk_item *pools) {
    uint64_t bytes = 0;
    WK_EACH(pool, loader, pools) {
        const char *name = cJSON_GetStringValue(wk_peek(&pool, "name").json);
        bytes += name ? strlen(name) * pool_size(loader, &pool) : 0;
        if (bytes > WK_MAX_FILE_BYTES)
            return wk_fail(
                loader, &pool,
                "the names of the pool members are past the limit of 16 MiB; shorten this one");
    }
    return true;
}

bool wk_declare_tasks(wk_loader *loader, const wk_sections *sections) {
    wk_scenario *scenario = loader->scenario;
    wk_store *store = loader->store;
    uint64_t node_count = 0;
    if (!check_limits(loader, sections, &node_count) || !check_pool_names(loader, &sections->pools))
        return false;
    store->first_pool = wk_length(&sections->nodes);
    scenario->tasks =
        WK_STORE_NEW(store, wk_task_decl, wk_length(&sections->tasks) + 3 * node_count + 1);
    scenario->nodes = WK_STORE_NEW(store, wk_node_decl, node_count);
    scenario->groups =
        WK_STORE_NEW(store, wk_group_decl, store->first_pool + wk_length(&sections->pools));

    WK_EACH(item, loader, &sections->tasks) {
        wk_task_decl *task = add_task(loader, WK_TASK_PLAIN, WK_NO_INDEX);
        task->id = wk_declare(loader, &item, WK_ROLE_TASK, item.index, WK_IS_TASK);
    }
    WK_EACH(item, loader, &sections->nodes) declare_group(loader, &item, false);
    WK_EACH(item, loader, &sections->pools) declare_group(loader, &item, true);
    const wk_group_decl *group = scenario->groups;
    WK_EACH(item, loader, &sections->nodes) declare_reactions(loader, &item, group++);
    WK_EACH(item, loader, &sections->pools) declare_reactions(loader, &item, group++);

    scenario->supervisor = node_count ? scenario->task_count : WK_NO_INDEX;
    if (node_count) {
        wk_task_decl *task = add_task(loader, WK_TASK_SUPERVISOR, WK_NO_INDEX);
        task->id = wk_add_symbol(loader, "supervisor", WK_ROLE_TASK, scenario->supervisor,
                                 WK_IS_SUPERVISOR);
    }
    return true;
}
