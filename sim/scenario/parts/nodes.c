// Nodes, pools and the supervisor.
#include <string.h>

#include "sim/scenario/parts/parts.h"

typedef struct {
    wk_id executor, default_executor;
} placement;

// An entry of `nodes` or `pools`, before it is shared out among its members' tasks.
typedef struct {
    wk_group_decl group;
    wk_id executor;
    uint8_t priority;
    wk_block body, on_stale, on_exit;
    const char *run;
} entry;

typedef struct {
    wk_loader *loader;
    placement placement;
    cJSON *default_body;
    uint32_t *listed; // for each symbol, the last list that named it
    uint32_t list;
} reader;

static const char *const modes[] = {WK_MODES(WK_WORD_TEXT) nullptr};
static const char *const needs[] = {WK_NEEDS(WK_WORD_TEXT) nullptr};

// clang-format off
#define WK_FILLED placement
const wk_shape wk_supervisor_shape = WK_SHAPE("the supervisor",
    WK_EXECUTOR_KEY(executor),
    {"default_executor", "the executor of nodes that name none; the supervisor's own if left out", WK_AS(TARGET, default_executor), .classes = WK_ANY_EXECUTOR});
#undef WK_FILLED

#define WK_FILLED entry
static const wk_shape budget_shape = WK_SHAPE("a restart budget",
    {"max", "how many restarts are allowed", WK_AS(NUMBER, group.restart_max), .most = UINT16_MAX, .required = true},
    {"within", "the window that opens at the first of them", WK_AS(TIME, group.restart_within), .least = 1, .required = true});

#define GROUP_KEYS \
    {"deps", "what must start first: each \"NET\", \"NET ready\" or \"NET ready bound\"", .type = WK_KEY_LIST}, \
    WK_EXECUTOR_KEY(executor), \
    WK_PRIORITY_KEY(priority), \
    {"do", "its list of steps; [\"ready\", \"park\"] if left out", WK_AS(STEPS, body)}, \
    {"cleanup", "the steps that it takes when asked to stop", WK_AS(STEPS, group.cleanup)}, \
    {"disabled", "whether it stays down until it is activated", WK_AS(BOOL, group.disabled)}, \
    {"resources", "the resources that it needs to start", WK_KEY_LIST, .classes = WK_IS(RESOURCE)}, \
    {"provides", "the resources that it fills", WK_KEY_LIST, .classes = WK_IS(RESOURCE)}, \
    {"slot_timeout", "how long it waits for its gates to open", WK_AS(TIME, group.slot_timeout), .initial = WK_MS(100)}, \
    {"ack_timeout", "how long it has to acknowledge a stop", WK_AS(TIME, group.ack_timeout), .initial = WK_MS(2000)}, \
    {"beat_timeout", "how long it may go without a beat", WK_AS(TIME, group.beat_timeout), .least = 1}, \
    {"beat_window", "how many beat timeouts pass before it is stale", WK_AS(NUMBER, group.beat_window), .least = 1, .most = UINT16_MAX, .initial = 1}, \
    {"restart_budget", "how often it may be restarted", WK_KEY_RECORD, .shape = &budget_shape}, \
    {"on_stale", "steps for when it is reported stale", WK_AS(STEPS, on_stale)}, \
    {"on_exit", "steps for when it has exited unasked", WK_AS(STEPS, on_exit)}, \
    WK_RUN_KEY

const wk_shape wk_node_shape = WK_SHAPE("a node",
    WK_NAME_KEY,
    {"mode", "what starting and stopping do to it", WK_AS(WORD, group.mode), .words = modes},
    GROUP_KEYS);

const wk_shape wk_pool_shape = WK_SHAPE("a pool",
    WK_NAME_KEY,
    {"min", "how many members always run", WK_AS(NUMBER, group.min), .most = WK_MAX_NODES, .required = true},
    {"max", "how many members it has", WK_AS(NUMBER, group.max), .least = 1, .most = WK_MAX_NODES, .required = true},
    {"cooldown", "how long members idle before one is stopped", WK_AS(TIME, group.cooldown), .initial = WK_MS(4000)},
    GROUP_KEYS);
// clang-format on

static bool is_first_mention(reader *r, const wk_item *item, wk_id id) {
    if (r->listed[id] == r->list)
        return wk_fail(r->loader, item, "%s is listed twice; keep one",
                       wk_quote(r->loader, wk_name(r->loader->scenario, id)));
    r->listed[id] = r->list;
    return true;
}

// Leaves one space between words, and none around them.
static char *tidy_spaces(const char *text) {
    char *tidy = g_malloc(strlen(text) + 1);
    char *end = tidy;
    bool after_space = false;
    for (const char *next = nullptr; *text; text = next) {
        next = g_utf8_next_char(text);
        const bool is_space = !g_ascii_isgraph(*text) && g_unichar_isspace(g_utf8_get_char(text));
        if (!is_space && after_space && end > tidy) *end++ = ' ';
        while (!is_space && text < next) *end++ = *text++;
        after_space = is_space;
    }
    *end = '\0';
    return tidy;
}

static bool read_dep(reader *r, const wk_item *item, wk_dep_decl *dep) {
    wk_loader *loader = r->loader;
    const char *text = wk_read_text(loader, item, "a dependency, such as \"NET\" or \"NET ready\"");
    if (!text) return false;
    g_autofree char *name = tidy_spaces(text);
    char *space = strchr(name, ' ');
    const int need = space ? wk_find_word(space + 1, needs) : WK_NEED_STARTED;
    if (space) *space = '\0';
    if (need < 0)
        wk_fail(loader, item,
                "%s cannot follow a dependency's name; write \"ready\", \"ready bound\" or nothing",
                wk_quote(loader, space + 1));
    const wk_id id = wk_resolve(loader, item, name, WK_IS_NODE | WK_IS_POOL);
    if (!id || !is_first_mention(r, item, id)) return false;
    *dep = (wk_dep_decl){loader->scenario->tasks[wk_index(loader->scenario, id)].node,
                         (wk_need)MAX(need, 0)};
    return true;
}

static void read_deps(reader *r, const wk_fields *fields, wk_group_decl *group) {
    const wk_item list = wk_field_item(fields, "deps");
    wk_dep_decl *deps = WK_STORE_NEW(r->loader->store, wk_dep_decl, wk_length(&list));
    group->deps = deps;
    r->list++;
    WK_EACH(item, r->loader, &list) group->dep_count += read_dep(r, &item, &deps[group->dep_count]);
}

static const uint32_t *read_resources(reader *r, const wk_fields *fields, const char *key,
                                      uint32_t *count) {
    const wk_item list = wk_field_item(fields, key);
    uint32_t *objects = WK_STORE_NEW(r->loader->store, uint32_t, wk_length(&list));
    r->list++;
    WK_EACH(item, r->loader, &list) {
        const wk_id id = wk_read_target(r->loader, &item, WK_IS(RESOURCE));
        if (id && is_first_mention(r, &item, id))
            objects[(*count)++] = wk_index(r->loader->scenario, id);
    }
    return objects;
}

static void read_lists(reader *r, const wk_fields *fields, wk_group_decl *group) {
    read_deps(r, fields, group);
    group->resources = read_resources(r, fields, "resources", &group->resource_count);
    group->provides = read_resources(r, fields, "provides", &group->provide_count);
    for (uint32_t i = 0; i < group->provide_count; i++)
        if (!r->loader->provided_is_given[group->provides[i]])
            WK_EDIT(wk_object_decl, &r->loader->scenario->objects[group->provides[i]])->provided =
                false;
}

static void place_task(const reader *r, uint32_t index, uint32_t executor, wk_block body,
                       uint8_t priority) {
    if (index == WK_NO_INDEX) return;
    wk_task_decl *task = WK_EDIT(wk_task_decl, &r->loader->scenario->tasks[index]);
    task->executor = executor;
    task->body = body;
    task->priority = priority;
}

static void place_members(const reader *r, const entry *read) {
    const wk_scenario *scenario = r->loader->scenario;
    const uint32_t own = wk_executor_or(r->loader, read->executor, r->placement.default_executor);
    const uint32_t supervisors = wk_index(scenario, r->placement.executor);
    for (uint32_t i = 0; i < read->group.max; i++) {
        const wk_node_decl *node = &scenario->nodes[read->group.first_node + i];
        place_task(r, node->task, own, read->body, read->priority);
        WK_EDIT(wk_task_decl, &scenario->tasks[node->task])->run = read->run;
        place_task(r, node->on_stale, supervisors, read->on_stale, 0);
        place_task(r, node->on_exit, supervisors, read->on_exit, 0);
    }
}

static void read_group(reader *r, const wk_item *item, uint32_t index) {
    wk_loader *loader = r->loader;
    wk_group_decl *group = WK_EDIT(wk_group_decl, &loader->scenario->groups[index]);
    entry read = {.group = *group};
    wk_fields fields;
    wk_fields budget_fields;
    wk_read_fields(loader, item, group->is_pool ? &wk_pool_shape : &wk_node_shape, &read, &fields);
    if (!wk_has_field(&fields, "do") && !read.run)
        read.body = wk_read_steps(loader, &(wk_item){r->default_body, item, "do", 0});
    const wk_item budget = wk_field_item(&fields, "restart_budget");
    if (budget.json) wk_read_fields(loader, &budget, &budget_shape, &read, &budget_fields);
    const bool max_is_known = read.group.max > 1 || !loader->names_missing;
    if (read.group.min > read.group.max && max_is_known)
        wk_fail(loader, item,
                "\"min\" (%u) is above \"max\" (%u); lower the one or raise the other",
                read.group.min, read.group.max);
    read_lists(r, &fields, &read.group);
    place_members(r, &read);
    *group = read.group;
}

void wk_read_groups(wk_loader *loader, const wk_sections *sections) {
    reader r = {.loader = loader};
    wk_fields fields;
    wk_read_fields(loader, &sections->supervisor, &wk_supervisor_shape, &r.placement, &fields);
    if (!r.placement.executor) r.placement.executor = loader->main_executor;
    if (!r.placement.default_executor) r.placement.default_executor = r.placement.executor;
    if (loader->scenario->supervisor == WK_NO_INDEX) return;
    place_task(&r, loader->scenario->supervisor, wk_index(loader->scenario, r.placement.executor),
               (wk_block){}, 0);

    r.default_body = cJSON_Parse("[\"ready\", \"park\"]");
    r.listed = g_new0(uint32_t, loader->scenario->symbol_count);
    loader->around.runner = WK_RUN_BY_NODE;
    uint32_t group = 0;
    WK_EACH(item, loader, &sections->nodes) read_group(&r, &item, group++);
    WK_EACH(item, loader, &sections->pools) read_group(&r, &item, group++);
    g_free(r.listed);
    cJSON_Delete(r.default_body);
}
