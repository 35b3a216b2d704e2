#include "sim/check/survey.h"

typedef struct {
    wk_survey *survey;
    GArray *found;
} walker;

wk_id wk_owner_of(const wk_scenario *scenario, wk_id id) {
    if (!wk_is(scenario, id, WK_IS_NODE | WK_IS_REACTION)) return id;
    const uint32_t node = scenario->tasks[wk_index(scenario, id)].node;
    return scenario->groups[scenario->nodes[node].group].id;
}

bool wk_mention_writes(const wk_mention *mention) {
    const wk_verb verb = mention->step->verb;
    if (mention->access != WK_ACCESS_TARGET) return mention->access == WK_ACCESS_INTO;
    return verb == WK_STEP_SET || verb == WK_STEP_ADD || verb == WK_STEP_TOGGLE ||
           verb == WK_STEP_SEND;
}

static void note(walker *w, wk_mention mention, wk_id symbol, wk_access access) {
    if (!symbol || wk_is(w->survey->scenario, symbol, WK_IS_TEXT)) return;
    mention.symbol = symbol;
    mention.access = access;
    g_array_append_val(w->found, mention);
    w->survey->starts[symbol]++;
}

static void note_step(walker *w, wk_mention here) {
    const wk_scenario *scenario = w->survey->scenario;
    const wk_step *step = here.step;
    const bool whole_graph = step->verb == WK_STEP_REQUEST && !step->target;
    note(w, here, whole_graph ? scenario->tasks[scenario->supervisor].id : step->target,
         WK_ACCESS_TARGET);
    note(w, here, step->into, step->verb == WK_STEP_RECV ? WK_ACCESS_INTO : WK_ACCESS_READ);
    note(w, here, step->value.variable, WK_ACCESS_READ);
    if (!step->condition) return;
    note(w, here, step->condition->left.variable, WK_ACCESS_READ);
    note(w, here, step->condition->right.variable, WK_ACCESS_READ);
}

static const wk_held *hold(walker *w, wk_id lock, const wk_held *outer) {
    const wk_scenario *scenario = w->survey->scenario;
    if (scenario->objects[wk_index(scenario, lock)].permits > 1) return outer; // it excludes nobody
    wk_held *held = g_new(wk_held, 1);
    *held = (wk_held){lock, outer};
    g_ptr_array_add(w->survey->holds, held);
    return held;
}

static void walk(walker *w, wk_block block, wk_mention here) {
    for (uint32_t i = 0; i < block.count; i++) {
        const wk_step *step = here.step = &block.steps[i];
        note_step(w, here);
        wk_mention inside = here;
        inside.in_critical |= step->verb == WK_STEP_CRITICAL;
        if (step->verb == WK_STEP_LOCK) inside.held = hold(w, step->target, here.held);
        if (step->body.count) walk(w, step->body, inside);
        if (step->otherwise.count) walk(w, step->otherwise, here);
        for (uint32_t arm = 0; arm < step->arm_count; arm++) walk(w, step->arms[arm], here);
    }
}

static void add_script(walker *w, wk_script script) {
    wk_script *kept = &w->survey->scripts[w->survey->script_count++];
    *kept = script;
    walk(w, script.body, (wk_mention){.script = kept});
}

static void add_task(walker *w, const wk_task_decl *task) {
    const wk_scenario *scenario = w->survey->scenario;
    const wk_executor_decl *executor = &scenario->executors[task->executor];
    const wk_id owner = wk_owner_of(scenario, task->id);
    wk_script script = {task->kind == WK_TASK_NODE ? owner : task->id,
                        owner,
                        task->body,
                        task->executor,
                        executor->core,
                        executor->tier};
    const wk_group_decl *group =
        task->node == WK_NO_INDEX ? nullptr : &scenario->groups[scenario->nodes[task->node].group];
    if (task->kind == WK_TASK_SUPERVISOR || (group && task->node != group->first_node)) return;
    add_script(w, script);
    if (!group || task->kind != WK_TASK_NODE || group->cleanup.count == 0) return;
    script.body = group->cleanup;
    add_script(w, script);
}

// A counting sort, which keeps each symbol's mentions in order.
static void sort_mentions(wk_survey *survey, const GArray *found) {
    for (wk_id id = 1; id <= survey->scenario->symbol_count; id++)
        survey->starts[id] += survey->starts[id - 1];
    survey->mentions = g_new(wk_mention, found->len + 1);
    for (uint32_t i = found->len; i-- > 0;) {
        const wk_mention *mention = &g_array_index(found, wk_mention, i);
        survey->mentions[--survey->starts[mention->symbol]] = *mention;
    }
}

wk_survey wk_survey_make(const wk_scenario *scenario) {
    wk_survey survey = {
        .scenario = scenario,
        .scripts = g_new(wk_script, scenario->task_count + scenario->group_count +
                                        scenario->irq_count + scenario->stimulus_count),
        .starts = g_new0(uint32_t, scenario->symbol_count + 1),
        .holds = g_ptr_array_new_with_free_func(g_free),
    };
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(wk_mention));
    walker w = {&survey, found};
    for (uint32_t i = 0; i < scenario->task_count; i++) add_task(&w, &scenario->tasks[i]);
    for (uint32_t i = 0; i < scenario->irq_count; i++) {
        const wk_irq_decl *irq = &scenario->irqs[i];
        add_script(&w, (wk_script){irq->id, irq->id, irq->body, WK_NO_INDEX, irq->core, irq->tier});
    }
    for (uint32_t i = 0; i < scenario->stimulus_count; i++)
        add_script(&w, (wk_script){WK_ID_WORLD, WK_ID_WORLD, scenario->stimuli[i].body, WK_NO_INDEX,
                                   WK_NO_CORE, WK_TIER_SYSTEM});
    sort_mentions(&survey, found);
    return survey;
}

void wk_survey_clear(wk_survey *survey) {
    g_free(survey->scripts);
    g_free(survey->mentions);
    g_free(survey->starts);
    g_ptr_array_unref(survey->holds);
}
