// A scenario made real: the core's objects and tasks on a chip, each tied to its name.
#ifndef WK_SYSTEM_H
#define WK_SYSTEM_H

#include "hal_sim/devices/dma.h"
#include "hal_sim/devices/pin.h"
#include "hal_sim/devices/watchdog.h"
#include "sim/run/relay.h"
#include "sim/run/run.h"
#include "sim/run/script/script.h"

typedef struct {
    union {
        wk_channel channel; // signals too
        wk_watch watch;
        wk_pubsub pubsub;
        wk_semaphore semaphore; // mutexes too
        wk_pin pin;
        wk_dma dma;
        wk_watchdog watchdog;
        wk_resource *resource; // the first of its slots
        struct {
            int32_t value;
            bool per_task;
            uint64_t writes;
        } var;
    };
    wk_id id;
    wk_object_kind kind;
    wk_id last_user; // who last wrote a var, or fed a watchdog
} wk_object;

typedef struct {
    wk_chip_executor on_chip;
    wk_executor_slot slot;
    wk_ranking ranking;
} wk_run_executor;

typedef struct {
    wk_hooked_task own;
    wk_level root;
    wk_actor actor;
    wk_task *task;          // `own`, or its node's
    wk_frame subscriptions; // holds them from its spawn to its exit
    uint32_t reruns;        // for a reaction that is called for again before it has ended
} wk_run_task;

typedef struct {
    wk_line line;
    wk_level root;
    wk_actor actor;
} wk_run_handler;

typedef struct {
    wk_supervisor supervisor;
    wk_graph table;
    wk_node_spec *rows;
    wk_pool *pools;
    wk_node *nodes;
    struct node_body *bodies, **spare_bodies;
    uint32_t spare_count;
} wk_run_graph;

// What one core is in the middle of, innermost last: a line and a task for each tier, at most.
typedef struct {
    wk_run *run;
    uint8_t core; // WK_NO_CORE for the world
    uint8_t depth;
    wk_id actors[2 * (WK_TIER_COUNT + 2)];
    wk_id last_queued; // whom a lost pend would have been for
    bool timer_wakes;  // the next wake is by a timer that was due already
} wk_scene;

// How much has happened without the clock moving.
typedef struct {
    wk_time instant;
    uint32_t count;
} wk_spin_count;

struct wk_run {
    const wk_scenario *scenario;
    wk_run_options options;
    wk_chip *chip;
    wk_judge *judge;
    wk_relay *relay; // NULL in virtual time
    wk_scene scenes[WK_WORLD + 1];

    wk_run_executor *executors;
    wk_run_handler *handlers;
    wk_object *objects;
    wk_resource *resources;
    wk_id *resource_ids;
    wk_run_task *tasks;
    wk_run_graph graph;
    struct wk_outside *outside;
    bool has_pubsub;

    wk_spin_count polls, passes;
    bool booted, paused, finished;
    bool ended_early; // by a finding, at `end`
    wk_time end;
    _Atomic bool interrupted;
};

static inline wk_object *wk_object_named(const wk_run *run, wk_id id) {
    return &run->objects[wk_index(run->scenario, id)];
}

static inline wk_run_task *wk_task_named(const wk_run *run, wk_id id) {
    return &run->tasks[wk_index(run->scenario, id)];
}

static inline wk_run_task *wk_task_of_node(const wk_run *run, const wk_node *node) {
    return &run->tasks[run->scenario->nodes[node - run->graph.nodes].task];
}

static inline wk_id wk_id_of_node(const wk_run *run, const wk_node *node) {
    return node ? wk_task_of_node(run, node)->actor.id : WK_ID_NONE;
}

static inline wk_actor wk_actor_for(wk_run *run, wk_id id) {
    return (wk_actor){.run = run,
                      .id = id,
                      .random = wk_random_for(run->options.seed, wk_name(run->scenario, id))};
}

// tracers.c
extern wk_tracer *const wk_tracers[WK_TRACE_KIND_COUNT];

// objects.c, tasks.c, graph.c and outside.c. Each part is built on the host, and booted as the
// world.
void wk_objects_build(wk_run *run);
void wk_objects_boot(wk_run *run);
void wk_objects_free(wk_run *run);

void wk_tasks_build(wk_run *run);
void wk_tasks_free(wk_run *run);
void wk_spawn_script(wk_run_task *task);

void wk_graph_build(wk_run *run);
void wk_graph_boot(wk_run *run);
void wk_graph_free(wk_run *run);
wk_poll_fn wk_poll_supervisor;

void wk_outside_build(wk_run *run);
void wk_outside_boot(wk_run *run);
void wk_outside_free(wk_run *run);
void wk_outside_act(wk_run *run, const wk_step *step);

#endif
