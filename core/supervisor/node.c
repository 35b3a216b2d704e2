// Changes to a node's status, which may come from anywhere.
#include "internal.h"

wk_node_status wk_node_read(const wk_node *node) {
    const wk_key key = wk_port_lock();
    const wk_node_status status = node->status;
    wk_port_unlock(key);
    return status;
}

// What a pool may do depends on its dependencies as well as on its members.
static void tell_pools(const wk_node *node, wk_node_status before) {
    wk_supervisor *const supervisor = node->supervisor;
    if (!supervisor->pools) return;
    if (node->spec->pool) wk_count_load_locked(node, before);
    supervisor->load_changed = true;
    wk_alert_locked(supervisor);
}

static void change_ready(wk_node *node, bool ready) {
    if (node->status.ready == ready) return;
    wk_supervisor *const supervisor = node->supervisor;
    node->status.ready = ready;
    wk_trace(ready ? WK_TRACE_READY : WK_TRACE_UNREADY, node);
    if (ready) wk_gate_open_locked(&node->changed);
    tell_pools(node, node->status);
    if (!node->binds) return;
    if (!ready) node->lapsed_at = ++supervisor->lapses;
    supervisor->bound_changed = true;
    wk_alert_locked(supervisor);
}

void wk_set_state_locked(wk_node *node, wk_node_state state, wk_trace_kind event) {
    const wk_node_status before = node->status;
    node->status.state = (uint8_t)state;
    wk_trace(event, node);
    if (!wk_is_active(node->status)) {
        node->status.busy = node->status.stale = false;
        node->ailments = (wk_node_ailments){0};
        wk_gate_open_locked(&node->changed);
    }
    tell_pools(node, before);
    if (!wk_is_active(node->status)) change_ready(node, false);

    if (state == WK_NODE_EXITED && node->spec->on_exit) node->exit_unreported = true;
    if (state == WK_NODE_RUNNING && node->spec->beat_timeout) node->last_beat = wk_now();
    if (node->exit_unreported || node->spec->beat_timeout) wk_post_news_locked(node);
}

void wk_set_marks(wk_node *node, bool disabled, bool held) {
    const wk_key key = wk_port_lock();
    if (node->status.disabled != disabled || node->status.held != held) {
        node->status.disabled = disabled;
        node->status.held = held;
        wk_port_trace(WK_TRACE_MARKS, node, &node->status, 0);
    }
    wk_port_unlock(key);
}

void wk_node_set_ready(wk_node *node, bool ready) {
    const wk_key key = wk_port_lock();
    if (wk_is_active(node->status)) change_ready(node, ready);
    wk_port_unlock(key);
}

void wk_node_set_busy(wk_node *node, bool busy) {
    const wk_key key = wk_port_lock();
    const wk_node_status before = node->status;
    if (wk_is_active(before) && before.busy != busy) {
        node->status.busy = busy;
        wk_trace(busy ? WK_TRACE_BUSY : WK_TRACE_IDLE, node);
        if (node->spec->pool) tell_pools(node, before);
    }
    wk_port_unlock(key);
}

void wk_node_detach(wk_node *node) {
    const wk_key key = wk_port_lock();
    if (wk_is_active(node->status) && !node->status.detached) {
        node->status.detached = true;
        wk_trace(WK_TRACE_DETACHED, node);
        wk_gate_open_locked(&node->changed);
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
