// A start wave: each node starts once its dependencies in the wave have, and its gates are open.
#include "internal.h"

static void line_up(wk_wave *wave) {
    wave->unseen = wave->first;
}

static inline void finish(wk_wave *wave, wk_node *node) {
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
    const uint32_t count = wk_wave_dep_count(wave, node);
    for (uint32_t i = place->progress; i < count; i++) {
        wk_node *const dep = node->spec->deps[i].node;
        if (dep->wave.stage != WK_STAGE_DONE) {
            place->progress = i;
            wk_list_append(&dep->wave.followers, &place->link);
            return false;
        }
        place->barred |= dep->wave.barred;
    }
    return true;
}

// With the lock held: whether it is parked with its resources, or about to be.
static bool keeps_resources(const wk_node *node) {
    const wk_node_state state = (wk_node_state)node->status.state;
    return state == WK_NODE_PARKED ||
           (state == WK_NODE_STOPPING && wk_mode_of(node) == WK_MODE_PAUSE);
}

// These four need the lock. Each returns its gate if that is closed, and NULL if it is open.

static wk_list *executor_gate(const wk_node *node) {
    wk_executor_slot *const slot = wk_slot_of(node->supervisor->graph, node->spec);
    return slot && !slot->executor && node->spec->run ? &slot->gate.waiting : NULL;
}

static wk_list *resource_gate(const wk_node *node, uint32_t index) {
    wk_resource *const resource = wk_resource_for(node, index);
    const bool kept = keeps_resources(node) && node->spec->resources[index]->use != WK_USE_SHARED;
    return kept || wk_resource_is_filled(resource) ? NULL : &resource->gate.waiting;
}

static wk_list *dep_gate(wk_dep dep) {
    return dep.need == WK_NEED_STARTED || dep.node->status.ready ? NULL : &dep.node->waiting;
}

static wk_list *last_run_gate(wk_node *node) {
    return node->status.state == WK_NODE_STOPPING ? &node->waiting : NULL;
}

// With the lock held. Gates are numbered in the order that they are blamed.
static wk_list *closed_gate(wk_node *node, uint32_t number, wk_fault *fault) {
    const wk_node_spec *spec = node->spec;
    *fault = (wk_fault){.kind = WK_FAULT_EXECUTOR_SLOT_EMPTY, .node = node};
    if (number-- == 0) return executor_gate(node);
    if (number < spec->resource_count) {
        fault->kind = WK_FAULT_RESOURCE_MISSING;
        fault->resource = wk_resource_for(node, number);
        return resource_gate(node, number);
    }
    number -= spec->resource_count;
    if (number < spec->dep_count) {
        fault->kind = WK_FAULT_READY_DEP_TIMEOUT;
        fault->dep = spec->deps[number].node;
        return dep_gate(spec->deps[number]);
    }
    fault->kind = WK_FAULT_SPAWN_FAILED;
    return last_run_gate(node);
}

// Goes through the gates from wave.progress on, and stops at the first that is closed.
static bool find_closed_gate(wk_node *node, bool wait_there, wk_fault *fault) {
    const uint32_t count = 1 + node->spec->resource_count + node->spec->dep_count + 1;
    for (; node->wave.progress < count; node->wave.progress++) {
        const wk_key key = wk_port_lock();
        wk_list *const gate = closed_gate(node, node->wave.progress, fault);
        if (gate && wait_there) wk_wave_wait_locked(node, gate);
        wk_port_unlock(key);
        if (gate) return true;
    }
    return false;
}

// Whether every gate is open at one pass. Otherwise says which was not.
static inline bool gates_are_open(wk_node *node, bool wait, wk_fault *fault) {
    const wk_key key = wk_port_lock();
    // Read first, so that a dependency that lapses just after its gate is passed still counts.
    node->lapses_seen = node->supervisor->lapses;
    const bool stopping = last_run_gate(node);
    const bool held = stopping || executor_gate(node);
    wk_port_unlock(key);
    if (!held && !node->spec->resource_count && !node->needs_ready) return true;

    // A last run may crash during the pass, and lose the resources that it was to keep.
    for (int passes = stopping ? 2 : 1; passes > 0; passes--) {
        node->wave.progress = 0;
        if (find_closed_gate(node, wait, fault)) return false;
    }
    return true;
}

static inline void start(wk_supervisor *supervisor, wk_node *node) {
    const wk_executor_slot *slot = wk_slot_of(supervisor->graph, node->spec);
    if (wk_start_run(node, slot ? wk_slot_executor(slot) : supervisor->executor)) {
        finish(&supervisor->wave, node);
    } else {
        fail(supervisor, (wk_fault){.kind = WK_FAULT_SPAWN_FAILED, .node = node});
    }
}

static void pass_gates(wk_supervisor *supervisor, wk_node *node) {
    wk_wave_place *const place = &node->wave;
    wk_fault heading_for;
    // Going on from the gate that has opened keeps a node with many gates from being quadratic.
    const bool still_held = place->progress && find_closed_gate(node, true, &heading_for);
    if (!still_held && gates_are_open(node, true, &heading_for)) {
        start(supervisor, node);
        return;
    }

    wk_wave_set_timeout(&supervisor->wave, node, wk_time_or(node->spec->slot_timeout, WK_MS(100)));
    if (place->announced == place->progress + 1) return;
    place->announced = place->progress + 1;
    wk_port_trace(WK_TRACE_GATE, node, &heading_for, 0);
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
    } else if (gates_are_open(node, false, &fault)) {
        start(supervisor, node);
    } else {
        fail(supervisor, fault);
    }
}

const wk_wave_kind wk_start_wave = {line_up, advance, time_out};
