// The supervisor's rules, stated again over the stream of events. It shares no code and no method
// with core/supervisor: a set of nodes is one word, and "transitive" is a table.
#ifndef WK_TEST_MODEL_H
#define WK_TEST_MODEL_H

#include "sim/scenario/scenario.h"

constexpr int MAX_NODES = 32;
constexpr int MAX_OBJECTS = 4;
constexpr int MAX_MEMBERS = 3;

typedef uint32_t node_set;

#define ONLY(node) ((node_set)1 << (node))
#define EACH(node, set)                                   \
    for (uint32_t node = 0; (node) < MAX_NODES; (node)++) \
        if ((set) & ONLY(node))

typedef struct {
    const wk_group_decl *row;
    wk_mode mode;
    node_set fellows;                    // itself, and the other members of its pool
    node_set direct, ready_deps, bound;  // its own dependencies: all, marked ready, and bound
    node_set deps, dependents, bound_to; // transitive
    wk_time asked_at, beat_at;
    // For a whole row, in its first node.
    wk_time spare_since;
    uint32_t restarts;
} model_node;

typedef struct {
    bool provided, filled;
    bool just_taken; // for the node that is about to start
    node_set holder;
} model_slot;

typedef struct {
    wk_operation operation;
    uint32_t node;
} model_request;

typedef enum { NO_WAVE, TAKEN_UP, STARTING, STOPPING } model_phase;

typedef struct {
    const wk_scenario *scenario;
    wk_time now;
    char *broken; // the first rule to be broken
    model_node nodes[MAX_NODES];
    node_set all, running, stopping, parked, ready, busy, stale, disabled, held, detached;
    node_set traced_disabled, traced_held;
    uint32_t booted; // a bit for each executor
    model_slot slots[MAX_OBJECTS][MAX_MEMBERS];
    GQueue mail, mailbox;
    guint world_requests;

    // The operation in progress.
    model_request request;
    model_phase phase;
    node_set todo, to_restart;
    bool up, storm_due;

    // What the supervisor does unasked.
    node_set may_stop, must_stop;   // for a bound dependency that has lapsed
    node_set may_start, must_start; // once it is back
    node_set at_gates, faulted;
} model;

#define RULE(m, holds, rule) ((holds) ? (void)0 : wk_model_break(m, rule))

static inline node_set active(const model *m) {
    return m->running | m->stopping;
}

static inline node_set startable(const model *m) {
    return m->all & ~(m->running | m->disabled | m->held | m->detached);
}

// model.c
void wk_model_init(model *m, const wk_scenario *scenario);
void wk_model_accept(void *context, const wk_event *event);
void wk_model_clear(model *m);
void wk_model_break(model *m, const char *rule);
node_set wk_model_of_mode(const model *m, wk_mode mode);

// waves.c
void wk_model_plan(model *m);
bool wk_model_is_between_operations(model *m);
void wk_model_starts(model *m, uint32_t node, const wk_event *event);
void wk_model_stops(model *m, uint32_t node, const wk_event *event);
void wk_model_at_rest(model *m);

// gates.c
void wk_model_slot_changes(model *m, const wk_event *event, node_set actor);
void wk_model_passes_gates(model *m, uint32_t node);
void wk_model_is_blamed(model *m, uint32_t node, const wk_event *event);
void wk_model_ends_run(model *m, uint32_t node);
void wk_model_count_resources(model *m);

#endif
