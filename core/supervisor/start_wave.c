// A start wave: each node starts once its dependencies in the wave have, and its gates are open.
#include "internal.h"

static void line_up(wk_wave *wave) {
    for (wk_node *node = wave->first; node != wave->last->later; node = node->later) {
        wk_list_append(&wave->due, &node->wave.link);
    }
}

static void finish(wk_wave *wave, wk_node *node) {
    wk_list_splice(&wave->due, &node->wave.followers);
    wk_wave_finish_node(wave, node);
}

static void fail(wk_supervisor *supervisor, wk_fault fault) {
    fault.node->wave.barred = true;
    wk_report_fault(supervisor, fault);
    finish(&supervisor->wave, fault.node);
}

// Gives false, and leaves the node following a dependency, if that has yet to start.
static bool deps_are_settled(const wk_wave *wave, wk_node *node) {
    wk_wave_place *const place = &node->wave;
    for (; place->progress < node->spec->dep_count; place->progress++) {
        wk_node *const dep = node->spec->deps[place->progress].node;
        if (!wk_wave_covers(wave, dep)) continue;
        if (dep->wave.stage != WK_STAGE_DONE) {
            wk_list_append(&dep->wave.followers, &place->link);
            return false;
        }
        place->barred |= dep->wave.barred;
    }
    return true;
}

// A node's gates are numbered in the order that they are blamed: its executor slot, its resources,
// its dependencies, and its own last run.
static uint32_t gate_count(const wk_node *node) {
    return 1 + node->spec->resource_count + node->spec->dep_count + 1;
}

// With the lock held: whether it is parked with its resources, or about to be.
static bool keeps_resources(const wk_node *node) {
    const wk_node_state state = (wk_node_state)node->status.state;
    return state == WK_NODE_PARKED ||
           (state == WK_NODE_STOPPING && wk_mode_of(node) == WK_MODE_PAUSE);
}

// With the lock held. Returns the gate if it is closed, and says in `fault` what to blame.
static wk_list *closed_gate(wk_node *node, uint32_t number, wk_fault *fault) {
    const wk_node_spec *spec = node->spec;
    *fault = (wk_fault){.kind = WK_FAULT_EXECUTOR_SLOT_EMPTY, .node = node};
    if (number-- == 0) {
        wk_executor_slot *const slot = wk_slot_of(node->supervisor->graph, spec);
        return slot && !slot->executor && spec->run ? &slot->gate.waiting : NULL;
    }
    if (number < spec->resource_count) {
        fault->kind = WK_FAULT_RESOURCE_MISSING;
        fault->resource = wk_resource_for(node, number);
        const bool kept = keeps_resources(node) && spec->resources[number]->use != WK_USE_SHARED;
        if (kept || wk_resource_is_filled(fault->resource)) return NULL;
        return &fault->resource->gate.waiting;
    }
    number -= spec->resource_count;
    if (number < spec->dep_count) {
        fault->kind = WK_FAULT_READY_DEP_TIMEOUT;
        fault->dep = spec->deps[number].node;
        const bool open = spec->deps[number].need == WK_NEED_STARTED || fault->dep->status.ready;
        return open ? NULL : &fault->dep->waiting;
    }
    fault->kind = WK_FAULT_SPAWN_FAILED;
    return node->status.state == WK_NODE_STOPPING ? &node->waiting : NULL;
}

// Goes through the gates from wave.progress on, and stops at the first that is closed.
static bool find_closed_gate(wk_node *node, bool wait_there, wk_fault *fault) {
    for (; node->wave.progress < gate_count(node); node->wave.progress++) {
        const wk_key key = wk_port_lock();
        wk_list *const gate = closed_gate(node, node->wave.progress, fault);
        if (gate && wait_there) wk_wave_wait_locked(node, gate);
        wk_port_unlock(key);
        if (gate) return true;
    }
    return false;
}

static uint64_t lapses_so_far(const wk_supervisor *supervisor) {
    const wk_key key = wk_port_lock();
    const uint64_t lapses = supervisor->lapses;
    wk_port_unlock(key);
    return lapses;
}

// Starts the node if every gate is open at one pass. Otherwise says which was not.
static bool try_start(wk_supervisor *supervisor, wk_node *node, bool wait, wk_fault *fault) {
    // Read first, so that a dependency that lapses just after its gate is passed still counts.
    node->lapses_seen = lapses_so_far(supervisor);
    // A last run may crash during the pass, and lose the resources that it was to keep.
    const bool was_stopping = wk_node_read(node).state == WK_NODE_STOPPING;
    for (int passes = was_stopping ? 2 : 1; passes > 0; passes--) {
        node->wave.progress = 0;
        if (find_closed_gate(node, wait, fault)) return false;
    }

    const wk_executor_slot *slot = wk_slot_of(supervisor->graph, node->spec);
    if (wk_start_run(node, slot ? wk_slot_executor(slot) : supervisor->executor)) {
        finish(&supervisor->wave, node);
    } else {
        fail(supervisor, (wk_fault){.kind = WK_FAULT_SPAWN_FAILED, .node = node});
    }
    return true;
}

static void pass_gates(wk_supervisor *supervisor, wk_node *node) {
    wk_wave_place *const place = &node->wave;
    wk_fault heading_for;
    // Going on from the gate that has opened keeps a node with many gates from being quadratic.
    const bool still_held = place->progress && find_closed_gate(node, true, &heading_for);
    if (!still_held && try_start(supervisor, node, true, &heading_for)) return;

    wk_wave_set_timeout(&supervisor->wave, node, wk_time_or(node->spec->slot_timeout, WK_MS(100)));
    if (place->announced != place->progress + 1)
        wk_port_trace(WK_TRACE_GATE, node, &heading_for, 0);
    place->announced = place->progress + 1;
}

static wk_node *unready_bound_dep(const wk_node *node) {
    for (uint32_t i = 0; i < node->spec->dep_count; i++) {
        const wk_dep dep = node->spec->deps[i];
        if (dep.need == WK_NEED_BOUND && !wk_node_read(dep.node).ready) return dep.node;
    }
    return NULL;
}

static void advance(wk_supervisor *supervisor, wk_node *node) {
    wk_wave_place *const place = &node->wave;
    if (place->stage == WK_STAGE_ORDER) {
        if (!deps_are_settled(&supervisor->wave, node)) return;
        place->stage = WK_STAGE_GATES;
        place->progress = 0;
    }
    // A start stays pending if another node's fault has kept its bound dependency from coming back.
    if (place->chosen && node->awaits_bound_start) {
        node->awaits_bound_start = place->barred && unready_bound_dep(node);
    }
    if (place->chosen && !place->barred && wk_may_start(node)) {
        pass_gates(supervisor, node);
    } else {
        finish(&supervisor->wave, node);
    }
}

static void time_out(wk_supervisor *supervisor, wk_node *node) {
    wk_fault fault = {.node = node, .dep = unready_bound_dep(node)};
    if (!wk_may_start(node)) { // its last run has detached it meanwhile
        finish(&supervisor->wave, node);
    } else if (fault.dep) {
        node->awaits_bound_start = true;
        wk_port_trace(WK_TRACE_DEFERRED, node, &fault, 0);
        finish(&supervisor->wave, node);
    } else if (!try_start(supervisor, node, false, &fault)) {
        fail(supervisor, fault);
    }
}

const wk_wave_kind wk_start_wave = {line_up, advance, time_out};
