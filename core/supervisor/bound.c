// Bound dependents follow their dependency: down when it stops being ready, and up when it is
// again.
#include "internal.h"

// Counting lapses, and not reading `ready`, catches one that is over before the supervisor looks.
static bool has_lost_a_dep(wk_node *node) {
    const uint64_t seen = node->lapses_seen;
    bool lost = false;
    for (uint32_t i = 0; i < node->spec->dep_count; i++) {
        const wk_dep dep = node->spec->deps[i];
        if (dep.need != WK_NEED_BOUND) continue;
        const wk_key key = wk_port_lock();
        const uint64_t lapsed_at = dep.node->lapsed_at;
        wk_port_unlock(key);
        lost |= lapsed_at > seen || dep.node->wave.chosen;
        if (lapsed_at > node->lapses_seen) node->lapses_seen = lapsed_at;
    }
    return lost;
}

// Gives false if none is left to ask: those that are stopping have had their time to answer.
static bool choose_losers(const wk_supervisor *supervisor) {
    bool any_running = false;
    for (wk_node *node = supervisor->first; node; node = node->later) {
        const wk_node_status status = wk_node_read(node);
        node->wave.chosen = has_lost_a_dep(node) && wk_is_active(status) && !status.detached;
        any_running |= node->wave.chosen && status.state == WK_NODE_RUNNING;
    }
    return any_running;
}

static bool is_chosen(const wk_supervisor *supervisor, wk_node *node) {
    (void)supervisor;
    return node->wave.chosen;
}

// A dependency that starts in the same wave will do, so that a whole chain comes back in one. One
// that is ready only because it could not be stopped will not.
static bool has_its_deps_back(const wk_supervisor *supervisor, wk_node *node) {
    (void)supervisor;
    node->cut_off = false;
    for (uint32_t i = 0; i < node->spec->dep_count; i++) {
        const wk_dep dep = node->spec->deps[i];
        if (dep.need != WK_NEED_BOUND || dep.node->wave.chosen) continue;
        const wk_node_status status = wk_node_read(dep.node);
        node->cut_off |= !status.ready || (dep.node->cut_off && !status.detached);
    }
    return node->awaits_bound_start && !node->cut_off && wk_may_start(node);
}

bool wk_serve_bound(wk_supervisor *supervisor) {
    if (!wk_exchange_flag(&supervisor->bound_changed, false)) return false;
    if (!choose_losers(supervisor)) {
        return wk_wave_begin(supervisor, &wk_start_wave, has_its_deps_back, NULL);
    }
    wk_wave_begin(supervisor, &wk_stop_wave, is_chosen, NULL);
    supervisor->wave.for_bound = true;
    // The dependency may be ready again already.
    wk_exchange_flag(&supervisor->bound_changed, true);
    return true;
}
