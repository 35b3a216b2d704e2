// The ledger's rules for the events of every wake and poll. They are inline so that, where an
// event's kind is a constant, only its own rule remains and the event is never built in memory.
#ifndef WK_ROUTINE_H
#define WK_ROUTINE_H

#include "sim/judge/ledger/ledger.h"

WK_INLINE void wk_raise_to(wk_time *greatest, wk_time time) {
    if (time > *greatest) *greatest = time;
}

// Queues. An interrupt line has no executor, so the account of WK_ID_NONE takes its counts.

WK_INLINE void wk_ledger_enqueue(wk_ledger *ledger, wk_actor_account *actor, wk_time now) {
    if (actor->queued) return;
    actor->queued = true;
    actor->queued_at = now;
    wk_actor_account *executor = &ledger->actors[actor->executor];
    executor->queue_length++;
    executor->max_queue_length = MAX(executor->max_queue_length, executor->queue_length);
}

WK_INLINE void wk_ledger_dequeue(wk_ledger *ledger, wk_actor_account *actor) {
    if (actor->queued) ledger->actors[actor->executor].queue_length--;
    actor->queued = false;
}

// Time. What a core bills between a run's two ends went to the runs that preempted it.

WK_INLINE void wk_ledger_begin_run(wk_ledger *ledger, wk_core_account *core,
                                   wk_actor_account *actor, const wk_event *event) {
    if (actor->queued) wk_raise_to(&actor->max_latency_ns, event->t - actor->queued_at);
    wk_ledger_dequeue(ledger, actor);
    actor->runs++;
    ledger->actors[actor->executor].polls++;
    if (WK_RARELY(core->depth == WK_MAX_OPEN_RUNS)) return;
    core->stack[core->depth++] =
        (wk_open_run){.began = event->t, .billed_before = core->billed, .who = event->who};
}

WK_INLINE void wk_ledger_bill_innermost(wk_ledger *ledger, wk_core_account *core, wk_time now) {
    const wk_open_run *run = &core->stack[--core->depth];
    const wk_time own = now - run->began - (core->billed - run->billed_before);
    if (own == 0) return;
    wk_actor_account *actor = &ledger->actors[run->who];
    core->billed += own;
    actor->run_ns += own;
    wk_raise_to(&actor->max_run_ns, own);
    ledger->actors[actor->executor].polling_ns += own;
}

WK_INLINE void wk_ledger_end_run(wk_ledger *ledger, wk_core_account *core, const wk_event *event) {
    if (core->depth > 0 && core->stack[core->depth - 1].who == event->who) {
        wk_ledger_bill_innermost(ledger, core, event->t);
    }
}

WK_INLINE void wk_ledger_end_sleep(wk_core_account *core, wk_time now) {
    if (core->asleep) core->idle_ns += now - core->asleep_since;
    core->asleep = false;
}

WK_INLINE void wk_ledger_spawn(wk_ledger *ledger, wk_actor_account *task, const wk_event *event) {
    task->alive = true;
    task->executor = event->object;
    task->lost_its_waker = false;
    task->timers = 0;
    task->claim_count = 0;
    wk_ledger_enqueue(ledger, task, event->t);
}

// An event with no core says nothing about one, so any account will do for it.
WK_INLINE wk_core_account *wk_ledger_core(wk_ledger *ledger, uint8_t core) {
    return &ledger->cores[core % WK_MAX_CORES];
}

// Returns false, having done nothing, for any other kind of event.
WK_INLINE bool wk_ledger_record_routine(wk_ledger *ledger, wk_core_account *core,
                                        const wk_event *event) {
    wk_actor_account *actor = &ledger->actors[event->who];
    switch ((wk_event_kind)event->kind) {
    case WK_EVENT_SPAWN: wk_ledger_spawn(ledger, actor, event); break;
    case WK_EVENT_WAKE:
        actor->timers -= event->other == WK_ID_TIMER;
        if (actor->alive && !event->detail) wk_ledger_enqueue(ledger, actor, event->t);
        break;
    case WK_EVENT_PEND:
        actor->coalesced += event->detail;
        wk_ledger_enqueue(ledger, actor, event->t);
        break;
    case WK_EVENT_IRQ_ENTER:
        core->alarms += event->who == WK_ID_ALARM;
        wk_ledger_begin_run(ledger, core, actor, event);
        break;
    case WK_EVENT_POLL: wk_ledger_begin_run(ledger, core, actor, event); break;
    case WK_EVENT_PENDING:
        actor->pending_on = event->object;
        actor->pending_step = event->other;
        wk_ledger_end_run(ledger, core, event);
        break;
    case WK_EVENT_IRQ_EXIT: wk_ledger_end_run(ledger, core, event); break;
    case WK_EVENT_EXIT:
    case WK_EVENT_CANCEL:
        actor->alive = false;
        wk_ledger_dequeue(ledger, actor);
        wk_ledger_end_run(ledger, core, event);
        break;
    case WK_EVENT_CORE_SLEEP:
        wk_ledger_end_sleep(core, event->t);
        core->asleep = true;
        core->asleep_since = event->t;
        break;
    case WK_EVENT_CORE_WAKE:
        core->wakeups++;
        wk_ledger_end_sleep(core, event->t);
        break;
    case WK_EVENT_JOB:
        actor->jobs++;
        wk_raise_to(&actor->max_response_ns, (wk_time)event->value);
        break;
    case WK_EVENT_TIMER_ARMED: actor->timers += event->value != INT64_MAX; break;
    case WK_EVENT_TIMER_DISARMED: actor->timers -= event->value != INT64_MAX; break;
    default: return false;
    }
    return true;
}

#endif
