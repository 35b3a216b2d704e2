// Tasks' lives, and the run queues.
#include "tests/rules/check/checker.h"

static const wk_task_decl *decl_of(const checker *c, wk_id task) {
    return &c->scenario->tasks[wk_index(c->scenario, task)];
}

static actor_state *executor_of(checker *c, wk_id task) {
    return &c->actors[c->actors[task].executor];
}

static void enqueue(checker *c, wk_id id, uint8_t from_core) {
    actor_state *const executor = executor_of(c, id);
    const bool from_afar = from_core != WK_NO_CORE && from_core != executor->core;
    if (!executor->queue.length) {
        executor->may_be_pended = true;
        executor->is_rung |= from_afar && c->scenario->doorbell;
        c->cores[executor->core].may_ring |= from_afar && c->scenario->doorbell;
    }
    push(&executor->queue, id, 0);
    c->actors[id].queued = true;
}

static void dequeue(checker *c, wk_id id) {
    list *const queue = &executor_of(c, id)->queue;
    take_out(queue, find(queue, id));
    c->actors[id].queued = false;
}

void wk_task_has_ended(checker *c, wk_id id) {
    actor_state *const task = &c->actors[id];
    require(c, CLEANS_UP, !has(&c->cores[task->core].timers, id) && !wk_task_is_at_objects(c, id));
    dequeue(c, id);
    task->alive = task->in_cancel = task->is_ailing = false;
    task->tickers.length = 0;
}

static uint64_t rank_of(checker *c, wk_id task) {
    const wk_task_decl *decl = decl_of(c, task);
    const wk_order order = c->scenario->executors[decl->executor].order;
    if (order == WK_ORDER_DEADLINE) return wk_task_deadline(c, task);
    return order == WK_ORDER_PRIORITY ? UINT8_MAX - decl->priority : 0;
}

static wk_id first_in(checker *c, const list *queue) {
    wk_id best = WK_ID_NONE;
    for (uint32_t i = 0; i < queue->length; i++) {
        if (!best || rank_of(c, queue->at[i].who) < rank_of(c, best)) best = queue->at[i].who;
    }
    return best;
}

// The next task that the boot has yet to spawn, or WK_ID_NONE.
static wk_id next_at_boot(checker *c) {
    for (; c->next_at_boot < c->scenario->task_count; c->next_at_boot++) {
        const wk_task_decl *task = &c->scenario->tasks[c->next_at_boot];
        if (task->start == 0 && c->scenario->executors[task->executor].boot == 0) return task->id;
    }
    return WK_ID_NONE;
}

static void on_poll(checker *c, const wk_event *event) {
    actor_state *const task = &c->actors[event->who];
    require(c, BOOT_ORDER, !next_at_boot(c));
    require(c, QUEUE_ORDER, first_in(c, &executor_of(c, event->who)->queue) == event->who);
    dequeue(c, event->who);
    task->polls++;
    task->in_cancel = event->kind == WK_EVENT_CANCEL;
}

// A spawn shows that a clean-up is over, and so do the subscriptions that come just before it.
static void end_clean_up(checker *c, wk_id id) {
    list *const stack = &c->cores[c->actors[id].core].stack;
    take_out(stack, find(stack, id));
    wk_task_has_ended(c, id);
}

static void on_spawn(checker *c, const wk_event *event) {
    actor_state *const task = &c->actors[event->who];
    if (next_at_boot(c) && require(c, BOOT_ORDER, next_at_boot(c) == event->who)) c->next_at_boot++;
    if (task->in_cancel) end_clean_up(c, event->who);
    if (!require(c, SPAWNED_ONCE, !task->alive && executor_of(c, event->who)->booted)) return;
    task->alive = true;
    enqueue(c, event->who, event->core);
}

static void on_wake(checker *c, const wk_event *event) {
    const actor_state *task = &c->actors[event->who];
    require(c, QUEUED_ONCE, task->alive && task->queued == event->detail);
    if (!task->queued) enqueue(c, event->who, event->core);
}

static void on_pend(checker *c, const wk_event *event) {
    actor_state *const executor = &c->actors[event->who];
    require(c, PENDED_WHEN_EMPTY, executor->may_be_pended);
    executor->may_be_pended = executor->is_rung = false;
}

void wk_executors_follow(checker *c, const wk_event *event) {
    actor_state *const who = &c->actors[event->who];
    switch (event->kind) {
    case WK_EVENT_BOOT: who->booted = true; break;
    case WK_EVENT_SPAWN: on_spawn(c, event); break;
    case WK_EVENT_SUBSCRIBE:
        if (who->in_cancel) end_clean_up(c, event->who);
        break;
    case WK_EVENT_SPAWN_REFUSED:
        require(c, SPAWNED_ONCE, who->alive || !executor_of(c, event->who)->booted);
        break;
    case WK_EVENT_WAKE: on_wake(c, event); break;
    case WK_EVENT_POLL:
    case WK_EVENT_CANCEL: on_poll(c, event); break;
    case WK_EVENT_EXIT: wk_task_has_ended(c, event->who); break;
    case WK_EVENT_PEND:
        if (role_of(c, event->who) == WK_ROLE_EXECUTOR) on_pend(c, event);
        break;
    case WK_EVENT_IRQ_EXIT: require(c, WAKES_ARRIVE, !who->queue.length); break;
    case WK_EVENT_INJECT: c->actors[event->object].is_ailing = true; break;
    case WK_EVENT_FINDING:
        if (event->detail != WK_FINDING_LOST_WAKE) break;
        c->actors[event->object].is_stalled = require(c, WAKES_ARRIVE, !c->scenario->doorbell);
        break;
    default: break;
    }
}

void wk_executors_settle(checker *c) {
    for (uint32_t i = 0; i < c->scenario->executor_count; i++) {
        const wk_id id = c->scenario->executors[i].id;
        const actor_state *executor = &c->actors[id];
        core_state *const core = &c->cores[executor->core];
        core->may_ring &= wk_core_is_deaf(core);
        if (!executor->queue.length) continue;
        require(c, WAKES_ARRIVE,
                executor->tier == WK_TIER_THREAD
                    ? !core->asleep
                    : executor->pending || has(&core->stack, id) || executor->is_stalled ||
                          (executor->is_rung && wk_core_is_deaf(core)));
    }
}
