#include "sim/check/skeleton/skeleton.h"

#include "sim/scenario/boot.h"
#include "sim/scenario/store.h"

static const char preface[] =
    "// Executors, objects and graph from `waken graph --format c`, with a stub for each script.\n"
    "//\n"
    "// On a Cortex-M, `main` calls wk_start(app_boot). On the host it calls wk_start_chip, with\n"
    "// app_core_count and app_boot, and advances the chip.\n"
    "#include <wk_start.h>\n\n"
    "void app_boot(void);\n";

static const char supervising[] = "\nstruct supervise {\n"
                                  "    wk_frame frame;\n"
                                  "    wk_fault fault;\n"
                                  "};\n\n"
                                  "static WK_ASYNC(supervise, self) {\n"
                                  "    // Each pass ends at a fault, which is in self->fault.\n"
                                  "    for (;;)\n    ";

static const char *name_of(const wk_skeleton *c, wk_id id) {
    return wk_c_text(c, wk_name(c->scenario, id));
}

static const char *executor_of(const wk_skeleton *c, const wk_task_decl *task) {
    return c->stems[c->scenario->executors[task->executor].id];
}

static const char *truth(bool value) {
    return value ? "true" : "false";
}

// Declarations

static void declare_lines(const wk_skeleton *c) {
    const wk_scenario *scenario = c->scenario;
    wk_c_put(c, "const uint8_t app_core_count = %u;\n\n", scenario->core_count);
    for (uint32_t i = 0; i < scenario->executor_count; i++) {
        const wk_executor_decl *executor = &scenario->executors[i];
        const char *stem = c->stems[executor->id];
        wk_c_put(c, "static wk_chip_executor executor_%s;\n", stem);
        if (executor->order != WK_ORDER_FIFO) wk_c_put(c, "static wk_ranking ranking_%s;\n", stem);
        if (!scenario->node_count) continue;
        wk_c_put(c,
                 executor->boot == WK_NEVER ? "wk_executor_slot slot_%s; // nothing here fills it\n"
                                            : "static wk_executor_slot slot_%s;\n",
                 stem);
    }
    for (uint32_t i = 0; i < scenario->irq_count; i++) {
        wk_c_put(c, "static wk_line line_%s;\n", c->stems[scenario->irqs[i].id]);
    }
}

static void declare_object(const wk_skeleton *c, const wk_object_decl *object, uint32_t slots) {
    const char *stem = c->stems[object->id];
    const char *kind = wk_object_kind_names[object->kind];
    g_autofree char *macro = g_ascii_strup(kind, -1);
    switch (object->kind) {
    case WK_OBJECT_SIGNAL:
    case WK_OBJECT_WATCH:
        wk_c_put(c, "static wk_%s object_%s = WK_%s(int32_t);\n", kind, stem, macro);
        break;
    case WK_OBJECT_CHANNEL:
    case WK_OBJECT_PUBSUB:
        wk_c_put(c, "static wk_%s object_%s = WK_%s(int32_t, %u, %s);\n", kind, stem, macro,
                 object->capacity, WK_CONSTANT_OF(WK_FULL_POLICIES, object->full));
        break;
    case WK_OBJECT_MUTEX: wk_c_put(c, "static wk_mutex object_%s;\n", stem); break;
    case WK_OBJECT_SEMAPHORE:
        wk_c_put(c, "static wk_semaphore object_%s = WK_SEMAPHORE(%u);\n", stem, object->permits);
        break;
    case WK_OBJECT_RESOURCE:
        wk_c_put(c,
                 "static wk_resource object_%s[%u] = {\n    {.use = %s, .local = %s, .provided = "
                 "%s, .members = %u}};\n",
                 stem, slots, WK_CONSTANT_OF(WK_USES, object->use), truth(object->local),
                 truth(object->provided), slots);
        break;
    case WK_OBJECT_VAR:
        wk_c_put(c,
                 object->per_task
                     ? "// The var %s belongs in each task's struct, and starts as %d.\n"
                     : "volatile int32_t object_%s = %d;\n",
                 stem, object->value);
        break;
    default:
        wk_c_put(c, "// The %s \"%s\" is the board's to drive.\n", kind, name_of(c, object->id));
    }
}

static void declare_objects(const wk_skeleton *c) {
    const wk_scenario *scenario = c->scenario;
    g_autofree uint32_t *slots = wk_scenario_count_slots(scenario);
    if (scenario->object_count) wk_c_put(c, "\n");
    for (uint32_t i = 0; i < scenario->object_count; i++) {
        declare_object(c, &scenario->objects[i], slots[i]);
    }
}

// In a table 0 means the default.
static const char *exactly(const wk_skeleton *c, wk_time time) {
    return time ? wk_c_time(c, time) : "WK_AT_ONCE";
}

static void declare_nodes(const wk_skeleton *c) {
    if (c->scenario->node_count) wk_c_put(c, "\nstatic wk_supervisor supervisor;\n");
    for (uint32_t i = 0; i < c->scenario->group_count; i++) {
        const wk_group_decl *group = &c->scenario->groups[i];
        const char *stem = c->stems[group->id];
        if (!group->is_pool) {
            wk_c_put(c, "static wk_node node_%s;\n", stem);
            continue;
        }
        wk_c_put(c, "static wk_node node_%s[%u];\n", stem, group->max);
        wk_c_put(c, "static wk_pool pool_%s = {.min = %u, .max = %u, .cooldown = %s};\n", stem,
                 group->min, group->max, exactly(c, group->cooldown));
    }
}

// The graph

#define MEMBER(format, ...) wk_c_put(c, "        " format ",\n", __VA_ARGS__)

static void put_resources(const wk_skeleton *c, const char *macro, const uint32_t *objects,
                          uint32_t count) {
    if (!count) return;
    wk_c_put(c, "        %s(", macro);
    for (uint32_t i = 0; i < count; i++) {
        wk_c_put(c, "%sobject_%s", i ? ", " : "", c->stems[c->scenario->objects[objects[i]].id]);
    }
    wk_c_put(c, "),\n");
}

static void put_needs(const wk_skeleton *c, const wk_group_decl *group) {
    for (uint32_t i = 0; i < group->dep_count; i++) {
        wk_c_put(c, "%s{%s, %s}%s", i ? ", " : "        WK_DEPS(",
                 wk_c_node(c, group->deps[i].node), WK_CONSTANT_OF(WK_NEEDS, group->deps[i].need),
                 i + 1 < group->dep_count ? "" : "),\n");
    }
    put_resources(c, "WK_RESOURCES", group->resources, group->resource_count);
    put_resources(c, "WK_PROVIDES", group->provides, group->provide_count);
}

static void put_limits(const wk_skeleton *c, const wk_group_decl *group) {
    MEMBER(".slot_timeout = %s", exactly(c, group->slot_timeout));
    MEMBER(".ack_timeout = %s", exactly(c, group->ack_timeout));
    if (group->beat_timeout) {
        MEMBER(".beat_timeout = %s", wk_c_time(c, group->beat_timeout));
        MEMBER(".beat_window = %u", group->beat_window);
    }
    if (group->restart_within) {
        MEMBER(".restart_budget = {%u, %s}", group->restart_max,
               wk_c_time(c, group->restart_within));
    }
}

static void put_row(const wk_skeleton *c, const wk_group_decl *group) {
    const wk_node_decl *first = &c->scenario->nodes[group->first_node];
    const wk_task_decl *task = &c->scenario->tasks[first->task];
    const char *stem = c->stems[group->id];
    wk_c_put(c, "    {\n");
    MEMBER(".node = %s", wk_c_node(c, group->first_node));
    MEMBER(".name = \"%s\"", name_of(c, group->id));
    if (group->is_pool) {
        MEMBER("WK_POOL_RUNS(run_%s, %u)", stem, group->max);
        MEMBER(".pool = &pool_%s", stem);
    } else {
        MEMBER("WK_RUNS(run_%s)", stem);
        MEMBER(".mode = %s", WK_CONSTANT_OF(WK_MODES, group->mode));
    }
    MEMBER(".executor = &slot_%s", executor_of(c, task));
    if (group->disabled) MEMBER(".disabled = %s", truth(true));
    if (task->priority) MEMBER(".priority = %u", task->priority);
    if (group->cleanup.count) MEMBER(".cleanup = cleanup_%s", stem);
    if (first->on_stale != WK_NO_INDEX) MEMBER(".on_stale = stale_%s", stem);
    if (first->on_exit != WK_NO_INDEX) MEMBER(".on_exit = exited_%s", stem);
    put_needs(c, group);
    put_limits(c, group);
    wk_c_put(c, "    },\n");
}

static void put_graph(wk_skeleton *c) {
    wk_c_put(c, "\nstatic const wk_node_spec rows[] = {\n");
    for (uint32_t i = 0; i < c->scenario->group_count; i++) put_row(c, &c->scenario->groups[i]);
    wk_c_put(c, "};\nstatic const wk_graph graph = {WK_ROWS(rows)};\n%s", supervising);
    wk_c_await(c, "wk_supervise(&supervisor, &self->fault)");
    wk_c_put(c, "}\nWK_END\n\nstatic WK_TASK(supervise) task_supervisor;\n");
}

// Booting

static void put_entry(const wk_skeleton *c, const wk_timetable_entry *entry) {
    if (!entry->is_task) {
        const char *stem = c->stems[c->scenario->executors[entry->index].id];
        if (c->scenario->node_count) {
            wk_c_put(c, "    wk_slot_fill(&slot_%s, &executor_%s.executor);\n", stem, stem);
        }
        return;
    }
    const wk_task_decl *task = &c->scenario->tasks[entry->index];
    const char *stem = c->stems[task->id];
    const bool is_plain = task->kind == WK_TASK_PLAIN;
    wk_c_put(c, "    WK_SPAWN(&executor_%s.executor, &task_%s, %s%s);\n", executor_of(c, task),
             is_plain ? stem : "supervisor", is_plain ? "run_" : "supervise", is_plain ? stem : "");
}

// Returns false, and writes nothing, if all happens at boot.
static bool put_timetable(wk_skeleton *c, const GArray *timetable) {
    wk_time reached = 0;
    for (guint i = 0; i < timetable->len; i++) {
        const wk_timetable_entry *entry = &g_array_index(timetable, wk_timetable_entry, i);
        if (!entry->time) continue;
        if (!reached) {
            wk_c_put(c, "\nstruct start_later {\n    wk_frame frame;\n};\n\n"
                        "static WK_ASYNC(start_later, self) {\n");
        }
        if (entry->time > reached) wk_c_await(c, "wk_sleep_until(%s)", wk_c_time(c, entry->time));
        reached = entry->time;
        put_entry(c, entry);
    }
    if (reached) wk_c_put(c, "}\nWK_END\n\nstatic WK_TASK(start_later) timetable;\n");
    return reached != 0;
}

// Returns core 0's thread executor.
static const char *add_lines(const wk_skeleton *c) {
    const char *thread = nullptr;
    for (uint32_t i = 0; i < c->scenario->executor_count; i++) {
        const wk_executor_decl *executor = &c->scenario->executors[i];
        const char *stem = c->stems[executor->id];
        const bool is_thread = executor->tier == WK_TIER_THREAD;
        if (is_thread && executor->core == 0) thread = stem;
        wk_c_put(c, "    wk_add_executor(&executor_%s, \"%s\", %u, %s);\n", stem,
                 name_of(c, executor->id), executor->core,
                 is_thread ? "WK_TIER_THREAD" : wk_tier_names[executor->tier] + 1);
        if (executor->order == WK_ORDER_FIFO) continue;
        wk_c_put(c, "    wk_executor_set_order(&executor_%s.executor, &ranking_%s, %s);\n", stem,
                 stem, WK_CONSTANT_OF(WK_ORDERS, executor->order));
    }
    for (uint32_t i = 0; i < c->scenario->irq_count; i++) {
        const wk_irq_decl *irq = &c->scenario->irqs[i];
        wk_c_put(c, "    wk_add_handler(&line_%s, \"%s\", %u, %d, handle_%s);\n", c->stems[irq->id],
                 name_of(c, irq->id), irq->core, irq->tier, c->stems[irq->id]);
    }
    return thread;
}

static void introduce_objects_and_tasks(const wk_skeleton *c) {
    const wk_scenario *scenario = c->scenario;
    for (uint32_t i = 0; i < scenario->object_count; i++) {
        const wk_id id = scenario->objects[i].id;
        if (!wk_is(scenario, id, WK_ANY_CARRIER | WK_ANY_LOCK | WK_IS(RESOURCE))) continue;
        wk_c_put(c, "    wk_capture_name(%sobject_%s, \"%s\");\n",
                 wk_is(scenario, id, WK_IS(RESOURCE)) ? "" : "&", c->stems[id], name_of(c, id));
    }
    for (uint32_t i = 0; i < scenario->task_count; i++) {
        const wk_task_decl *task = &scenario->tasks[i];
        if (task->kind != WK_TASK_PLAIN) continue;
        const char *stem = c->stems[task->id];
        wk_c_put(c, "    wk_capture_name(&task_%s.task, \"%s\");\n", stem, name_of(c, task->id));
        if (task->priority) wk_c_put(c, "    task_%s.task.priority = %u;\n", stem, task->priority);
        if (wk_task_first_start(scenario, task) != WK_NEVER) continue;
        wk_c_put(c, "    (void)run_%s; // nothing here spawns it\n", stem);
    }
}

static void put_boot(wk_skeleton *c) {
    g_autoptr(GArray) timetable = wk_scenario_timetable(c->scenario);
    const bool has_later = put_timetable(c, timetable);
    wk_c_put(c, "\nvoid app_boot(void) {\n");
    const char *thread = add_lines(c);
    introduce_objects_and_tasks(c);
    if (c->scenario->node_count) {
        wk_c_put(c, "    WK_REQUIRE(!wk_supervisor_init(&supervisor, &graph).flaw, \"the graph has "
                    "a flaw\");\n"
                    "    wk_capture_graph(&supervisor, &task_supervisor.task);\n");
        if (wk_task_first_start(c->scenario, &c->scenario->tasks[c->scenario->supervisor]) ==
            WK_NEVER) {
            wk_c_put(c, "    (void)supervise; // nothing here spawns it\n");
        }
    }
    for (guint i = 0; i < timetable->len; i++) {
        const wk_timetable_entry *entry = &g_array_index(timetable, wk_timetable_entry, i);
        if (!entry->time) put_entry(c, entry);
    }
    if (has_later) {
        wk_c_put(c,
                 "    wk_capture_name(&timetable.task, \"timetable\");\n"
                 "    WK_SPAWN(&executor_%s.executor, &timetable, start_later);\n",
                 thread);
    }
    wk_c_put(c, "}\n");
}

void wk_skeleton_append(const wk_scenario *scenario, GString *out) {
    wk_skeleton c = wk_skeleton_begin(scenario, out);
    if (*scenario->title) wk_c_put(&c, "// %s\n//\n", wk_c_comment(&c, scenario->title));
    wk_c_put(&c, "%s", preface);
    declare_lines(&c);
    declare_objects(&c);
    declare_nodes(&c);
    wk_c_put_stubs(&c);
    if (scenario->node_count) put_graph(&c);
    put_boot(&c);
    wk_skeleton_end(&c);
}
