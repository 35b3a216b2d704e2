// The rules that hold across the supervisor's whole graph.
#include "sim/scenario/parts/parts.h"

static wk_item place_of(const wk_loader *loader, const wk_sections *sections, uint32_t group) {
    const uint32_t first_pool = loader->store->first_pool;
    if (group < first_pool) return (wk_item){.parent = &sections->nodes, .index = group};
    return (wk_item){.parent = &sections->pools, .index = group - first_pool};
}

static const char *name_of(wk_loader *loader, uint32_t group) {
    return wk_quote(loader, wk_name(loader->scenario, loader->scenario->groups[group].id));
}

// One group on the path of a depth-first search.
typedef struct {
    uint32_t group, next_dep;
} visit;

// Beside each group: not yet seen, done with, or else 1 + its depth on the path.
static const uint32_t unseen = 0, finished = UINT32_MAX;

static void fail_cycle(wk_loader *loader, const wk_sections *sections, const visit *cycle,
                       uint32_t length) {
    constexpr int MOST_SHOWN = 20;
    g_autoptr(GString) text = g_string_new(nullptr);
    for (uint32_t i = 0; i < MIN(length, MOST_SHOWN); i++)
        g_string_append_printf(text, "%s -> ", name_of(loader, cycle[i].group));
    if (length > MOST_SHOWN) g_string_append_printf(text, "(%u more) -> ", length - MOST_SHOWN);
    const wk_item entry = place_of(loader, sections, cycle->group);
    wk_fail(loader, &(wk_item){.parent = &entry, .key = "deps"},
            "the dependencies form a cycle, %s%s, so none can start first; remove one of them",
            text->str, name_of(loader, cycle->group));
}

// Reports each cycle that shares no group with one reported before.
static void find_cycles_from(wk_loader *loader, const wk_sections *sections, visit *path,
                             uint32_t *marks) {
    const wk_scenario *scenario = loader->scenario;
    uint32_t depth = 1;
    uint32_t reported = 0; // this much of the path leads to a cycle that is known
    marks[path->group] = depth;
    while (depth > 0) {
        visit *top = &path[depth - 1];
        const wk_group_decl *group = &scenario->groups[top->group];
        if (top->next_dep == group->dep_count) {
            marks[top->group] = finished;
            depth--;
            reported = MIN(reported, depth);
            continue;
        }
        const uint32_t next = scenario->nodes[group->deps[top->next_dep++].node].group;
        if (marks[next] == unseen) {
            path[depth++] = (visit){next, 0};
            marks[next] = depth;
        } else if (marks[next] != finished && marks[next] > reported) {
            fail_cycle(loader, sections, &path[marks[next] - 1], depth - marks[next] + 1);
            reported = depth;
        }
    }
}

static void check_cycles(wk_loader *loader, const wk_sections *sections) {
    const uint32_t count = loader->scenario->group_count;
    visit *path = WK_STORE_NEW(loader->store, visit, count);
    uint32_t *marks = WK_STORE_NEW(loader->store, uint32_t, count);
    for (uint32_t group = 0; group < count; group++) {
        *path = (visit){group, 0};
        if (marks[group] == unseen) find_cycles_from(loader, sections, path, marks);
    }
}

static wk_id executor_of(const wk_scenario *scenario, uint32_t group) {
    const wk_node_decl *node = &scenario->nodes[scenario->groups[group].first_node];
    return scenario->executors[scenario->tasks[node->task].executor].id;
}

// `first_user` is 1 + the first group that was seen to use the object.
static void check_local_use(wk_loader *loader, const wk_sections *sections, uint32_t group,
                            const wk_object_decl *object, uint32_t *first_user) {
    const wk_scenario *scenario = loader->scenario;
    if (!object->local || *first_user == finished) return;
    if (*first_user == unseen) *first_user = group + 1;
    const uint32_t other = *first_user - 1;
    if (executor_of(scenario, group) == executor_of(scenario, other)) return;
    const wk_item entry = place_of(loader, sections, group);
    wk_fail(loader, &entry,
            "the resource %s is local, but %s is on the executor %s and %s is on %s; put its "
            "users and providers on one executor",
            wk_quote(loader, wk_name(scenario, object->id)), name_of(loader, group),
            wk_quote(loader, wk_name(scenario, executor_of(scenario, group))),
            name_of(loader, other),
            wk_quote(loader, wk_name(scenario, executor_of(scenario, other))));
    *first_user = finished;
}

static void check_local_resources(wk_loader *loader, const wk_sections *sections) {
    const wk_scenario *scenario = loader->scenario;
    uint32_t *first_users = WK_STORE_NEW(loader->store, uint32_t, scenario->object_count);
    for (uint32_t index = 0; index < scenario->group_count; index++) {
        const wk_group_decl *group = &scenario->groups[index];
        for (uint32_t i = 0; i < group->resource_count + group->provide_count; i++) {
            const uint32_t object = i < group->resource_count
                                        ? group->resources[i]
                                        : group->provides[i - group->resource_count];
            check_local_use(loader, sections, index, &scenario->objects[object],
                            &first_users[object]);
        }
    }
}

void wk_check_graph(wk_loader *loader, const wk_sections *sections) {
    check_cycles(loader, sections);
    if (!loader->misplaced) check_local_resources(loader, sections);
}
