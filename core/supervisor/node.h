// A node: a task that the supervisor starts, stops and watches.
//
//             start              stop                   acknowledge
//     down ---------> running ---------> stopping -------------------> down, or parked if `pause`
//                        |                   |
//                        +--- ends unasked --+---> exited (starts again as from down)
#ifndef WK_NODE_H
#define WK_NODE_H

#include "graph.h"

// One word, so that reading it all is one load.
typedef struct {
    uint8_t state; // a wk_node_state
    bool ready, busy;
    bool stale : 1, disabled : 1, held : 1, detached : 1;
} __attribute__((aligned(4))) wk_node_status;

// Faults injected into the present run.
typedef struct {
    bool stalled, wedged, crashed;
    wk_stored_time hog;
} wk_node_ailments;

// A node's place in the wave in progress.
typedef struct {
    uint8_t stage;       // a wk_stage
    bool chosen;         // the others in a wave only pass its order on
    bool timing, barred; // barred: by the fault of another node
    uint32_t progress;   // start wave: the next dependency or gate; stop wave: dependents still up
    uint32_t announced;  // the gate that the trace last heard of, plus one
    wk_link link;        // in the list of nodes to look at, in a gate, or among `followers`
    wk_list *gate;       // where it was last left waiting
    wk_list followers;   // start wave: nodes that wait for this one to start
    wk_timer timeout;    // for its gates or its acknowledgement
} wk_wave_place;

// Declare one as static and leave it all zeros. Its members are the supervisor's. The small ones
// come first, here and in wk_supervisor, where a Cortex-M's short instructions reach them.
struct wk_node {
    wk_node_status status; // guarded by the lock
    bool has_news;         // the same
    uint8_t phase;         // the runner's

    // Set when the graph is checked.
    uint16_t member;  // of its pool
    bool placed;      // in an order that puts dependencies first
    bool binds;       // it has bound dependents
    bool is_followed; // a pool, a heartbeat or a reaction depends on its state
    bool needs_ready; // of any dependency
    bool feeds_pool;  // a pool depends on it, directly or not

    // Touched only in the supervisor's task.
    bool watched, awaits_bound_start;
    bool cut_off; // for a pass in dependency order: what that looks for is wrong further up
    wk_wave_place wave;

    const wk_node_spec *spec;
    wk_supervisor *supervisor;
    wk_node *earlier, *later; // in dependency order

    // Guarded by the lock.
    wk_list waiting; // for it to become ready, or go down
    uint32_t exits_unreported;
    wk_node_ailments ailments;
    wk_link news;

    // The runner's.
    wk_frame *body;
    wk_poll_fn *run;
    wk_hooked_task hooked;
    wk_frame frame; // it polls the body as its child

    // Guarded by the lock.
    wk_time last_beat;
    uint64_t lapsed_at; // the supervisor's count of lapses when it last stopped being ready

    // Touched only in the supervisor's task.
    uint64_t lapses_seen;
    wk_time restart_window_end;
    uint32_t restarts;
    wk_timer health;
};

// The node whose `run` or `cleanup` this frame is part of.
wk_node *wk_node_of(const wk_frame *frame);

// The same, inside an async function.
#define wk_this_node() wk_node_of(wk_frame_)

// All of these are safe from any task, handler or core. Those that change a node do nothing unless
// it is running or stopping.
static inline wk_node_status wk_node_read(const wk_node *node) {
    const wk_key key = wk_port_lock();
    const wk_node_status status = node->status;
    wk_port_unlock(key);
    return status;
}

void wk_node_set_ready(wk_node *node, bool ready);
void wk_node_set_busy(wk_node *node, bool busy);
void wk_node_beat(wk_node *node);

// From now on every operation skips it.
void wk_node_detach(wk_node *node);

// `duration` is for a hog.
void wk_node_inject(wk_node *node, wk_injection injection, wk_time duration);

// Spawns a node whose row has no `run`, with a frame that the caller has filled in. No wave starts
// such a node, but it is stopped and watched like any other. Gives false if it is still alive.
WK_MUST_USE bool wk_node_spawn(wk_node *node, wk_executor *executor, wk_frame *frame,
                               wk_poll_fn *run);

#endif
