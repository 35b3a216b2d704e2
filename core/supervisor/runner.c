// A node's task. It polls the node's body, and obeys the supervisor on the body's behalf, so that a
// body needs no code for being stopped.
#include "internal.h"

typedef enum { FRESH, RUNNING, CLEANING_UP, PARKED, ACKNOWLEDGING } phase;

static bool is_allocated(const wk_node *node) {
    return node->spec->run && !node->spec->frames;
}

static inline wk_poll end_run(wk_node *node) {
    if (wk_frame_needs_drop(&node->frame)) wk_frame_drop(&node->frame);
    if (is_allocated(node)) node->supervisor->graph->release(node->body);
    if (node->spec->resource_count || node->spec->provide_count) wk_return_resources(node);
    return WK_READY;
}

// Acknowledging only now means that the supervisor, on any tier, can spawn the task again at once.
static void on_task_exit(wk_task *task) {
    wk_node *const node = WK_CONTAINER_OF(task, wk_node, hooked.task);
    if (node->phase == ACKNOWLEDGING) {
        wk_set_state_locked(node, WK_NODE_DOWN, WK_TRACE_STOPPED);
    } else {
        wk_set_state_locked(node, WK_NODE_EXITED, WK_TRACE_EXITED);
    }
}

static wk_poll park(wk_node *node) {
    node->phase = PARKED;
    const wk_key key = wk_port_lock();
    wk_set_state_locked(node, WK_NODE_PARKED, WK_TRACE_STOPPED);
    wk_port_unlock(key);
    return wk_poll_park(&node->frame);
}

static inline wk_poll clean_up(wk_node *node) {
    node->phase = CLEANING_UP;
    wk_poll_fn *const cleanup = node->spec->cleanup;
    if (cleanup && wk_poll_call(&node->frame, node->body, cleanup) == WK_PENDING) return WK_PENDING;
    if (wk_mode_of(node) == WK_MODE_PAUSE) return park(node);
    node->phase = ACKNOWLEDGING;
    return end_run(node);
}

static wk_poll run_body(wk_node *node) {
    if (wk_poll_call(&node->frame, node->body, node->run) == WK_PENDING) return WK_PENDING;
    return wk_node_read(node).state == WK_NODE_STOPPING ? clean_up(node) : end_run(node);
}

typedef struct {
    wk_node_state state;
    wk_node_ailments ailments;
} orders;

// Serves any hog first, since the orders may change while that lasts.
static orders take_orders(wk_node *node) {
    for (;;) {
        const wk_key key = wk_port_lock();
        const orders taken = {(wk_node_state)node->status.state, node->ailments};
        node->ailments.hog = 0;
        wk_port_unlock(key);
        if (!taken.ailments.hog) return taken;
        wk_port_busy_wait(taken.ailments.hog);
    }
}

static wk_poll poll_node(wk_frame *frame) {
    wk_node *const node = WK_CONTAINER_OF(frame, wk_node, frame);
    const orders now = take_orders(node);
    if (now.ailments.crashed) return end_run(node);
    if (now.state == WK_NODE_PARKED) return wk_poll_park(frame);
    if (node->phase == CLEANING_UP) return clean_up(node);

    if (node->phase == FRESH && node->spec->at_first_poll) {
        node->spec->at_first_poll(node, node->body);
    }
    node->phase = RUNNING;
    if (now.state == WK_NODE_STOPPING && !now.ailments.wedged) {
        wk_frame_cancel_wait(frame); // for the body, which is all that this frame has to undo
        return clean_up(node);
    }
    return now.ailments.stalled ? wk_poll_park(frame) : run_body(node);
}

wk_node *wk_node_of(const wk_frame *frame) {
    WK_REQUIRE(frame->task->poll == poll_node, "this task is not a node's");
    return WK_CONTAINER_OF(frame->task, wk_node, hooked.task);
}

static inline bool spawn(wk_node *node, wk_executor *executor, wk_frame *frame, wk_poll_fn *run) {
    wk_task *const task = &node->hooked.task;
    const wk_key key = wk_port_lock();
    const bool claimed = wk_task_claim(task, executor);
    if (claimed) {
        node->body = frame;
        node->run = run;
        node->phase = FRESH;
        task->priority = node->spec->priority;
        wk_task_hook_exit(&node->hooked, on_task_exit);
        wk_set_state_locked(node, WK_NODE_RUNNING, WK_TRACE_STARTED);
        wk_task_launch(task, executor, &node->frame, poll_node);
    }
    wk_port_unlock(key);
    return claimed;
}

bool wk_node_spawn(wk_node *node, wk_executor *executor, wk_frame *frame, wk_poll_fn *run) {
    WK_REQUIRE(node->supervisor && node->supervisor->graph,
               "a node's graph must be checked, and be sound, before the node is spawned");
    WK_REQUIRE(!node->spec->run, "a node whose row has a `run` is the supervisor's to spawn");
    return spawn(node, executor, frame, run);
}

static bool resume(wk_node *node) {
    const wk_key key = wk_port_lock();
    const bool parked = node->status.state == WK_NODE_PARKED;
    if (parked) {
        wk_set_state_locked(node, WK_NODE_RUNNING, WK_TRACE_RESUMED);
        wk_task_wake_locked(&node->hooked.task);
    }
    wk_port_unlock(key);
    return parked;
}

bool wk_start_run(wk_node *node, wk_executor *executor) {
    if (resume(node)) return true;
    const wk_node_spec *spec = node->spec;
    if (!spec->run) return false;
    void *const frame = is_allocated(node) ? node->supervisor->graph->allocate(spec->frame_size)
                                           : (char *)spec->frames + node->member * spec->frame_size;
    if (!frame) return false;
    __builtin_memset(frame, 0, spec->frame_size);
    if (spec->resource_count) wk_take_resources(node);
    if (spec->at_spawn) spec->at_spawn(node, frame);
    return spawn(node, executor, frame, spec->run);
}
