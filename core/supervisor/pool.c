// Pools grow and shrink, one member at a time, as their policies say.
#include "internal.h"

wk_scale wk_default_pool_policy(const wk_pool_load *load, wk_time *ask_again) {
    if (load->idle == 0) return WK_SCALE_GROW;
    if (load->idle < 2) return WK_SCALE_HOLD;
    *ask_again = wk_time_add(load->spare_since, load->cooldown);
    return load->now >= *ask_again ? WK_SCALE_SHRINK : WK_SCALE_HOLD;
}

static bool is_running(wk_node_status status) {
    return status.state == WK_NODE_RUNNING;
}

static bool is_idle(wk_node_status status) {
    return is_running(status) && !status.busy;
}

void wk_count_load_locked(const wk_node *node, wk_node_status before) {
    wk_pool *const pool = node->spec->pool;
    const bool had_spare = pool->idle >= 2;
    pool->running = (uint16_t)(pool->running + is_running(node->status) - is_running(before));
    pool->idle = (uint16_t)(pool->idle + is_idle(node->status) - is_idle(before));
    if (!had_spare && pool->idle >= 2) pool->spare_since = wk_now();
}

static bool may_scale(const wk_node_spec *spec) {
    const wk_node_status first = wk_node_read(spec->node);
    if (first.disabled || first.held) return false;
    for (uint32_t i = 0; i < spec->dep_count; i++) {
        const wk_node_status dep = wk_node_read(spec->deps[i].node);
        if (!is_running(dep) || (spec->deps[i].need != WK_NEED_STARTED && !dep.ready)) return false;
    }
    return true;
}

static wk_pool_load measure(const wk_pool *pool) {
    const wk_key key = wk_port_lock();
    const wk_pool_load load = {.min = pool->min,
                               .max = pool->max,
                               .running = pool->running,
                               .idle = pool->idle,
                               .now = wk_now(),
                               .cooldown = wk_time_or(pool->cooldown, WK_MS(4000)),
                               .spare_since = pool->spare_since};
    wk_port_unlock(key);
    return load;
}

static void grow(wk_supervisor *supervisor, const wk_pool *pool) {
    for (uint16_t i = 0; i < pool->max; i++) {
        wk_node *const member = &pool->spec->node[i];
        if (wk_is_active(wk_node_read(member)) || !wk_may_start(member)) continue;
        wk_begin_request(supervisor, (wk_request){WK_OP_START_NODE, member});
        return;
    }
}

static void shrink(wk_supervisor *supervisor, wk_pool *pool) {
    for (uint16_t i = pool->max; i-- > pool->min;) {
        wk_node *const member = &pool->spec->node[i];
        const wk_node_status status = wk_node_read(member);
        if (!is_idle(status) || status.detached) continue;
        const wk_key key = wk_port_lock();
        pool->spare_since = wk_now();
        wk_port_unlock(key);
        wk_begin_request(supervisor, (wk_request){WK_OP_STOP_NODE, member});
        return;
    }
}

static void scale(wk_supervisor *supervisor, wk_pool *pool) {
    if (!may_scale(pool->spec)) return;
    const wk_pool_load load = measure(pool);
    wk_time ask_again = WK_NEVER;
    const wk_scale wish = (pool->policy ? pool->policy : wk_default_pool_policy)(&load, &ask_again);
    if (ask_again > load.now && ask_again < supervisor->pools_due)
        supervisor->pools_due = ask_again;
    if (wish == WK_SCALE_GROW && load.running < load.max) grow(supervisor, pool);
    if (wish == WK_SCALE_SHRINK) shrink(supervisor, pool);
}

// A round asks each pool once, so that one whose member faults is not asked again until something
// changes, and keeps no other pool from its turn.
bool wk_serve_pools(wk_supervisor *supervisor) {
    if (!supervisor->next_pool) {
        if (!supervisor->pools) return false;
        const bool changed = wk_exchange_flag(&supervisor->load_changed, false);
        if (!changed && supervisor->pools_due > wk_now()) return false;
        supervisor->pools_due = WK_NEVER;
        supervisor->next_pool = supervisor->pools;
    }
    wk_pool *const pool = supervisor->next_pool;
    supervisor->next_pool = pool->next;
    if (supervisor->up) scale(supervisor, pool);
    return true;
}
