// A scenario made real: the core's objects and tasks on a chip, each tied to its name.
#ifndef WK_SYSTEM_H
#define WK_SYSTEM_H

#include "sim/firmware/loaded.h"
#include "sim/firmware/running/crash.h"
#include "sim/judge/ledger/ledger.h"
#include "sim/probe/probe.h"
#include "sim/run/relay.h"
#include "sim/run/run.h"
#include "sim/run/script/script.h"

// Whatever firmware names lives in the firmware, and the rest in room of the run's `own`.
typedef struct {
    union {
        wk_channel channel;
        wk_watch watch;
        wk_pubsub pubsub;
        wk_semaphore semaphore;
        wk_pin pin;
        wk_dma dma;
        wk_uart uart;
        wk_watchdog watchdog;
    } own;
    union {
        void *storage;
        wk_channel *channel; // signals too
        wk_watch *watch;
        wk_pubsub *pubsub;
        wk_semaphore *semaphore; // mutexes too
        wk_pin *pin;
        wk_dma *dma;
        wk_uart *uart;
        wk_watchdog *watchdog;
        wk_resource *resource; // the first of its slots
        struct {
            int32_t value;
            bool per_task;
            uint64_t writes;
        } var;
    };
    void *items; // what the run has allocated for it
    uint32_t item_size;
    wk_id id;
    wk_object_kind kind;
    wk_id last_user; // who last wrote a var, or fed a watchdog
} wk_object;

typedef struct {
    wk_board_executor own, *in_use;
} wk_run_executor;

typedef struct {
    wk_hooked_task own;
    wk_level root;
    wk_actor actor;
    wk_task *task;                  // `own`, its node's, or the firmware's
    const wk_declaration *function; // of the firmware, in place of a script
    wk_frame *c_frame;              // that function's
    wk_frame subscriptions;         // holds them from its spawn to its exit
    uint32_t reruns;                // for a reaction that is called for again before it has ended
} wk_run_task;

typedef struct {
    wk_line own, *line;
    void (*function)(void); // of the firmware, in place of a script
    wk_level root;
    wk_actor actor;
} wk_run_handler;

typedef struct {
    wk_supervisor own, *supervisor;
    wk_graph table;
    wk_node_spec *rows;
    wk_pool *pools;
    wk_node *nodes;
    struct node_body *bodies, **spare_bodies;
    uint32_t spare_count;
} wk_run_graph;

// How much has happened without the clock moving.
typedef struct {
    wk_time instant;
    uint32_t count;
} wk_spin_count;

// What one core is in the middle of, innermost last: a line and a task for each tier, at most.
typedef struct {
    wk_run *run;
    uint8_t core; // WK_NO_CORE for the world
    uint8_t depth;
    wk_id actors[2 * (WK_TIER_COUNT + 2)];
    wk_actor *polled; // the innermost task
    wk_ledger *ledger;
    wk_core_account *account;
    bool shortcuts[WK_EVENT_KIND_COUNT]; // the events that need only an entry in the ledger
    wk_id last_queued;                   // whom a lost pend would have been for
    wk_id subscriber;                    // while a script is being subscribed by whoever spawns it
    bool timer_wakes;                    // the next wake is by a timer that was due already
    wk_spin_count looks;                 // of its C at devices
    uint32_t looks_poll;                 // the run's count of polls at the last of them
} wk_scene;

struct wk_run {
    const wk_scenario *scenario;
    wk_run_options options;
    wk_chip *chip;
    wk_judge *judge;
    wk_relay *relay;   // null in virtual time
    wk_probe *probe;   // for firmware in virtual time
    wk_snapshot start; // for a run that is made again
    wk_scene scenes[WK_WORLD + 1];

    wk_run_executor *executors;
    wk_run_handler *handlers;
    wk_object *objects;
    wk_resource *resources;
    wk_id *resource_ids;
    size_t resource_count;
    wk_run_task *tasks;
    size_t task_bytes;
    wk_run_graph graph;
    struct wk_outside *outside;
    bool has_pubsub;
    wk_actor world; // for the C that runs as the world
    wk_crash_note crash;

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

static inline const wk_tie_to_c *wk_tie_of(const wk_run *run, wk_id id) {
    static const wk_tie_to_c none;
    return run->options.firmware ? &run->options.firmware->ties[id] : &none;
}

static inline void *wk_room_for(const wk_run *run, wk_id id, void *own) {
    return wk_tie_of(run, id)->storage ? wk_tie_of(run, id)->storage : own;
}

// Where an address is in an array; one that is outside gives a place past the end.
static inline size_t wk_place_in(const void *array, size_t size, const void *address) {
    return ((uintptr_t)address - (uintptr_t)array) / size;
}

static inline wk_run_task *wk_task_of_node(const wk_run *run, const wk_node *node) {
    const size_t place = wk_place_in(run->graph.nodes, sizeof *node, node);
    if (place < run->scenario->node_count) return &run->tasks[run->scenario->nodes[place].task];
    const wk_id id = wk_firmware_name_at(run->options.firmware, node);
    WK_REQUIRE(id, "a graph needs a WK_NAME_GRAPH before it is used");
    return wk_task_named(run, id);
}

// Whoever the calling core is running, where that is C.
static inline wk_actor *wk_acting(const wk_scene *scene) {
    wk_run *const run = scene->run;
    const wk_symbol *symbol = &run->scenario->symbols[scene->actors[scene->depth]];
    if (symbol->role == WK_ROLE_TASK) return &run->tasks[symbol->index].actor;
    return symbol->role == WK_ROLE_IRQ ? &run->handlers[symbol->index].actor : &run->world;
}

static inline wk_id wk_id_of_node(const wk_run *run, const wk_node *node) {
    return node ? wk_task_of_node(run, node)->actor.id : WK_ID_NONE;
}

static inline wk_actor wk_actor_for(wk_run *run, wk_id id) {
    return (wk_actor){.run = run, .id = id, .luck.name = id};
}

// tracers.c
extern wk_tracer *const wk_tracers[WK_TRACE_KIND_COUNT];

// objects.c, tasks.c, graph.c and outside.c. Each part is built on the host, and booted as the
// world.
void wk_objects_build(wk_run *run);
void wk_objects_boot(wk_run *run);
void wk_objects_free(wk_run *run);

void wk_tasks_build(wk_run *run);
void wk_tasks_release(wk_run *run); // what they have allocated since boot
void wk_tasks_free(wk_run *run);
void wk_spawn_task(wk_run_task *task);

// c_tasks.c
void wk_c_frame_new(wk_run_task *task, const wk_declaration *function);
void wk_c_frame_clear(const wk_run_task *task);
wk_poll wk_poll_c(wk_frame *frame, wk_run_task *task, const wk_declaration *function);
wk_poll_fn wk_poll_c_task, wk_poll_device, wk_poll_boot; // each on a task's `root.frame`

void wk_graph_build(wk_run *run);
void wk_graph_boot(wk_run *run);
void wk_graph_free(wk_run *run);
wk_poll_fn wk_poll_supervisor;

void wk_outside_build(wk_run *run);
void wk_outside_boot(wk_run *run);
void wk_outside_mark(wk_run *run, wk_snapshot *start);
void wk_outside_release(wk_run *run);
void wk_outside_free(wk_run *run);
void wk_outside_act(wk_run *run, const wk_step *step);

#endif
