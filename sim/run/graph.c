// A scenario's nodes and pools, as the table that firmware would write by hand.
#include "sim/run/stream.h"

// One run of a node. It comes from the graph's allocator, whose `release` marks the end of the run.
struct node_body {
    wk_frame frame;
    wk_run_task *task;
};

static wk_run *run_of(const wk_node *node) {
    return node->spec->context;
}

static const wk_node_decl *decl_of(const wk_node *node) {
    const wk_run *run = run_of(node);
    return &run->scenario
                ->nodes[run->scenario->tasks[wk_task_of_node(run, node) - run->tasks].node];
}

static wk_block body_of(const wk_node *node) {
    return run_of(node)->scenario->tasks[decl_of(node)->task].body;
}

static wk_block cleanup_of(const wk_node *node) {
    return run_of(node)->scenario->groups[decl_of(node)->group].cleanup;
}

static wk_poll poll_body(wk_frame *frame) {
    wk_run_task *const task = WK_CONTAINER_OF(frame, struct node_body, frame)->task;
    if (task->function) return wk_poll_c(frame, task, task->function);
    return wk_poll_script(frame, &task->root, &task->actor, body_of(task->actor.node));
}

static wk_poll poll_cleanup(wk_frame *frame) {
    wk_run_task *const task = WK_CONTAINER_OF(frame, struct node_body, frame)->task;
    const wk_declaration *in_c = wk_tie_of(task->actor.run, task->actor.id)->cleanup;
    if (in_c) return wk_poll_c(frame, task, in_c);
    return wk_poll_script(frame, &task->root, &task->actor, cleanup_of(task->actor.node));
}

// `allocate` is not told whose run it is for, so it lends out any spare body.
static void *allocate(size_t) {
    wk_run_graph *const graph = &wk_this_scene()->run->graph;
    const wk_key key = wk_port_lock();
    struct node_body *const body = graph->spare_bodies[--graph->spare_count];
    wk_port_unlock(key);
    return body;
}

static void release(void *frame) {
    struct node_body *const body = frame;
    wk_run_graph *const graph = &body->task->actor.run->graph;
    wk_frame_drop(&body->task->subscriptions);
    const wk_key key = wk_port_lock();
    graph->spare_bodies[graph->spare_count++] = body;
    wk_port_unlock(key);
}

static void at_spawn(wk_node *node, void *frame) {
    wk_run_task *const task = wk_task_of_node(run_of(node), node);
    ((struct node_body *)frame)->task = task;
    wk_c_frame_clear(task);
    wk_actor_begin(&task->actor, &task->subscriptions, body_of(node), cleanup_of(node));
}

// A reaction shares the supervisor's executor, so it cannot end between the test and the count.
static void react(const wk_node *node, uint32_t reaction) {
    wk_run_task *const task = &run_of(node)->tasks[reaction];
    if (wk_task_is_alive(task->task)) {
        task->reruns++;
    } else {
        wk_spawn_task(task);
    }
}

static void react_to_stale(wk_node *node) {
    react(node, decl_of(node)->on_stale);
}

static void react_to_exit(wk_node *node) {
    react(node, decl_of(node)->on_exit);
}

// Each fault is in the trace already, so there is nothing to do but go on.
wk_poll wk_poll_supervisor(wk_frame *frame) {
    wk_run *const run = WK_CONTAINER_OF(frame, wk_run_task, root.frame)->actor.run;
    wk_fault fault;
    while (wk_supervisor_poll(frame, run->graph.supervisor, &fault) == WK_READY) {
    }
    return WK_PENDING;
}

// In a table 0 means the default, and the loader has filled those in.
static wk_time exactly(wk_time time) {
    return time ? time : WK_AT_ONCE;
}

static wk_node *node_at(const wk_run *run, uint32_t index) {
    return run->tasks[run->scenario->nodes[index].task].actor.node;
}

static const wk_dep *list_deps(const wk_run *run, const wk_group_decl *group) {
    wk_dep *const deps = g_new(wk_dep, group->dep_count);
    for (uint32_t i = 0; i < group->dep_count; i++) {
        deps[i] = (wk_dep){node_at(run, group->deps[i].node), group->deps[i].need};
    }
    return deps;
}

static wk_resource *const *list_resources(const wk_run *run, const uint32_t *objects,
                                          uint32_t count) {
    wk_resource **const resources = g_new(wk_resource *, count);
    for (uint32_t i = 0; i < count; i++) resources[i] = run->objects[objects[i]].resource;
    return resources;
}

static wk_node_spec make_row(wk_run *run, const wk_group_decl *group, wk_pool *pool) {
    const wk_node_decl *first = &run->scenario->nodes[group->first_node];
    const wk_task_decl *task = &run->scenario->tasks[first->task];
    *pool = (wk_pool){.min = (uint16_t)group->min,
                      .max = (uint16_t)group->max,
                      .cooldown = exactly(group->cooldown)};
    return (wk_node_spec){
        .node = node_at(run, group->first_node),
        .name = wk_name(run->scenario, group->id),
        .context = run,
        .mode = group->mode,
        .pool = group->is_pool ? pool : nullptr,
        .disabled = group->disabled,
        .priority = task->priority,
        .executor = &run->executors[task->executor].in_use->slot,
        .run = poll_body,
        .cleanup = poll_cleanup,
        .frame_size = sizeof(struct node_body),
        .at_spawn = at_spawn,
        .on_stale = first->on_stale == WK_NO_INDEX ? nullptr : react_to_stale,
        .on_exit = first->on_exit == WK_NO_INDEX ? nullptr : react_to_exit,
        .deps = list_deps(run, group),
        .dep_count = group->dep_count,
        .resources = list_resources(run, group->resources, group->resource_count),
        .resource_count = group->resource_count,
        .provides = list_resources(run, group->provides, group->provide_count),
        .provide_count = group->provide_count,
        .slot_timeout = exactly(group->slot_timeout),
        .ack_timeout = exactly(group->ack_timeout),
        .beat_timeout = group->beat_timeout,
        .beat_window = group->beat_window,
        .restart_budget = {group->restart_max, group->restart_within},
    };
}

static void link_tasks_to_nodes(wk_run *run) {
    for (uint32_t i = 0; i < run->scenario->task_count; i++) {
        const wk_task_decl *decl = &run->scenario->tasks[i];
        if (decl->node == WK_NO_INDEX) continue;
        const wk_id id = run->scenario->tasks[run->scenario->nodes[decl->node].task].id;
        wk_node *const node = wk_room_for(run, id, &run->graph.nodes[decl->node]);
        run->tasks[i].actor.node = node;
        if (decl->kind == WK_TASK_NODE) run->tasks[i].task = &node->hooked.task;
    }
}

void wk_graph_build(wk_run *run) {
    const wk_scenario *scenario = run->scenario;
    wk_run_graph *const graph = &run->graph;
    const wk_firmware *firmware = run->options.firmware;
    graph->supervisor = firmware && firmware->supervisor ? firmware->supervisor : &graph->own;
    graph->nodes = g_new0(wk_node, scenario->node_count);
    graph->bodies = g_new(struct node_body, scenario->node_count);
    graph->spare_bodies = g_new(struct node_body *, scenario->node_count);
    for (uint32_t i = 0; i < scenario->node_count; i++) graph->spare_bodies[i] = &graph->bodies[i];
    graph->spare_count = scenario->node_count;
    link_tasks_to_nodes(run);

    graph->pools = g_new(wk_pool, scenario->group_count);
    graph->rows = g_new(wk_node_spec, scenario->group_count);
    for (uint32_t i = 0; i < scenario->group_count; i++) {
        graph->rows[i] = make_row(run, &scenario->groups[i], &graph->pools[i]);
    }
    graph->table = (wk_graph){.rows = graph->rows,
                              .row_count = scenario->group_count,
                              .allocate = allocate,
                              .release = release};
}

void wk_graph_boot(wk_run *run) {
    // A firmware with a graph of its own looks after its own supervisor.
    if (run->options.firmware && run->options.firmware->graph) return;
    const wk_graph_verdict verdict = wk_supervisor_init(run->graph.supervisor, &run->graph.table);
    WK_REQUIRE(verdict.flaw == WK_GRAPH_OK, "the loader has let a bad graph through");
}

void wk_graph_free(wk_run *run) {
    const wk_run_graph *graph = &run->graph;
    for (uint32_t i = 0; i < run->scenario->group_count; i++) {
        g_free((void *)graph->rows[i].deps);
        g_free((void *)graph->rows[i].resources);
        g_free((void *)graph->rows[i].provides);
    }
    g_free(graph->rows);
    g_free(graph->pools);
    g_free((void *)graph->spare_bodies);
    g_free(graph->bodies);
    g_free(graph->nodes);
}
