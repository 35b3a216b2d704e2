// With no doorbell, a wake from another core queues a task but cannot pend its interrupt executor.
#include "sim/check/hazards/hazards.h"

typedef struct {
    wk_id id;
    uint8_t core;
    wk_tier tier;
} actor;

typedef struct {
    wk_checker *checker;
    bool *warned; // by executor
} search;

static actor actor_of_script(const wk_script *script) {
    return (actor){script->id, script->core, script->tier};
}

static actor actor_of_task(const wk_scenario *scenario, const wk_task_decl *task) {
    const wk_executor_decl *executor = &scenario->executors[task->executor];
    return (actor){task->id, executor->core, executor->tier};
}

// `step` is where it shows, or null for the task's own entry.
static void check_wake(search *s, actor waker, wk_id woken, uint32_t executor_index,
                       const wk_step *step, uint32_t task) {
    wk_checker *checker = s->checker;
    const wk_executor_decl *executor = &checker->scenario->executors[executor_index];
    if (executor->tier == WK_TIER_THREAD || s->warned[executor_index]) return;
    if (waker.core == WK_NO_CORE || waker.core == executor->core) return;
    s->warned[executor_index] = true;
    wk_warn(checker, step ? wk_step_place(checker, step) : wk_task_place(checker, task),
            "%s wakes %s from another core, and the machine has no doorbell, so the interrupt "
            "executor \"%s\" is not pended and stalls for good; set \"doorbell\" to true, or move "
            "the woken task to a thread executor",
            wk_actor_phrase(checker, waker.id, waker.core, waker.tier),
            wk_actor_phrase(checker, woken, executor->core, executor->tier),
            wk_name(checker->scenario, executor->id));
}

// Receivers and those who lock wait for the object; senders wait for room in it.
static bool waits(const wk_mention *m, bool for_room) {
    const wk_step *step = m->step;
    if (m->access != WK_ACCESS_TARGET || step->has_else || m->in_critical ||
        m->script->executor == WK_NO_INDEX)
        return false;
    if (for_room) return step->verb == WK_STEP_SEND;
    return step->verb == WK_STEP_LOCK || (step->verb == WK_STEP_RECV && !step->forget_waker);
}

static bool ends_wait(const wk_mention *m, bool for_room) {
    const wk_verb verb = m->step->verb;
    if (m->access != WK_ACCESS_TARGET) return false;
    return for_room ? verb == WK_STEP_RECV || verb == WK_STEP_CLEAR
                    : verb == WK_STEP_LOCK || wk_mention_writes(m);
}

static void check_waiters(search *s, wk_mentions mentions, bool for_room) {
    const wk_mention *wakers[WK_MAX_CORES] = {};
    for (const wk_mention *m = mentions.begin; m < mentions.end; m++)
        if (m->script->core != WK_NO_CORE && !wakers[m->script->core] && ends_wait(m, for_room))
            wakers[m->script->core] = m;
    for (const wk_mention *m = mentions.begin; m < mentions.end; m++) {
        if (!waits(m, for_room)) continue;
        for (size_t core = 0; core < WK_MAX_CORES; core++)
            if (wakers[core])
                check_wake(s, actor_of_script(wakers[core]->script), m->script->id,
                           m->script->executor, wakers[core]->step, WK_NO_INDEX);
    }
}

static void check_object(search *s, const wk_object_decl *object) {
    const wk_mentions mentions = wk_mentions_of(&s->checker->survey, object->id);
    check_waiters(s, mentions, false);
    if (wk_is(s->checker->scenario, object->id, WK_ANY_QUEUE) && object->full == WK_FULL_WAIT)
        check_waiters(s, mentions, true);
    if (object->kind != WK_OBJECT_DMA) return;
    for (const wk_mention *m = mentions.begin; m < mentions.end; m++)
        check_wake(s, (actor){object->id, object->core, object->tier}, m->script->id,
                   m->script->executor, m->step, WK_NO_INDEX);
}

// Steps that name a task wake it, unless they are news for the supervisor.
static void check_task(search *s, uint32_t index) {
    const wk_scenario *scenario = s->checker->scenario;
    const wk_task_decl *task = &scenario->tasks[index];
    const wk_mentions mentions = wk_mentions_of(&s->checker->survey, task->id);
    for (const wk_mention *m = mentions.begin; m < mentions.end; m++) {
        const wk_verb verb = m->step->verb;
        const bool is_news =
            verb == WK_STEP_REQUEST || (verb >= WK_STEP_READY && verb <= WK_STEP_DETACH);
        const wk_task_decl *woken = is_news ? &scenario->tasks[scenario->supervisor] : task;
        check_wake(s, actor_of_script(m->script), woken->id, woken->executor, m->step, WK_NO_INDEX);
    }
    if (task->kind != WK_TASK_NODE) return;
    const wk_task_decl *supervisor = &scenario->tasks[scenario->supervisor];
    check_wake(s, actor_of_task(scenario, supervisor), task->id, task->executor, nullptr, index);
    check_wake(s, actor_of_task(scenario, task), supervisor->id, supervisor->executor, nullptr,
               index);
}

void wk_find_lost_wakes(wk_checker *checker) {
    const wk_scenario *scenario = checker->scenario;
    if (scenario->doorbell) return;
    bool *warned = WK_SCRATCH(checker, bool, scenario->executor_count);
    search s = {checker, warned};
    for (uint32_t i = 0; i < scenario->object_count; i++) check_object(&s, &scenario->objects[i]);
    for (uint32_t i = 0; i < scenario->task_count; i++) check_task(&s, i);
}
