// The rules for gates and resources.
#include "tests/supervisor/random/model.h"

static wk_use use_of(const model *m, uint32_t object) {
    return m->scenario->objects[object].use;
}

static model_slot *slot_for(model *m, uint32_t node, uint32_t object) {
    const bool shared = use_of(m, object) == WK_USE_SHARED;
    return &m->slots[object][shared ? 0 : node - m->nodes[node].row->first_node];
}

static void set_provided(model *m, uint32_t object, bool provided) {
    for (uint32_t i = 0; i < MAX_MEMBERS; i++) m->slots[object][i].provided = provided;
}

void wk_model_slot_changes(model *m, const wk_event *event, node_set actor) {
    const uint32_t object = wk_index(m->scenario, event->object);
    if (event->kind == WK_EVENT_PROVIDE) {
        set_provided(m, object, true);
        return;
    }
    model_slot *const slot = &m->slots[object][event->other];
    RULE(m, slot->filled != event->detail, "a slot's event is a change");
    slot->filled = event->detail;
    if (slot->filled) {
        RULE(m, slot->provided, "only what is provided fills a slot");
        RULE(m, !slot->holder || slot->holder == actor, "only its holder gives a loan back");
        slot->holder = 0;
    } else {
        slot->just_taken = event->who == m->scenario->tasks[m->scenario->supervisor].id;
    }
}

static bool keeps_resources(const model *m, uint32_t node) {
    return m->nodes[node].mode == WK_MODE_PAUSE && ((m->parked | m->stopping) & ONLY(node));
}

static bool lacks_resource(model *m, uint32_t node) {
    const wk_group_decl *row = m->nodes[node].row;
    for (uint32_t i = 0; i < row->resource_count; i++) {
        const model_slot *slot = slot_for(m, node, row->resources[i]);
        const bool kept = keeps_resources(m, node) && use_of(m, row->resources[i]) != WK_USE_SHARED;
        if (!kept && !slot->filled && !slot->just_taken) return true;
    }
    return false;
}

// Gives false if every gate is open.
static bool first_closed_gate(model *m, uint32_t node, wk_fault_kind *blame) {
    const uint32_t executor = m->scenario->tasks[m->scenario->nodes[node].task].executor;
    const bool closed[] = {
        [WK_FAULT_EXECUTOR_SLOT_EMPTY] = !(m->booted & ONLY(executor)),
        [WK_FAULT_RESOURCE_MISSING] = lacks_resource(m, node),
        [WK_FAULT_READY_DEP_TIMEOUT] = m->nodes[node].ready_deps & ~m->ready,
        [WK_FAULT_SPAWN_FAILED] = m->stopping & ONLY(node),
    };
    for (*blame = 0; *blame < WK_COUNT_OF(closed); ++*blame) {
        if (closed[*blame]) return true;
    }
    return false;
}

void wk_model_passes_gates(model *m, uint32_t node) {
    wk_fault_kind blame;
    RULE(m, !first_closed_gate(m, node, &blame), "nothing starts with a gate closed");
    const wk_group_decl *row = m->nodes[node].row;
    for (uint32_t i = 0; i < row->resource_count && !keeps_resources(m, node); i++) {
        const wk_use use = use_of(m, row->resources[i]);
        model_slot *const slot = slot_for(m, node, row->resources[i]);
        RULE(m, slot->just_taken == (use != WK_USE_SHARED), "a run takes all but what is shared");
        RULE(m, !slot->holder, "nothing is lent twice");
        slot->just_taken = false;
        if (use == WK_USE_LEND) slot->holder = ONLY(node);
        if (use == WK_USE_CONSUME) slot->provided = false;
    }
}

void wk_model_is_blamed(model *m, uint32_t node, const wk_event *event) {
    const bool lacks_bound_dep = m->nodes[node].bound & ~m->ready;
    RULE(m, lacks_bound_dep == (event->kind == WK_EVENT_DEFERRED),
         "a node is deferred if, and only if, a bound dependency is not ready");
    wk_fault_kind blame;
    RULE(m, lacks_bound_dep || (first_closed_gate(m, node, &blame) && blame == event->detail),
         "the first closed gate is blamed");
}

void wk_model_ends_run(model *m, uint32_t node) {
    const wk_group_decl *row = m->nodes[node].row;
    for (uint32_t i = 0; i < row->provide_count; i++) set_provided(m, row->provides[i], false);
    for (uint32_t i = 0; i < row->resource_count; i++) {
        slot_for(m, node, row->resources[i])->holder &= ~ONLY(node);
    }
}

void wk_model_count_resources(model *m) {
    EACH(node, m->all) {
        const wk_group_decl *row = m->nodes[node].row;
        for (uint32_t i = 0; i < row->resource_count; i++) {
            const model_slot *slot = slot_for(m, node, row->resources[i]);
            RULE(m, slot->filled == (slot->provided && !slot->holder), "no resource is leaked");
        }
    }
}
