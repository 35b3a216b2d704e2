// A graph is one static table, with a row for each node or pool:
//
//     static wk_node net, http[4];
//     static wk_pool http_pool = {.min = 1, .max = 4};
//
//     static const wk_node_spec rows[] = {
//         {&net, "NET", WK_RUNS(network), .executor = &high},
//         {http, "HTTP", WK_POOL_RUNS(serve, 4), .pool = &http_pool,
//          WK_DEPS({&net, WK_NEED_READY})},
//     };
//     static const wk_graph graph = {WK_ROWS(rows)};
#ifndef WK_GRAPH_H
#define WK_GRAPH_H

#include "gate.h"

typedef struct wk_node wk_node;
typedef struct wk_pool wk_pool;

typedef struct {
    wk_node *node; // for a pool, its first member
    wk_need need;
} wk_dep;

// A time of 0 in a table means the default, and this means no time at all.
#define WK_AT_ONCE (WK_NEVER - 1)

typedef struct wk_node_spec {
    wk_node *node; // for a pool, an array of `max`
    const char *name;
    void *context; // the application's

    wk_mode mode;  // a pool's first `min` members are terminate, and the rest on_demand
    wk_pool *pool; // NULL for a single node
    bool disabled;
    uint8_t priority;
    wk_executor_slot *executor; // NULL for the graph's default

    // With no `run`, the application spawns the node itself, with wk_node_spawn. `cleanup` runs on
    // the same frame after a stop has cancelled `run`, and may wait: define it with WK_ASYNC_ON.
    wk_poll_fn *run, *cleanup;
    void *frames; // one a member; NULL to take one for each run from the graph's allocator
    size_t frame_size;
    uint16_t frame_count; // if given, it is checked against the pool's `max`

    // A fresh run's frame is zeroed, and then these can fill in its arguments.
    void (*at_spawn)(wk_node *node, void *frame);      // on the supervisor's executor
    void (*at_first_poll)(wk_node *node, void *frame); // on the node's own

    // Called in the supervisor's task, so they must not wait; they can post requests or spawn
    // tasks.
    void (*on_stale)(wk_node *node);
    void (*on_exit)(wk_node *node); // its run ended unasked

    const wk_dep *deps;
    wk_resource *const *resources, *const *provides;
    uint32_t dep_count, resource_count, provide_count;

    wk_time slot_timeout; // for all its gates together; 100 ms
    wk_time ack_timeout;  // 2 s
    wk_time beat_timeout; // none
    uint32_t beat_window; // 1
    struct {
        uint32_t max;
        wk_time within; // 0 for no budget
    } restart_budget;
} wk_node_spec;

#define WK_POOL_RUNS(function, members)                                         \
    .run = (function), .frames = (struct function[members]){{.frame.line = 0}}, \
    .frame_size = sizeof(struct function), .frame_count = (members)
#define WK_RUNS(function) WK_POOL_RUNS(function, 1)
#define WK_RUNS_ALLOCATED(function) .run = (function), .frame_size = sizeof(struct function)

#define WK_LIST_(array, count, type, ...) \
    .array = (type const[]){__VA_ARGS__}, .count = WK_COUNT_OF(((type const[]){__VA_ARGS__}))
#define WK_DEPS(...) WK_LIST_(deps, dep_count, wk_dep, __VA_ARGS__)
#define WK_RESOURCES(...) WK_LIST_(resources, resource_count, wk_resource *, __VA_ARGS__)
#define WK_PROVIDES(...) WK_LIST_(provides, provide_count, wk_resource *, __VA_ARGS__)

// What a scaling policy is told.
typedef struct {
    uint16_t min, max, running, idle;
    wk_time now, cooldown;
    wk_time spare_since; // since when two or more are idle, or the last shrink if that is later
} wk_pool_load;

typedef enum { WK_SCALE_HOLD, WK_SCALE_GROW, WK_SCALE_SHRINK } wk_scale;

// Asked whenever the load changes, and at `*ask_again` if it sets that. Growing starts the lowest
// member that is down, and shrinking stops the highest idle on_demand one.
typedef wk_scale wk_pool_policy(const wk_pool_load *load, wk_time *ask_again);

// Grows whenever none is idle, and shrinks once two or more have been idle for a whole cooldown.
wk_pool_policy wk_default_pool_policy;

struct wk_pool {
    uint16_t min, max;
    wk_time cooldown;       // 4 s
    wk_pool_policy *policy; // NULL for the default
    // The supervisor's own.
    const wk_node_spec *spec;
    uint16_t running, idle;
    uint16_t down_from, idle_before; // no member outside these need be looked at
    wk_time spare_since;
    wk_link link;    // among the pools to ask
    wk_timer review; // for the policy's `ask_again`
    bool to_ask, has_review, has_its_deps;
};

typedef struct {
    const wk_node_spec *rows;
    uint32_t row_count;
    wk_executor_slot *default_executor; // NULL for the supervisor's own
    // State for one run. It is allocated on the supervisor's executor, and freed on the node's.
    void *(*allocate)(size_t size);
    void (*release)(void *frame);
} wk_graph;

#define WK_ROWS(table) .rows = (table), .row_count = WK_COUNT_OF(table)

#endif
