// A node: a task that the supervisor starts, stops and watches.
//
//             start              stop                   acknowledge
//     down ---------> running ---------> stopping -------------------> down, or parked if `pause`
//                        |                   |
//                        +--- ends unasked --+---> exited (starts again as from down)
#ifndef WK_NODE_H
#define WK_NODE_H

#include "graph.h"

typedef struct {
    uint8_t state; // a wk_node_state
    bool ready, busy, stale;
    bool disabled, held, detached;
} wk_node_status;

// Faults injected into the present run.
typedef struct {
    bool stalled, wedged, crashed;
    wk_time hog;
} wk_node_ailments;

// A node's place in the wave in progress.
typedef struct {
    wk_link link;        // in the list of nodes to look at, in a gate, or among `followers`
    wk_list *gate;       // where it was last left waiting
    wk_list followers;   // start wave: nodes that wait for this one to start
    wk_timer timeout;    // for its gates or its acknowledgement
    uint32_t progress;   // start wave: the next dependency or gate; stop wave: dependents still up
    uint32_t announced;  // the gate that the trace last heard of, plus one
    uint8_t stage;       // a wk_stage
    bool chosen;         // the others in a wave only pass its order on
    bool timing, barred; // barred: by the fault of another node
} wk_wave_place;

// Declare one as static and leave it all zeros. Its members are the supervisor's.
struct wk_node {
    wk_hooked_task hooked;
    wk_frame frame; // the runner's, which polls the body as its child
    wk_frame *body;
    wk_poll_fn *run;
    uint8_t phase;

    const wk_node_spec *spec;
    wk_supervisor *supervisor;
    wk_node *earlier, *later; // in an order that puts dependencies first
    bool placed;              // in that order
    uint16_t member;          // of its pool
    bool binds;               // it has bound dependents
    bool is_followed;         // a pool, a heartbeat or a reaction depends on its state
    bool needs_ready;         // of any dependency
    bool feeds_pool;          // a pool depends on it, directly or not

    // Guarded by the lock.
    wk_node_status status;
    wk_node_ailments ailments;
    wk_list waiting; // for it to become ready, or go down
    wk_time last_beat;
    uint64_t lapsed_at; // the supervisor's count of lapses when it last stopped being ready
    wk_link news;
    uint32_t exits_unreported;
    bool has_news;

    // Touched only in the supervisor's task.
    wk_wave_place wave;
    wk_timer health;
    bool watched, awaits_bound_start;
    bool cut_off; // for a pass in dependency order: what that looks for is wrong further up
    uint32_t restarts;
    uint64_t lapses_seen;
    wk_time restart_window_end;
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
