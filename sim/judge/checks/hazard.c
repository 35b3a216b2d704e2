#include "sim/judge/checks/hazard.h"

#include "sim/trace/story/phrase.h"

static void add_finding(GArray *derived, wk_finding_kind kind, wk_event finding) {
    finding.kind = WK_EVENT_FINDING;
    finding.detail = (uint8_t)kind;
    g_array_append_val(derived, finding);
}

void wk_hazard_find_lost_waker(wk_ledger *ledger, const wk_event *pending, GArray *derived) {
    wk_actor_account *task = &ledger->actors[pending->who];
    if (task->lost_its_waker) return;
    task->lost_its_waker = true;
    add_finding(derived, WK_FINDING_LOST_WAKER,
                (wk_event){.t = pending->t, .core = pending->core, .who = pending->who});
}

void wk_hazard_find_masked_hangs(wk_ledger *ledger, const wk_event *feed, GArray *derived) {
    const wk_scenario *scenario = ledger->scenario;
    const wk_time timeout = wk_object_named(scenario, feed->object)->timeout;
    for (uint8_t core = 0; core < scenario->core_count; core++) {
        for (uint32_t level = 0; level < ledger->cores[core].depth; level++) {
            wk_open_run *run = &ledger->cores[core].stack[level];
            const wk_time hung = feed->t - run->began;
            const bool is_poll = scenario->symbols[run->who].role == WK_ROLE_TASK;
            if (hung <= timeout || !is_poll || run->hang_reported) continue;
            run->hang_reported = true;
            add_finding(derived, WK_FINDING_MASKED_HANG,
                        (wk_event){.t = feed->t,
                                   .core = core,
                                   .who = run->who,
                                   .object = feed->object,
                                   .other = feed->who,
                                   .value = (int64_t)hung});
        }
    }
}

static bool may_move(const wk_ledger *ledger, wk_id id) {
    const wk_actor_account *task = &ledger->actors[id];
    return !task->alive || task->queued || task->timers > 0 || wk_ledger_open_poll(ledger, id);
}

static uint32_t count_waits(const wk_actor_account *task) {
    uint32_t waits = 0;
    for (uint32_t i = 0; i < task->claim_count; i++) waits += !task->claims[i].held;
    return waits;
}

// The mutex that keeps a task waiting on a holder that cannot move either, or WK_ID_NONE. One arm
// of a join may wait for what another holds: that is a deadlock only if no arm waits for more.
static wk_id blocking_mutex(const wk_ledger *ledger, wk_id id) {
    const wk_actor_account *task = &ledger->actors[id];
    if (task->claim_count == 0 || may_move(ledger, id)) return WK_ID_NONE;
    const bool has_one_wait = count_waits(task) == 1;
    for (uint32_t i = 0; i < task->claim_count; i++) {
        const wk_id object = task->claims[i].object;
        const wk_id holder = ledger->objects[object].holder;
        if (!task->claims[i].held &&
            wk_is_object_of_kind(ledger->scenario, object, WK_OBJECT_MUTEX) &&
            !may_move(ledger, holder) && (holder != id || has_one_wait)) {
            return object;
        }
    }
    return WK_ID_NONE;
}

typedef struct {
    wk_id mutex, holder;
    wk_id reached_from; // the task whose walk first came here
    bool in_cycle;
} blockage;

// Each task leads to at most one other, so a walk that meets its own trail has found a cycle.
static void walk(blockage *tasks, wk_id start) {
    wk_id at = start;
    for (; at != WK_ID_NONE && tasks[at].reached_from == WK_ID_NONE; at = tasks[at].holder) {
        tasks[at].reached_from = start;
    }
    if (tasks[at].reached_from != start) return;
    for (; !tasks[at].in_cycle; at = tasks[at].holder) tasks[at].in_cycle = true;
}

void wk_hazard_find_deadlocks(const wk_ledger *ledger, const wk_event *end, GArray *derived) {
    const wk_scenario *scenario = ledger->scenario;
    blockage *tasks = g_new0(blockage, scenario->symbol_count);
    for (uint32_t i = 0; i < scenario->task_count; i++) {
        const wk_id id = scenario->tasks[i].id;
        tasks[id].mutex = blocking_mutex(ledger, id);
        tasks[id].holder = ledger->objects[tasks[id].mutex].holder;
    }
    for (uint32_t i = 0; i < scenario->task_count; i++) {
        const wk_task_decl *task = &scenario->tasks[i];
        walk(tasks, task->id);
        if (!tasks[task->id].in_cycle) continue;
        add_finding(derived, WK_FINDING_DEADLOCK,
                    (wk_event){.t = end->t,
                               .core = scenario->executors[task->executor].core,
                               .who = task->id,
                               .object = tasks[task->id].mutex,
                               .other = tasks[task->id].holder});
    }
    g_free(tasks);
}
