// A stop wave: each node is asked once all its dependents in the wave have acknowledged.
#include "internal.h"

static void line_up(wk_wave *wave) {
    const wk_node *end = wave->first->earlier;
    for (wk_node *node = wave->last; node != end; node = node->earlier) {
        // Its dependents come later, so they have all been counted by now.
        if (node->wave.progress == 0) wk_list_append(&wave->due, &node->wave.link);
        const uint32_t count = wk_wave_dep_count(wave, node);
        for (uint32_t i = 0; i < count; i++) node->spec->deps[i].node->wave.progress++;
    }
}

static inline void finish(wk_wave *wave, wk_node *node) {
    const uint32_t count = wk_wave_dep_count(wave, node);
    for (uint32_t i = 0; i < count; i++) {
        wk_node *const dep = node->spec->deps[i].node;
        dep->wave.barred |= node->wave.barred;
        if (--dep->wave.progress == 0) wk_list_append(&wave->due, &dep->wave.link);
    }
    wk_wave_finish_node(wave, node);
}

// Asks it unless it has been asked. Gives true, and leaves it waiting, if it has yet to
// acknowledge.
static bool ask(const wk_wave *wave, wk_node *node) {
    const wk_key key = wk_port_lock();
    const bool first_look = node->wave.stage == WK_STAGE_ORDER;
    if (first_look && node->status.state == WK_NODE_RUNNING && !node->status.detached) {
        node->awaits_bound_start = wave->for_bound;
        wk_set_state_locked(node, WK_NODE_STOPPING, WK_TRACE_STOPPING);
        wk_task_wake_locked(&node->hooked.task);
    }
    node->wave.stage = WK_STAGE_GATES;
    const bool waiting = node->status.state == WK_NODE_STOPPING && !node->status.detached;
    if (waiting) wk_wave_wait_locked(node, &node->waiting);
    wk_port_unlock(key);
    return waiting;
}

static void advance(wk_supervisor *supervisor, wk_node *node) {
    wk_wave *const wave = &supervisor->wave;
    if (node->wave.chosen && !wave->for_bound) node->awaits_bound_start = false;
    if (node->wave.chosen && !node->wave.barred && ask(wave, node)) {
        wk_wave_set_timeout(wave, node, wk_time_or(node->spec->ack_timeout, WK_MS(2000)));
    } else {
        finish(wave, node);
    }
}

static void time_out(wk_supervisor *supervisor, wk_node *node) {
    node->wave.barred = !supervisor->wave.presses_on;
    wk_report_fault(supervisor, (wk_fault){.kind = WK_FAULT_SHUTDOWN_TIMEOUT, .node = node});
    finish(&supervisor->wave, node);
}

const wk_wave_kind wk_stop_wave = {line_up, advance, time_out};
