// Each operation is a change of marks, and a choice of nodes for a wave.
#include "internal.h"

static bool is_detached(const wk_node *node) {
    return wk_node_read(node).detached;
}

// An operation on one member of a pool is on them all.
static bool is_target(const wk_supervisor *supervisor, const wk_node *node) {
    return node->spec == supervisor->request.node->spec;
}

static bool everything(const wk_supervisor *supervisor, wk_node *node) {
    (void)supervisor;
    return !is_detached(node);
}

static inline bool to_start(const wk_supervisor *supervisor, wk_node *node) {
    switch (supervisor->request.operation) {
    case WK_OP_START_NODE: return true;
    case WK_OP_RESPAWN_TERMINATE: return wk_mode_of(node) == WK_MODE_TERMINATE;
    case WK_OP_RESUME_NODE:
    case WK_OP_RESUME_PAUSABLE: return wk_node_read(node).state == WK_NODE_PARKED;
    case WK_OP_START: return wk_mode_of(node) != WK_MODE_ON_DEMAND;
    default: return node->wave.chosen && wk_mode_of(node) != WK_MODE_ON_DEMAND;
    }
}

// For activate and restart, the nodes come marked as chosen.
static bool startable(const wk_supervisor *supervisor, wk_node *node) {
    return to_start(supervisor, node) && wk_may_start(node);
}

static bool has_chosen_dep(const wk_node *node) {
    for (uint32_t i = 0; i < node->spec->dep_count; i++) {
        if (node->spec->deps[i].node->wave.chosen) return true;
    }
    return false;
}

static bool target_or_dependent(const wk_supervisor *supervisor, wk_node *node) {
    return !is_detached(node) && (is_target(supervisor, node) || has_chosen_dep(node));
}

static bool disable_or_hold(const wk_supervisor *supervisor, wk_node *node) {
    if (!target_or_dependent(supervisor, node)) return false;
    const wk_node_status status = wk_node_read(node);
    const bool target = is_target(supervisor, node);
    wk_set_marks(node, status.disabled || target, status.held || !target);
    return true;
}

// Whether it has a disabled dependency, given that this has been asked of its dependencies.
static bool find_disabled_dep(wk_node *node) {
    node->cut_off = false;
    for (uint32_t i = 0; i < node->spec->dep_count; i++) {
        const wk_node *dep = node->spec->deps[i].node;
        const wk_node_status status = wk_node_read(dep);
        node->cut_off |= !status.detached && (status.disabled || dep->cut_off);
    }
    return node->cut_off;
}

void wk_hold_dependents_of_disabled(wk_supervisor *supervisor) {
    for (wk_node *node = supervisor->first; node; node = node->later) {
        wk_set_marks(node, node->spec->disabled, find_disabled_dep(node));
    }
}

static void choose_row(const wk_node *node) {
    wk_node *const first = node->spec->node;
    if (first->wave.chosen) return;
    for (uint16_t i = 0; i < wk_member_count(node->spec); i++) first[i].wave.chosen = true;
}

static void activate(wk_supervisor *supervisor, const wk_node *target) {
    for (wk_node *node = supervisor->first; node; node = node->later) node->wave.chosen = false;
    choose_row(target);
    for (wk_node *node = supervisor->last; node; node = node->earlier) {
        if (!node->wave.chosen || is_detached(node)) continue;
        wk_set_marks(node, false, false);
        for (uint32_t i = 0; i < node->spec->dep_count; i++) choose_row(node->spec->deps[i].node);
    }
    for (wk_node *node = supervisor->first; node; node = node->later) {
        const wk_node_status status = wk_node_read(node);
        if (find_disabled_dep(node) || !status.held || status.detached) continue;
        wk_set_marks(node, status.disabled, false);
        node->wave.chosen = true;
    }
    wk_wave_begin(supervisor, &wk_start_wave, startable, NULL);
}

// A pool has one budget, which its first member keeps.
static bool spend_restart(const wk_node_spec *spec) {
    if (!spec->restart_budget.within) return true;
    wk_node *const keeper = spec->node;
    if (wk_now() >= keeper->restart_window_end) {
        keeper->restart_window_end = wk_after(spec->restart_budget.within);
        keeper->restarts = 0;
    }
    if (keeper->restarts == spec->restart_budget.max) return false;
    keeper->restarts++;
    return true;
}

static void restart(wk_supervisor *supervisor, wk_node *target) {
    const wk_node_status status = wk_node_read(target);
    if (status.disabled || status.held) return;
    if (spend_restart(target->spec)) {
        supervisor->restarting =
            wk_wave_begin(supervisor, &wk_stop_wave, target_or_dependent, NULL);
    } else {
        wk_report_fault(supervisor, (wk_fault){.kind = WK_FAULT_RESTART_STORM, .node = target});
    }
}

void wk_finish_restart(wk_supervisor *supervisor) {
    supervisor->restarting = false;
    if (!supervisor->wave.faulted) wk_wave_begin(supervisor, &wk_start_wave, startable, NULL);
}

// An operation on a whole pool skips only its detached members, so another then stands for it.
static wk_node *attached_target(wk_request request) {
    if (!is_detached(request.node)) return request.node;
    if (request.operation < WK_OP_ACTIVATE) return NULL;
    const wk_node_spec *spec = request.node->spec;
    for (uint16_t i = 0; i < wk_member_count(spec); i++) {
        if (!is_detached(&spec->node[i])) return &spec->node[i];
    }
    return NULL;
}

static void act_on_graph(wk_supervisor *supervisor, wk_operation operation) {
    if (operation == WK_OP_TEARDOWN || operation == WK_OP_TEARDOWN_CONTINUE) {
        supervisor->up = false;
        wk_wave_begin(supervisor, &wk_stop_wave, everything, NULL);
        supervisor->wave.presses_on = operation == WK_OP_TEARDOWN_CONTINUE;
        return;
    }
    if (operation != WK_OP_RESUME_PAUSABLE) {
        supervisor->up = true;
        if (supervisor->has_pools) wk_exchange_flag(&supervisor->pool_deps_changed, true);
    }
    wk_wave_begin(supervisor, &wk_start_wave, startable, NULL);
}

static void act_on_node(wk_supervisor *supervisor, wk_operation operation, wk_node *node) {
    if (operation == WK_OP_START_NODE) wk_set_marks(node, false, false);
    switch (operation) {
    case WK_OP_STOP_NODE: wk_wave_begin(supervisor, &wk_stop_wave, everything, node); break;
    case WK_OP_DEACTIVATE: wk_wave_begin(supervisor, &wk_stop_wave, disable_or_hold, NULL); break;
    case WK_OP_ACTIVATE: activate(supervisor, node); break;
    case WK_OP_RESTART: restart(supervisor, node); break;
    default: wk_wave_begin(supervisor, &wk_start_wave, startable, node); break; // start or resume
    }
}

void wk_begin_request(wk_supervisor *supervisor, wk_request request) {
    supervisor->request = request;
    if (!request.node) {
        act_on_graph(supervisor, request.operation);
        return;
    }
    wk_node *const node = attached_target(request);
    if (node) act_on_node(supervisor, request.operation, node);
}
