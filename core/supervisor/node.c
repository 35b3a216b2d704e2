// Changes to a node's status, which may come from anywhere.
#include "internal.h"

static void tell_pools(const wk_node *node, wk_node_status before) {
    if (node->spec->pool) wk_tell_pool_locked(node, before);
    if (node->feeds_pool) wk_tell_all_pools_locked(node->supervisor);
}

static void change_ready(wk_node *node, bool ready) {
    wk_supervisor *const supervisor = node->supervisor;
    node->status.ready = ready;
    wk_trace(ready ? WK_TRACE_READY : WK_TRACE_UNREADY, node);
    if (ready) wk_release_waiters_locked(supervisor, &node->waiting);
    if (node->feeds_pool) wk_tell_all_pools_locked(supervisor);
    if (!node->binds) return;
    if (!ready) node->lapsed_at = ++supervisor->lapses;
    supervisor->bound_changed = true;
    wk_alert_locked(supervisor);
}

void wk_spread_state_locked(wk_node *node, wk_node_status before) {
    const wk_node_spec *spec = node->spec;
    const wk_node_state state = (wk_node_state)node->status.state;
    if (node->status.ready && !wk_is_active(node->status)) change_ready(node, false);
    tell_pools(node, before);

    // After a stop has been asked for, a reaction that restarts the node would undo it.
    const bool unasked = state == WK_NODE_EXITED && before.state == WK_NODE_RUNNING;
    if (unasked && spec->on_exit) node->exits_unreported++;
    if (state == WK_NODE_RUNNING && spec->beat_timeout) node->last_beat = wk_now();
    if (node->exits_unreported || spec->beat_timeout) wk_post_news_locked(node);
}

void wk_set_marks(wk_node *node, bool disabled, bool held) {
    const wk_key key = wk_port_lock();
    const wk_node_status before = node->status;
    if (before.disabled != disabled || before.held != held) {
        node->status.disabled = disabled;
        node->status.held = held;
        wk_port_trace(WK_TRACE_MARKS, node, &node->status, 0);
        if (node->spec->pool) wk_tell_pool_locked(node, before);
    }
    wk_port_unlock(key);
}

void wk_node_set_ready(wk_node *node, bool ready) {
    const wk_key key = wk_port_lock();
    if (wk_is_active(node->status) && node->status.ready != ready) change_ready(node, ready);
    wk_port_unlock(key);
}

void wk_node_set_busy(wk_node *node, bool busy) {
    const wk_key key = wk_port_lock();
    const wk_node_status before = node->status;
    if (wk_is_active(before) && before.busy != busy) {
        node->status.busy = busy;
        wk_trace(busy ? WK_TRACE_BUSY : WK_TRACE_IDLE, node);
        if (node->spec->pool) wk_tell_pool_locked(node, before);
    }
    wk_port_unlock(key);
}

void wk_node_detach(wk_node *node) {
    const wk_key key = wk_port_lock();
    if (wk_is_active(node->status) && !node->status.detached) {
        node->status.detached = true;
        wk_trace(WK_TRACE_DETACHED, node);
        wk_release_waiters_locked(node->supervisor, &node->waiting);
        tell_pools(node, node->status);
        if (node->spec->beat_timeout) wk_post_news_locked(node);
    }
    wk_port_unlock(key);
}

// Gives true if the node's runner has to act on it.
static bool afflict(wk_node_ailments *ailments, wk_injection injection, wk_time duration) {
    const bool was_ill = ailments->stalled || ailments->wedged;
    switch (injection) {
    case WK_INJECT_STALL: ailments->stalled = true; return false;
    case WK_INJECT_WEDGE: ailments->wedged = true; return false;
    case WK_INJECT_CRASH: ailments->crashed = true; return true;
    case WK_INJECT_HOG: ailments->hog = wk_time_add(ailments->hog, duration); return true;
    case WK_INJECT_HEAL: ailments->stalled = ailments->wedged = false; return was_ill;
    }
    return false;
}

void wk_node_inject(wk_node *node, wk_injection injection, wk_time duration) {
    const wk_key key = wk_port_lock();
    if (wk_is_active(node->status)) {
        wk_port_trace(WK_TRACE_INJECT, node, NULL, injection);
        if (afflict(&node->ailments, injection, duration)) wk_task_wake_locked(&node->hooked.task);
    }
    wk_port_unlock(key);
}
