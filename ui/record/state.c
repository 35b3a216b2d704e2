#include "ui/record/state.h"

#include "sim/trace/story/phrase.h"
#include "ui/record/fold/fold.h"

bool wk_has_role(const wk_scenario *scenario, wk_lane lane, wk_role role) {
    return lane < scenario->symbol_count && scenario->symbols[lane].role == role;
}

const wk_task_decl *wk_task_of(const wk_scenario *scenario, wk_lane lane) {
    if (!wk_has_role(scenario, lane, WK_ROLE_TASK)) return nullptr;
    return &scenario->tasks[wk_index(scenario, lane)];
}

const wk_object_decl *wk_object_of(const wk_scenario *scenario, wk_lane lane) {
    return lane < scenario->symbol_count ? wk_object_named(scenario, lane) : nullptr;
}

uint32_t wk_node_index_of(const wk_scenario *scenario, wk_lane lane) {
    const wk_task_decl *task = wk_task_of(scenario, lane);
    return task && task->kind == WK_TASK_NODE ? task->node : WK_NO_INDEX;
}

typedef struct {
    uint8_t core;
    wk_tier tier;
} home;

static home home_of(const wk_scenario *scenario, wk_id id) {
    const uint32_t index = wk_index(scenario, id);
    switch (scenario->symbols[id].role) {
    case WK_ROLE_TASK:
        return home_of(scenario, scenario->executors[scenario->tasks[index].executor].id);
    case WK_ROLE_EXECUTOR:
        return (home){scenario->executors[index].core, scenario->executors[index].tier};
    case WK_ROLE_IRQ: return (home){scenario->irqs[index].core, scenario->irqs[index].tier};
    case WK_ROLE_OBJECT:
        return (home){scenario->objects[index].core, scenario->objects[index].tier};
    default: return (home){0, WK_TIER_SYSTEM};
    }
}

uint8_t wk_core_of(const wk_scenario *scenario, wk_id id) {
    return home_of(scenario, id).core;
}

wk_tier wk_tier_of(const wk_scenario *scenario, wk_id id) {
    return home_of(scenario, id).tier;
}

wk_state *wk_state_new(const wk_scenario *scenario) {
    wk_state *state = g_new0(wk_state, 1);
    state->scenario = scenario;
    state->actors = g_new0(wk_actor, wk_lane_count(scenario));
    state->nodes = g_new0(wk_node_view, scenario->node_count);
    state->ties = g_array_new(false, false, sizeof(wk_tie));
    for (uint32_t node = 0; node < scenario->node_count; node++) {
        state->nodes[node].injected = WK_INJECT_HEAL;
        state->nodes[node].disabled = scenario->groups[scenario->nodes[node].group].disabled;
    }
    return state;
}

wk_state *wk_state_copy(const wk_state *state) {
    const wk_scenario *scenario = state->scenario;
    wk_state *copy = g_memdup2(state, sizeof *state);
    copy->actors = g_memdup2(state->actors, wk_lane_count(scenario) * sizeof(wk_actor));
    copy->nodes = g_memdup2(state->nodes, scenario->node_count * sizeof(wk_node_view));
    copy->ties = g_array_copy(state->ties);
    copy->observe = nullptr;
    return copy;
}

void wk_state_free(wk_state *state) {
    if (!state) return;
    g_free(state->actors);
    g_free(state->nodes);
    g_array_unref(state->ties);
    g_free(state);
}

size_t wk_state_bytes(const wk_state *state) {
    return sizeof *state + wk_lane_count(state->scenario) * sizeof(wk_actor) +
           state->scenario->node_count * sizeof(wk_node_view) + state->ties->len * sizeof(wk_tie);
}

void wk_state_apply(wk_state *state, const wk_event *event) {
    wk_fold_tasks(state, event);
    wk_fold_objects(state, event);
    wk_fold_nodes(state, event);
    state->seen++;
}

void wk_fold_phase(wk_state *state, wk_lane lane, wk_time now, wk_phase phase, int32_t shows) {
    wk_actor *actor = &state->actors[lane];
    if (actor->phase == phase && actor->shows == shows && phase != WK_PHASE_MARKED) return;
    actor->ran = wk_actor_ran(actor, now);
    actor->since = now;
    actor->phase = phase;
    actor->shows = shows;
    if (state->observe) state->observe(state->context, lane, actor);
}

void wk_fold_tie(wk_state *state, wk_id owner, wk_tie tie) {
    if (!state->free_tie) {
        g_array_append_val(state->ties, (wk_tie){});
        state->free_tie = state->ties->len;
    }
    const uint32_t index = state->free_tie;
    state->free_tie = wk_state_tie(state, index)->next;
    *wk_state_tie(state, index) = tie;

    wk_actor *actor = &state->actors[owner];
    *(actor->ties ? &wk_state_tie(state, actor->last_tie)->next : &actor->ties) = index;
    actor->last_tie = index;
}

bool wk_fold_untie(wk_state *state, wk_id owner, wk_tie_kind kind, wk_id object, int64_t least,
                   int64_t most) {
    wk_actor *actor = &state->actors[owner];
    uint32_t previous = 0;
    for (uint32_t *link = &actor->ties; *link;) {
        const uint32_t index = *link;
        wk_tie *tie = wk_state_tie(state, index);
        if (tie->kind == kind && tie->object == object && tie->value >= least &&
            tie->value <= most) {
            *link = tie->next;
            if (actor->last_tie == index) actor->last_tie = previous;
            tie->next = state->free_tie;
            state->free_tie = index;
            return true;
        }
        previous = index;
        link = &tie->next;
    }
    return false;
}
