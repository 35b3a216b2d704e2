// What the supervisor's files share. A name that ends in _locked needs the lock held; the rest of
// the functions here run in the supervisor's task. Each wk_serve_ function gives false if there is
// no more for it to do until something happens.
#ifndef WK_SUPERVISOR_INTERNAL_H
#define WK_SUPERVISOR_INTERNAL_H

#include "../time/timer.h"
#include "supervisor.h"

static inline wk_time wk_time_or(wk_time time, wk_time fallback) {
    if (time == WK_AT_ONCE) return 0;
    return time ? time : fallback;
}

static inline uint16_t wk_member_count(const wk_node_spec *spec) {
    return spec->pool ? spec->pool->max : 1;
}

static inline wk_mode wk_mode_of(const wk_node *node) {
    const wk_pool *pool = node->spec->pool;
    if (!pool) return node->spec->mode;
    return node->member < pool->min ? WK_MODE_TERMINATE : WK_MODE_ON_DEMAND;
}

// NULL stands for the supervisor's own executor.
static inline wk_executor_slot *wk_slot_of(const wk_graph *graph, const wk_node_spec *spec) {
    return spec->executor ? spec->executor : graph->default_executor;
}

static inline bool wk_is_active(wk_node_status status) {
    return status.state == WK_NODE_RUNNING || status.state == WK_NODE_STOPPING;
}

// For flags that the lock guards.
static inline bool wk_exchange_flag(bool *flag, bool value) {
    const wk_key key = wk_port_lock();
    const bool old = *flag;
    *flag = value;
    wk_port_unlock(key);
    return old;
}

static inline void wk_alert_locked(wk_supervisor *supervisor) {
    if (supervisor->sleeper) wk_task_wake_locked(supervisor->sleeper);
    supervisor->sleeper = NULL;
}

// Hands a gate's nodes back to the wave in one step, so it never searches for what has changed.
static inline void wk_release_waiters_locked(wk_supervisor *supervisor, wk_list *waiting) {
    if (!waiting->first) return;
    wk_list_splice(&supervisor->opened, waiting);
    wk_alert_locked(supervisor);
}

// Whether nothing about the node itself keeps a wave from starting it.
static inline bool wk_may_start(const wk_node *node) {
    const wk_node_status status = wk_node_read(node);
    if (status.disabled || status.held || status.detached) return false;
    return node->spec->run ? status.state != WK_NODE_RUNNING : status.state == WK_NODE_PARKED;
}

// supervisor.c
void wk_report_fault(wk_supervisor *supervisor, wk_fault fault);

// gate.c
wk_resource *wk_resource_for(const wk_node *node, uint32_t index);
void wk_take_resources(const wk_node *node);
void wk_return_resources(const wk_node *node);

// node.c
void wk_set_marks(wk_node *node, bool disabled, bool held);

// What a new state means for the node's readiness, pools, health and reactions.
void wk_spread_state_locked(wk_node *node, wk_node_status before);

static inline void wk_set_state_locked(wk_node *node, wk_node_state state, wk_trace_kind event) {
    wk_node_status *const status = &node->status;
    const uint8_t old_state = status->state;
    const bool was_busy = status->busy;
    status->state = (uint8_t)state;
    wk_trace(event, node);
    if (state != WK_NODE_RUNNING && state != WK_NODE_STOPPING) {
        status->busy = status->stale = false;
        node->ailments = (wk_node_ailments){0};
        wk_release_waiters_locked(node->supervisor, &node->waiting);
    }
    if (node->is_followed || status->ready) {
        wk_spread_state_locked(node, (wk_node_status){.state = old_state, .busy = was_busy});
    }
}

// runner.c. Starts a fresh run or resumes a parked one; gives false if there is no memory for it.
bool wk_start_run(wk_node *node, wk_executor *executor);

// health.c
void wk_post_news_locked(wk_node *node);
void wk_read_news(wk_supervisor *supervisor); // there must be some
void wk_check_first_pulse(wk_supervisor *supervisor);

// wave.c
typedef enum { WK_STAGE_ORDER, WK_STAGE_GATES, WK_STAGE_DONE } wk_stage;

// Whether a node is in the wave. It is asked in dependency order.
typedef bool wk_chooser(const wk_supervisor *supervisor, wk_node *node);

typedef struct wk_wave_kind {
    void (*line_up)(wk_wave *wave);
    void (*advance)(wk_supervisor *supervisor, wk_node *node);
    void (*time_out)(wk_supervisor *supervisor, wk_node *node);
} wk_wave_kind;

extern const wk_wave_kind wk_start_wave, wk_stop_wave;

// Over the whole graph, or over one node `alone`. Gives false, and begins nothing, if none is
// chosen.
bool wk_wave_begin(wk_supervisor *supervisor, const wk_wave_kind *kind, wk_chooser *choose,
                   wk_node *alone);
bool wk_serve_wave(wk_supervisor *supervisor);

static inline void wk_wave_wait_locked(wk_node *node, wk_list *gate) {
    node->wave.gate = gate;
    wk_list_append(gate, &node->wave.link);
}

// Only the first call for a node counts.
static inline void wk_wave_set_timeout(wk_wave *wave, wk_node *node, wk_time timeout) {
    if (node->wave.timing) return;
    node->wave.timing = true;
    node->wave.timeout.due = wk_after(timeout);
    wk_timer_tree_insert(&wave->timeouts, &node->wave.timeout);
}

static inline void wk_wave_finish_node(wk_wave *wave, wk_node *node) {
    if (node->wave.timing) wk_timer_tree_remove(&wave->timeouts, &node->wave.timeout);
    node->wave.timing = false;
    node->wave.stage = WK_STAGE_DONE;
    if (--wave->unfinished == 0) wave->kind = NULL;
}

// A wave over one node alone takes no account of that node's dependencies.
static inline uint32_t wk_wave_dep_count(const wk_wave *wave, const wk_node *node) {
    return wave->first == wave->last ? 0 : node->spec->dep_count;
}

static inline wk_node *wk_wave_node(wk_link *link) {
    return WK_CONTAINER_OF(link, wk_node, wave.link);
}

// operations.c, bound.c and pool.c. These run only between waves.
void wk_begin_request(wk_supervisor *supervisor, wk_request request);
void wk_finish_restart(wk_supervisor *supervisor);
void wk_hold_dependents_of_disabled(wk_supervisor *supervisor);
bool wk_serve_bound(wk_supervisor *supervisor);
bool wk_serve_pools(wk_supervisor *supervisor);

// pool.c. The first follows any change to a member's status, and the second one to something else
// that a pool needs.
void wk_tell_pool_locked(const wk_node *member, wk_node_status before);
void wk_tell_all_pools_locked(wk_supervisor *supervisor);

#endif
