#include "internal.h"

static void open_locked(wk_gate *gate) {
    wk_release_waiters_locked(gate->supervisor, &gate->waiting);
    if (gate->feeds_pool) wk_tell_all_pools_locked(gate->supervisor);
}

void wk_slot_fill(wk_executor_slot *slot, wk_executor *executor) {
    const wk_key key = wk_port_lock();
    slot->executor = executor;
    open_locked(&slot->gate);
    wk_port_unlock(key);
}

wk_executor *wk_slot_executor(const wk_executor_slot *slot) {
    const wk_key key = wk_port_lock();
    wk_executor *const executor = slot->executor;
    wk_port_unlock(key);
    return executor;
}

bool wk_resource_is_filled(const wk_resource *resource) {
    const wk_key key = wk_port_lock();
    const bool filled = resource->provided && !resource->lent;
    wk_port_unlock(key);
    return filled;
}

// `flag` is its `provided` or its `lent`.
static void change(wk_resource *resource, bool *flag, bool value) {
    const wk_key key = wk_port_lock();
    const bool was_filled = wk_resource_is_filled(resource);
    *flag = value;
    if (wk_resource_is_filled(resource) != was_filled) {
        wk_port_trace(WK_TRACE_RESOURCE, resource, NULL, !was_filled);
        if (!was_filled) open_locked(&resource->gate);
    }
    wk_port_unlock(key);
}

static void set_provided(wk_resource *first, bool provided) {
    uint16_t member = 0;
    do {
        change(&first[member], &first[member].provided, provided);
    } while (++member < first->members);
}

void wk_resource_provide(wk_resource *resource) {
    wk_trace(WK_TRACE_PROVIDE, resource);
    set_provided(resource, true);
}

wk_resource *wk_resource_for(const wk_node *node, uint32_t index) {
    wk_resource *const first = node->spec->resources[index];
    return first->use == WK_USE_SHARED ? first : first + node->member;
}

void wk_take_resources(const wk_node *node) {
    for (uint32_t i = 0; i < node->spec->resource_count; i++) {
        const wk_use use = node->spec->resources[i]->use;
        wk_resource *const resource = wk_resource_for(node, i);
        if (use == WK_USE_LEND) change(resource, &resource->lent, true);
        if (use == WK_USE_CONSUME) change(resource, &resource->provided, false);
    }
}

void wk_return_resources(const wk_node *node) {
    const wk_node_spec *spec = node->spec;
    for (uint32_t i = 0; i < spec->provide_count; i++) set_provided(spec->provides[i], false);
    for (uint32_t i = 0; i < spec->resource_count; i++) {
        wk_resource *const resource = wk_resource_for(node, i);
        change(resource, &resource->lent, false);
    }
}
