// Bound dependents follow their dependency: down when it stops being ready, and up when it is
// again.
#include "internal.h"

// Counting lapses, and not reading `ready`, catches one that is over before the supervisor looks.
static bool has_lost_a_dep(const wk_supervisor *supervisor, wk_node *node) {
    const uint32_t seen = node->lapses_seen;
    bool lost = false;
    for (uint32_t i = 0; i < node->spec->dep_count; i++) {
        const wk_dep dep = node->spec->deps[i];
        if (dep.need != WK_NEED_BOUND) continue;
        const wk_key key = wk_port_lock();
        const uint32_t lapsed_at = dep.node->lapsed_at;
        wk_port_unlock(key);
        lost |= lapsed_at > seen || dep.node->wave.chosen;
        if (lapsed_at > node->lapses_seen) node->lapses_seen = lapsed_at;
    }
    (void)supervisor;
    const wk_node_status status = wk_node_read(node);
    return lost && wk_is_active(status) && !status.detached;
}

// A dependency that starts in the same wave will do, so that a whole chain comes back in one.
static bool has_its_deps_back(const wk_supervisor *supervisor, wk_node *node) {
    (void)supervisor;
    if (!node->awaits_bound_start || !wk_may_start(node)) return false;
    for (uint32_t i = 0; i < node->spec->dep_count; i++) {
        const wk_dep dep = node->spec->deps[i];
        if (dep.need != WK_NEED_BOUND) continue;
        if (!dep.node->wave.chosen && !wk_node_read(dep.node).ready) return false;
    }
    return true;
}

bool wk_serve_bound(wk_supervisor *supervisor) {
    if (!wk_exchange_flag(&supervisor->bound_changed, false)) return false;
    if (wk_wave_begin(supervisor, &wk_stop_wave, has_lost_a_dep, NULL)) {
        supervisor->wave.for_bound = true;
        wk_exchange_flag(&supervisor->bound_changed,
                         true); // the dependency may be ready again already
        return true;
    }
    return wk_wave_begin(supervisor, &wk_start_wave, has_its_deps_back, NULL);
}
