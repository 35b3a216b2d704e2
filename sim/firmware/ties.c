// Ties each name in a scenario to what the firmware has of it, or says why it cannot.
#include "sim/firmware/loaded.h"
#include "sim/scenario/store.h"

#define SIZE_OF_PART(part, type) [WK_PART_##part] = sizeof(type),
#define TYPE_OF_PART(part, type) [WK_PART_##part] = #type,
static const size_t sizes[] = {WK_PARTS(SIZE_OF_PART)[WK_PART_TASK] = sizeof(wk_task),
                               [WK_PART_GRAPH] = sizeof(wk_task)};
static const char *const types[WK_PART_GRAPH + 1] = {WK_PARTS(TYPE_OF_PART)};

static_assert((int)WK_PART_RESOURCE == (int)WK_OBJECT_RESOURCE, "a part for each kind of object");

typedef struct {
    wk_firmware *firmware;
    const wk_scenario *scenario;
    const char *path;
    GString *errors;
    GHashTable *functions; // from a name to its declaration, or to null if it has two
} binder;

static wk_classes classes_of(wk_part part) {
    switch (part) {
    case WK_PART_EXECUTOR: return WK_ANY_EXECUTOR;
    case WK_PART_IRQ: return WK_IS_HANDLER;
    case WK_PART_NODE: return WK_IS_NODE;
    case WK_PART_TASK: return WK_IS_TASK;
    case WK_PART_GRAPH:
    case WK_PART_SUPERVISOR: return WK_IS_SUPERVISOR;
    default: return 1U << part;
    }
}

static void give_room(const binder *self, wk_id id, void *storage, size_t size) {
    const wk_named_room room = {(uintptr_t)storage, (uintptr_t)storage + size, id};
    self->firmware->ties[id].storage = storage;
    g_array_append_val(self->firmware->rooms, room);
}

static const wk_group_decl *group_of(const wk_scenario *scenario, wk_id node) {
    return &scenario->groups[scenario->nodes[scenario->tasks[wk_index(scenario, node)].node].group];
}

// A pool's nodes, and the slots that they take, are arrays.
static bool is_in_an_array(const wk_scenario *scenario, wk_id id) {
    if (wk_is(scenario, id, WK_IS_NODE)) return group_of(scenario, id)->is_pool;
    if (!wk_is(scenario, id, WK_IS(RESOURCE))) return false;
    const uint32_t object = wk_index(scenario, id);
    for (uint32_t i = 0; i < scenario->group_count; i++) {
        const wk_group_decl *group = &scenario->groups[i];
        for (uint32_t r = 0; r < group->resource_count && group->max > 1; r++)
            if (group->resources[r] == object)
                return scenario->objects[object].use != WK_USE_SHARED;
    }
    return false;
}

static bool tie_storage(const binder *self, const wk_declaration *declaration) {
    const wk_store *store = self->scenario->store;
    const char *name = declaration->name;
    const wk_id spelling = wk_store_spelling(store, name);
    const wk_id id = wk_store_namesake(store, spelling, classes_of(declaration->part));
    if (!id && !declaration->is_extern)
        return wk_firmware_refuse(declaration, self->errors, "%s has no nodes to look after", name);
    if (!id)
        return wk_firmware_refuse(declaration, self->errors,
                                  "%s has no %s named \"%s\"; declare it there, or define it here "
                                  "and give it a WK_NAME",
                                  self->path, types[declaration->part], name);
    wk_tie_to_c *const tie = &self->firmware->ties[id];
    if (declaration->part == WK_PART_SUPERVISOR) return true;
    if (!declaration->is_extern) tie->owner = declaration;
    if (tie->storage == declaration->storage) return true; // each file may say WK_EXTERN
    if (tie->storage)
        return wk_firmware_refuse(declaration, self->errors,
                                  "\"%s\" is another variable elsewhere; use that one", name);
    if (declaration->is_extern && is_in_an_array(self->scenario, id))
        return wk_firmware_refuse(declaration, self->errors,
                                  "\"%s\" belongs to a pool, so it cannot be a WK_EXTERN", name);
    const wk_resource *slots =
        declaration->part == WK_PART_RESOURCE ? declaration->storage : nullptr;
    give_room(self, id, declaration->storage,
              sizes[declaration->part] * (slots ? MAX(slots->members, 1U) : 1));
    return true;
}

static const wk_declaration *declaration_of(const binder *self, const wk_task_decl *task) {
    return g_hash_table_lookup(self->functions, task->run);
}

static void note_frame(const binder *self, uint32_t task, size_t size,
                       const wk_declaration *start) {
    self->firmware->frame_sizes[task] = (uint32_t)size;
    self->firmware->first_steps[task] = wk_firmware_step(self->firmware, start->file, start->line);
}

static void tie_graph(const binder *self, const wk_declaration *declaration) {
    const wk_scenario *scenario = self->scenario;
    if (scenario->group_count != declaration->graph->row_count) {
        wk_firmware_refuse(declaration, self->errors,
                           "%s has nodes or pools too, and there is one graph; keep it all in C, "
                           "or give its nodes a \"run\" in the file",
                           self->path);
        return;
    }
    for (uint32_t i = 0; i < scenario->group_count; i++) {
        const wk_node_spec *row = &declaration->graph->rows[i];
        const wk_id id = wk_scenario_find(scenario, row->name, false);
        if (!wk_is(scenario, id, WK_IS_NODE | WK_IS_POOL)) continue;
        const wk_group_decl *group =
            row->pool ? &scenario->groups[wk_index(scenario, id)] : group_of(scenario, id);
        for (uint32_t member = 0; member < group->max; member++) {
            const uint32_t task = scenario->nodes[group->first_node + member].task;
            const wk_declaration *function = declaration_of(self, &scenario->tasks[task]);
            give_room(self, scenario->tasks[task].id, &row->node[member], sizeof(wk_node));
            self->firmware->ties[scenario->tasks[task].id].owner = declaration;
            note_frame(self, task, row->frame_size, function ? function : declaration);
        }
    }
}

static void refuse_run(const binder *self, const char *who, const char *run, const char *problem) {
    wk_firmware_refuse(nullptr, self->errors, "%s: %s is to run \"%s\", but %s", self->path, who,
                       run, problem);
}

static void tie_cleanup(const binder *self, const wk_task_decl *task, wk_tie_to_c *tie) {
    g_autofree char *name = g_strconcat(task->run, "_cleanup", nullptr);
    tie->cleanup = g_hash_table_lookup(self->functions, name);
    if (!tie->cleanup) return;
    if (tie->cleanup->frame_size != tie->function->frame_size)
        wk_firmware_refuse(tie->cleanup, self->errors, "define it with WK_ASYNC_ON(%s, %s, self)",
                           name, task->run);
    if (group_of(self->scenario, task->id)->cleanup.count)
        wk_firmware_refuse(tie->cleanup, self->errors, "%s has a \"cleanup\" in %s too; keep one",
                           wk_name(self->scenario, task->id), self->path);
}

static void tie_task(const binder *self, uint32_t index) {
    const wk_task_decl *task = &self->scenario->tasks[index];
    wk_tie_to_c *const tie = &self->firmware->ties[task->id];
    const wk_declaration *function = task->run ? declaration_of(self, task) : nullptr;
    if (tie->owner && task->kind != WK_TASK_NODE)
        note_frame(self, index, tie->owner->frame_size, function ? function : tie->owner);
    if (tie->owner || !task->run) return;
    if (!function) {
        refuse_run(self, wk_name(self->scenario, task->id), task->run,
                   g_hash_table_contains(self->functions, task->run)
                       ? "two files have a function of that name; rename one"
                       : "the firmware has no WK_ASYNC or WK_RUNNABLE function of that name");
        return;
    }
    tie->function = function;
    note_frame(self, index, function->frame_size, function);
    if (task->kind == WK_TASK_NODE) tie_cleanup(self, task, tie);
}

static void tie_handler(const binder *self, const wk_irq_decl *irq) {
    wk_tie_to_c *const tie = &self->firmware->ties[irq->id];
    const char *name = wk_name(self->scenario, irq->id);
    if (!irq->run) return;
    tie->handler = tie->owner ? ((const wk_irq *)tie->storage)->handler
                              : wk_firmware_function(self->firmware, irq->run);
    if (!tie->owner && g_hash_table_contains(self->functions, irq->run))
        refuse_run(self, name, irq->run, "that is a task's function, and a handler cannot wait");
    else if (!tie->handler)
        refuse_run(self, name, irq->run,
                   "the firmware has no `void f(void)` of that name that is not static");
}

uint32_t wk_item_size_of(const wk_declaration *owner) {
    switch (owner->part) {
    case WK_PART_SIGNAL:
    case WK_PART_CHANNEL: return ((const wk_channel *)owner->storage)->ring.item_size;
    case WK_PART_WATCH: return ((const wk_watch *)owner->storage)->item_size;
    case WK_PART_PUBSUB: return ((const wk_pubsub *)owner->storage)->ring.item_size;
    default: return sizeof(int32_t);
    }
}

static void check_item_sizes(const binder *self) {
    for (uint32_t number = 1; number <= wk_scenario_step_count(self->scenario); number++) {
        const wk_step *step = wk_scenario_step(self->scenario, number);
        if (step->verb != WK_STEP_SEND && step->verb != WK_STEP_RECV) continue;
        const wk_declaration *owner = self->firmware->ties[step->target].owner;
        if (!owner || wk_item_size_of(owner) == sizeof(int32_t)) continue;
        g_autoptr(GString) place = g_string_new(nullptr);
        wk_step_append_path(self->scenario, number, place);
        wk_firmware_refuse(nullptr, self->errors,
                           "%s: %s: a script's values are int32_t, and %s holds another type",
                           self->path, place->str, owner->name);
    }
}

static gint by_address(gconstpointer left, gconstpointer right) {
    const uintptr_t a = ((const wk_named_room *)left)->start;
    const uintptr_t b = ((const wk_named_room *)right)->start;
    return (a > b) - (a < b);
}

static void tie_declarations(const binder *self) {
    for (guint i = 0; i < self->firmware->declarations->len; i++) {
        const wk_declaration *declaration = wk_declaration_at(self->firmware, i);
        if (declaration->part <= WK_PART_GRAPH) tie_storage(self, declaration);
        if (declaration->part != WK_PART_FUNCTION) continue;
        // A function in a header is the same in every file that includes it.
        const wk_declaration *twin = g_hash_table_contains(self->functions, declaration->name)
                                         ? g_hash_table_lookup(self->functions, declaration->name)
                                         : declaration;
        const bool is_clear = twin && strcmp(twin->file, declaration->file) == 0;
        g_hash_table_insert(self->functions, (gpointer)declaration->name,
                            is_clear ? (gpointer)twin : nullptr);
    }
}

bool wk_firmware_tie(wk_firmware *firmware, const wk_scenario *scenario, const char *path,
                     GString *errors) {
    g_autoptr(GHashTable) functions = g_hash_table_new(g_str_hash, g_str_equal);
    const binder self = {firmware, scenario, path ? path : "the scenario", errors, functions};
    const size_t errors_before = errors->len;
    wk_firmware_untie(firmware);
    firmware->ties = g_new0(wk_tie_to_c, scenario->symbol_count);
    firmware->rooms = g_array_new(false, false, sizeof(wk_named_room));
    firmware->frame_sizes = g_new0(uint32_t, scenario->task_count);
    firmware->first_steps = g_new0(uint32_t, scenario->task_count);
    if (scenario->source_count != firmware->files->len)
        return wk_firmware_refuse(nullptr, errors, "%s: \"sources\" is for traces; remove it",
                                  path);

    tie_declarations(&self);
    if (firmware->graph) tie_graph(&self, firmware->graph);
    if (errors->len != errors_before) return false;
    for (uint32_t i = 0; i < scenario->task_count; i++) tie_task(&self, i);
    for (uint32_t i = 0; i < scenario->irq_count; i++) tie_handler(&self, &scenario->irqs[i]);
    check_item_sizes(&self);
    g_array_sort(firmware->rooms, by_address);
    return errors->len == errors_before;
}

void wk_firmware_untie(wk_firmware *firmware) {
    g_clear_pointer(&firmware->ties, g_free);
    g_clear_pointer(&firmware->rooms, g_array_unref);
    g_clear_pointer(&firmware->frame_sizes, g_free);
    g_clear_pointer(&firmware->first_steps, g_free);
}
