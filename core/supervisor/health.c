// Heartbeats and exits. A beat only notes the time; the node's timer is moved when it next expires.
#include "internal.h"

void wk_post_news_locked(wk_node *node) {
    if (node->has_news) return;
    node->has_news = true;
    wk_list_append(&node->supervisor->news, &node->news);
    wk_alert_locked(node->supervisor);
}

// With the lock held: when that many beat timeouts will have passed since the last beat.
static wk_time silent_until(const wk_node *node, uint32_t timeouts) {
    const wk_time timeout = node->spec->beat_timeout;
    if (!timeout || node->status.state != WK_NODE_RUNNING || node->status.detached) return WK_NEVER;
    return wk_time_add(node->last_beat, wk_time_scale(timeout, timeouts ? timeouts : 1));
}

static void check_pulse(wk_supervisor *supervisor, wk_node *node) {
    if (node->watched) wk_timer_tree_remove(&supervisor->health, &node->health);

    const wk_key key = wk_port_lock();
    const wk_time due = node->status.stale ? WK_NEVER : silent_until(node, node->spec->beat_window);
    const bool gone_stale = due <= wk_now();
    if (gone_stale) {
        node->status.stale = true;
        wk_trace(WK_TRACE_STALE, node);
    }
    wk_port_unlock(key);

    node->watched = !gone_stale && due != WK_NEVER;
    node->health.due = due;
    if (node->watched) wk_timer_tree_insert(&supervisor->health, &node->health);
    if (gone_stale && node->spec->on_stale) node->spec->on_stale(node);
}

void wk_check_first_pulse(wk_supervisor *supervisor) {
    check_pulse(supervisor, WK_CONTAINER_OF(supervisor->health.first, wk_node, health));
}

void wk_read_news(wk_supervisor *supervisor) {
    const wk_key key = wk_port_lock();
    wk_node *const node = WK_CONTAINER_OF(wk_list_take_first(&supervisor->news), wk_node, news);
    uint32_t exits = node->exits_unreported;
    node->exits_unreported = 0;
    node->has_news = false;
    wk_port_unlock(key);

    check_pulse(supervisor, node);
    while (exits--) node->spec->on_exit(node);
}

void wk_node_beat(wk_node *node) {
    const wk_key key = wk_port_lock();
    if (wk_is_active(node->status)) {
        node->last_beat = wk_now();
        wk_trace(WK_TRACE_BEAT, node);
    }
    if (node->status.stale) {
        node->status.stale = false;
        wk_trace(WK_TRACE_RECOVERED, node);
        wk_post_news_locked(node);
    }
    wk_port_unlock(key);
}

bool wk_graph_is_fresh(const wk_supervisor *supervisor) {
    const wk_time now = wk_now();
    bool fresh = true;
    for (const wk_node *node = supervisor->first; node && fresh; node = node->later) {
        const wk_key key = wk_port_lock();
        fresh = now < silent_until(node, 1);
        wk_port_unlock(key);
    }
    return fresh;
}
