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

void wk_tell_pool_locked(const wk_node *member, wk_node_status before) {
    wk_pool *const pool = member->spec->pool;
    const bool had_spare = pool->idle >= 2;
    pool->running = (uint16_t)(pool->running + is_running(member->status) - is_running(before));
    pool->idle = (uint16_t)(pool->idle + is_idle(member->status) - is_idle(before));
    if (!had_spare && pool->idle >= 2) pool->spare_since = wk_now();
    const uint16_t place = member->member;
    if (place < pool->down_from && !wk_is_active(member->status)) pool->down_from = place;
    if (place >= pool->idle_before && is_idle(member->status)) pool->idle_before = place + 1;
    if (pool->to_ask) return;
    pool->to_ask = true;
    wk_list_append(&member->supervisor->pools, &pool->link);
    wk_alert_locked(member->supervisor);
}

void wk_tell_all_pools_locked(wk_supervisor *supervisor) {
    supervisor->pool_deps_changed = true;
    wk_alert_locked(supervisor);
}

// Whether its dependencies are running, given that this has been asked of them, and whether its own
// are ready where so marked.
static bool has_its_deps(wk_node *node) {
    bool ready = true;
    node->cut_off = false;
    for (uint32_t i = 0; i < node->spec->dep_count; i++) {
        const wk_dep dep = node->spec->deps[i];
        const wk_node_status status = wk_node_read(dep.node);
        node->cut_off |= !is_running(status) || (dep.node->cut_off && !status.detached);
        ready &= dep.need == WK_NEED_STARTED || status.ready;
    }
    return ready && !node->cut_off;
}

// One pass finds out for every pool, so that a mere change of load needs none.
static void survey(wk_supervisor *supervisor) {
    for (wk_node *node = supervisor->first; node; node = node->later) {
        wk_pool *const pool = node->member == 0 ? node->spec->pool : NULL;
        if (!pool && !node->feeds_pool) continue;
        const bool supplied = has_its_deps(node);
        if (!pool) continue;
        pool->has_its_deps = supplied;
        const wk_key key = wk_port_lock();
        wk_tell_pool_locked(node, node->status);
        wk_port_unlock(key);
    }
}

static bool may_scale(const wk_supervisor *supervisor, const wk_pool *pool) {
    const wk_node_status first = wk_node_read(pool->spec->node);
    return supervisor->up && pool->has_its_deps && !first.disabled && !first.held;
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

// Each search goes on from where the last one ended, so that filling a pool takes linear time.

static void grow(wk_supervisor *supervisor, wk_pool *pool) {
    wk_node *lowest = NULL;
    const wk_key key = wk_port_lock();
    for (; !lowest && pool->down_from < pool->max; wk_let_interrupts_in(key)) {
        wk_node *const member = &pool->spec->node[pool->down_from];
        if (!wk_is_active(member->status) && wk_may_start(member)) lowest = member;
        if (!lowest) pool->down_from++;
    }
    wk_port_unlock(key);
    if (lowest) wk_begin_request(supervisor, (wk_request){WK_OP_START_NODE, lowest});
}

static void shrink(wk_supervisor *supervisor, wk_pool *pool) {
    wk_node *highest = NULL;
    const wk_key key = wk_port_lock();
    for (; !highest && pool->idle_before > pool->min; wk_let_interrupts_in(key)) {
        wk_node *const member = &pool->spec->node[pool->idle_before - 1];
        if (is_idle(member->status) && !member->status.detached) highest = member;
        if (!highest) pool->idle_before--;
    }
    if (highest) pool->spare_since = wk_now();
    wk_port_unlock(key);
    if (highest) wk_begin_request(supervisor, (wk_request){WK_OP_STOP_NODE, highest});
}

// A pool whose member faults has not changed, so it is not asked again until something does.
static void scale(wk_supervisor *supervisor, wk_pool *pool) {
    if (pool->has_review) wk_timer_tree_remove(&supervisor->reviews, &pool->review);
    pool->has_review = false;
    if (!may_scale(supervisor, pool)) return;

    const wk_pool_load load = measure(pool);
    wk_time ask_again = WK_NEVER;
    const wk_scale wish = (pool->policy ? pool->policy : wk_default_pool_policy)(&load, &ask_again);
    pool->has_review = ask_again > load.now && ask_again != WK_NEVER;
    pool->review.due = ask_again;
    if (pool->has_review) wk_timer_tree_insert(&supervisor->reviews, &pool->review);
    if (wish == WK_SCALE_GROW && load.running < load.max) grow(supervisor, pool);
    if (wish == WK_SCALE_SHRINK) shrink(supervisor, pool);
}

static wk_pool *next_to_ask(wk_supervisor *supervisor) {
    wk_timer *const review = supervisor->reviews.first;
    if (review && review->due <= wk_now()) return WK_CONTAINER_OF(review, wk_pool, review);
    const wk_key key = wk_port_lock();
    wk_link *const link = wk_list_take_first(&supervisor->pools);
    wk_pool *const pool = link ? WK_CONTAINER_OF(link, wk_pool, link) : NULL;
    if (pool) pool->to_ask = false;
    wk_port_unlock(key);
    return pool;
}

bool wk_serve_pools(wk_supervisor *supervisor) {
    if (wk_exchange_flag(&supervisor->pool_deps_changed, false)) survey(supervisor);
    wk_pool *const pool = next_to_ask(supervisor);
    if (pool) scale(supervisor, pool);
    return pool;
}
