// Checking a graph, and putting its nodes in dependency order.
#include "internal.h"

static const wk_graph_verdict sound = {.flaw = WK_GRAPH_OK};

static bool pool_is_sound(const wk_node_spec *spec) {
    if (!spec->pool->max || spec->pool->min > spec->pool->max || spec->pool->spec) return false;
    for (uint32_t i = 0; i < spec->resource_count && spec->pool->max > 1; i++) {
        const wk_resource *resource = spec->resources[i];
        if (resource->use != WK_USE_SHARED && resource->members < spec->pool->max) return false;
    }
    return true;
}

static bool has_frames(const wk_graph *graph, const wk_node_spec *spec) {
    const bool somewhere = spec->frames || (graph->allocate && graph->release);
    return somewhere && spec->frame_size >= sizeof(wk_frame);
}

static wk_graph_flaw adopt_row(wk_supervisor *supervisor, const wk_node_spec *spec) {
    if (!spec->node || (spec->run && !has_frames(supervisor->graph, spec))) return WK_GRAPH_BAD_ROW;
    if (spec->pool) {
        if (!pool_is_sound(spec)) return WK_GRAPH_BAD_POOL;
        spec->pool->spec = spec;
        spec->pool->next = supervisor->pools;
        supervisor->pools = spec->pool;
    }
    for (uint16_t member = 0; member < wk_member_count(spec); member++) {
        wk_node *const node = &spec->node[member];
        if (node->spec) return WK_GRAPH_BAD_ROW;
        node->spec = spec;
        node->supervisor = supervisor;
        node->member = member;
    }
    return WK_GRAPH_OK;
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
        node->position = node->earlier ? node->earlier->position + 1 : 1;
        *(node->earlier ? &node->earlier->later : &supervisor->first) = node;
        supervisor->last = node;
    }
}

// A depth-first search with no recursion, since a chain may be thousands deep. A node on the path
// is marked as chosen, and keeps the way back in `earlier` until it gets its position.
static wk_graph_verdict place_after_deps(wk_supervisor *supervisor, wk_node *node) {
    while (node && !node->position) {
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
        dep.node->binds |= dep.need == WK_NEED_BOUND;
        wk_node *const next = dep.node->spec->node;
        if (next->position) continue;
        if (next->wave.chosen) return (wk_graph_verdict){WK_GRAPH_CYCLE, node->spec, next->spec};
        next->earlier = node;
        node = next;
    }
    return sound;
}

static wk_graph_verdict check(wk_supervisor *supervisor, const wk_graph *graph) {
    // Backwards, so that the list of pools comes out in the table's order.
    for (uint32_t i = graph->row_count; i-- > 0;) {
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

wk_graph_verdict wk_supervisor_init(wk_supervisor *supervisor, const wk_graph *graph) {
    *supervisor = (wk_supervisor){.graph = graph, .pools_due = WK_NEVER};
    supervisor->mailbox.ring = (wk_ring){.items = supervisor->letters,
                                         .item_size = sizeof(wk_request),
                                         .capacity = WK_MAILBOX_DEPTH};
    const wk_graph_verdict verdict = check(supervisor, graph);
    if (verdict.flaw) {
        supervisor->graph = NULL;
    } else {
        wk_hold_dependents_of_disabled(supervisor);
    }
    return verdict;
}
