#include "tests/rules/check/checker.h"

static void survey(const wk_scenario *scenario, wk_block block, actor_state *task) {
    for (uint32_t i = 0; i < block.count; i++) {
        const wk_step *step = &block.steps[i];
        if (step->verb == WK_STEP_RECV && !step->has_else) {
            task->receives_from |= 1U << wk_index(scenario, step->target);
        }
        task->has_arms |= step->arm_count > 1;
        survey(scenario, step->body, task);
        survey(scenario, step->otherwise, task);
        for (uint32_t arm = 0; arm < step->arm_count; arm++)
            survey(scenario, step->arms[arm], task);
    }
}

static void place_line(checker *c, wk_id id, uint8_t core, wk_tier tier) {
    g_assert(id < MAX_IDS);
    c->actors[id].core = core;
    c->actors[id].tier = tier;
}

static void add_task(checker *c, const wk_task_decl *task) {
    const wk_scenario *scenario = c->scenario;
    const wk_executor_decl *home = &scenario->executors[task->executor];
    place_line(c, task->id, home->core, home->tier);
    actor_state *const state = &c->actors[task->id];
    state->executor = home->id;
    survey(scenario, task->body, state);
    if (task->kind != WK_TASK_NODE) return;
    survey(scenario, scenario->groups[scenario->nodes[task->node].group].cleanup, state);
}

checker *wk_checker_new(const wk_scenario *scenario) {
    checker *const c = g_new0(checker, 1);
    c->scenario = scenario;
    c->broken = RULE_COUNT;
    c->cores_acted_at = WK_NEVER;
    c->claims = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    g_assert(scenario->object_count <= MAX_OBJECTS);
    place_line(c, WK_ID_ALARM, 0, WK_TIER_SYSTEM);
    place_line(c, WK_ID_DOORBELL, 0, WK_TIER_SYSTEM);
    for (uint32_t i = 0; i < scenario->executor_count; i++) {
        const wk_executor_decl *it = &scenario->executors[i];
        place_line(c, it->id, it->core, it->tier);
    }
    for (uint32_t i = 0; i < scenario->irq_count; i++) {
        place_line(c, scenario->irqs[i].id, scenario->irqs[i].core, scenario->irqs[i].tier);
    }
    for (uint32_t i = 0; i < scenario->object_count; i++) {
        const wk_object_decl *it = &scenario->objects[i];
        place_line(c, it->id, it->core, it->tier);
    }
    for (uint32_t i = 0; i < scenario->task_count; i++) add_task(c, &scenario->tasks[i]);
    return c;
}

void wk_checker_free(checker *c) {
    g_hash_table_destroy(c->claims);
    g_free(c);
}

void wk_checker_accept(checker *c, const wk_event *event) {
    if (c->broken != RULE_COUNT || !require(c, TIME_GOES_ON, event->t >= c->now)) return;
    if (event->t > c->now) {
        wk_machine_settle(c, event->t);
        wk_executors_settle(c);
        wk_timers_settle(c, event->t);
        wk_objects_settle(c);
        c->now = event->t;
    }
    wk_machine_follow(c, event);
    if (c->broken != RULE_COUNT) return;
    wk_executors_follow(c, event);
    wk_timers_follow(c, event);
    wk_objects_follow(c, event);
    wk_claims_follow(c, event);
}
