// Checking a graph, and putting its nodes in dependency order.
#include "internal.h"

static const wk_graph_verdict sound = {.flaw = WK_GRAPH_OK};

const char *wk_graph_flaw_text(wk_graph_flaw flaw) {
    static const char *const texts[] = {WK_GRAPH_FLAWS(WK_WORD_TEXT)};
    return texts[flaw];
}

static bool has_frames(const wk_graph *graph, const wk_node_spec *spec) {
    if (spec->frame_size < sizeof(wk_frame)) return false;
    if (!spec->frames) return graph->allocate && graph->release;
    return !spec->frame_count || spec->frame_count >= wk_member_count(spec);
}

static wk_graph_flaw adopt_nodes(wk_supervisor *supervisor, const wk_node_spec *spec) {
    wk_pool *const pool = spec->pool;
    if (!spec->node) return WK_GRAPH_BAD_NODE;
    if (pool && (!pool->max || pool->min > pool->max || pool->spec)) return WK_GRAPH_BAD_POOL;
    if (spec->run && !has_frames(supervisor->graph, spec)) return WK_GRAPH_NO_FRAME;
    if (pool) pool->spec = spec;
    supervisor->has_pools |= pool != NULL;
    for (uint16_t member = 0; member < wk_member_count(spec); member++) {
        wk_node *const node = &spec->node[member];
        if (node->spec) return WK_GRAPH_BAD_NODE;
        node->spec = spec;
        node->supervisor = supervisor;
        node->member = member;
    }
    return WK_GRAPH_OK;
}

// A gate hands all its waiting nodes to one supervisor, so two cannot share it.
static bool adopt_gate(wk_supervisor *supervisor, wk_gate *gate, bool for_pool) {
    const wk_key key = wk_port_lock();
    const bool ours = !gate->supervisor || gate->supervisor == supervisor;
    if (ours) {
        gate->supervisor = supervisor;
        gate->feeds_pool |= for_pool;
    }
    wk_port_unlock(key);
    return ours;
}

// The first of an array speaks for the rest.
static wk_graph_flaw adopt_resource(wk_supervisor *supervisor, const wk_node_spec *spec,
                                    wk_resource *first) {
    const uint16_t needed = first && first->use != WK_USE_SHARED ? wk_member_count(spec) : 1;
    if (!first || !spec->run || (needed > 1 && first->members < needed)) {
        return WK_GRAPH_BAD_RESOURCE;
    }
    for (uint16_t i = 0; i < needed; i++) {
        if (!adopt_gate(supervisor, &first[i].gate, spec->pool)) return WK_GRAPH_FOREIGN_GATE;
        const wk_key key = wk_port_lock();
        first[i].provided |= first->provided;
        wk_port_unlock(key);
    }
    return WK_GRAPH_OK;
}

static wk_graph_flaw adopt_row(wk_supervisor *supervisor, const wk_node_spec *spec) {
    wk_graph_flaw flaw = adopt_nodes(supervisor, spec);
    wk_executor_slot *const slot = wk_slot_of(supervisor->graph, spec);
    if (!flaw && slot && !adopt_gate(supervisor, &slot->gate, spec->pool)) {
        flaw = WK_GRAPH_FOREIGN_GATE;
    }
    for (uint32_t i = 0; i < spec->resource_count && !flaw; i++) {
        flaw = adopt_resource(supervisor, spec, spec->resources[i]);
    }
    for (uint32_t i = 0; i < spec->provide_count && !flaw; i++) {
        if (!spec->provides[i]) flaw = WK_GRAPH_BAD_RESOURCE;
    }
    return flaw;
}

static wk_graph_verdict check_local(const wk_graph *graph, const wk_node_spec *spec) {
    for (uint32_t i = 0; i < spec->resource_count + spec->provide_count; i++) {
        wk_resource *const resource = i < spec->resource_count
                                          ? spec->resources[i]
                                          : spec->provides[i - spec->resource_count];
        if (!resource->local) continue;
        if (!resource->first_user) resource->first_user = spec;
        if (wk_slot_of(graph, resource->first_user) != wk_slot_of(graph, spec)) {
            return (wk_graph_verdict){WK_GRAPH_LOCAL_SHARED, spec, resource->first_user};
        }
    }
    return sound;
}

// A pool's members stay side by side, since they have the same dependencies.
static void append_row(wk_supervisor *supervisor, const wk_node_spec *spec) {
    for (uint16_t member = 0; member < wk_member_count(spec); member++) {
        wk_node *const node = &spec->node[member];
        node->earlier = supervisor->last;
        node->placed = true;
        *(node->earlier ? &node->earlier->later : &supervisor->first) = node;
        supervisor->last = node;
    }
}

// A depth-first search with no recursion, since a chain may be thousands deep. A node on the path
// is marked as chosen, and keeps the way back in `earlier` until it is placed.
static wk_graph_verdict place_after_deps(wk_supervisor *supervisor, wk_node *node) {
    while (node && !node->placed) {
        node->wave.chosen = true;
        if (node->wave.progress == node->spec->dep_count) {
            wk_node *const back = node->earlier;
            append_row(supervisor, node->spec);
            node = back;
            continue;
        }
        const wk_dep dep = node->spec->deps[node->wave.progress++];
        if (!dep.node || dep.node->supervisor != supervisor) {
            return (wk_graph_verdict){WK_GRAPH_UNKNOWN_DEP, node->spec, NULL};
        }
        wk_node *const next = dep.node->spec->node;
        if (next->placed) continue;
        if (next->wave.chosen) return (wk_graph_verdict){WK_GRAPH_CYCLE, node->spec, next->spec};
        next->earlier = node;
        node = next;
    }
    return sound;
}

static wk_graph_verdict check(wk_supervisor *supervisor, const wk_graph *graph) {
    for (uint32_t i = 0; i < graph->row_count; i++) {
        const wk_graph_flaw flaw = adopt_row(supervisor, &graph->rows[i]);
        if (flaw) return (wk_graph_verdict){flaw, &graph->rows[i], NULL};
    }
    for (uint32_t i = 0; i < graph->row_count; i++) {
        wk_graph_verdict verdict = check_local(graph, &graph->rows[i]);
        if (!verdict.flaw) verdict = place_after_deps(supervisor, graph->rows[i].node);
        if (verdict.flaw) return verdict;
    }
    return sound;
}

// Notes what a wave would otherwise work out each time. Dependents go first.
static void note_needs(const wk_supervisor *supervisor) {
    for (wk_node *node = supervisor->last; node; node = node->earlier) {
        const wk_node_spec *spec = node->spec;
        const bool for_pool = spec->pool || node->feeds_pool;
        node->is_followed = for_pool || spec->beat_timeout || spec->on_exit;
        for (uint32_t i = 0; i < spec->dep_count; i++) {
            const wk_dep dep = spec->deps[i];
            dep.node->feeds_pool |= for_pool;
            dep.node->binds |= dep.need == WK_NEED_BOUND;
            node->needs_ready |= dep.need != WK_NEED_STARTED;
        }
    }
}

wk_graph_verdict wk_supervisor_init(wk_supervisor *supervisor, const wk_graph *graph) {
    *supervisor = (wk_supervisor){.graph = graph};
    supervisor->mailbox.ring = (wk_ring){.items = supervisor->letters,
                                         .item_size = sizeof(wk_request),
                                         .capacity = WK_MAILBOX_DEPTH};
    const wk_graph_verdict verdict = check(supervisor, graph);
    if (verdict.flaw) {
        supervisor->graph = NULL;
    } else {
        note_needs(supervisor);
        wk_hold_dependents_of_disabled(supervisor);
    }
    return verdict;
}
