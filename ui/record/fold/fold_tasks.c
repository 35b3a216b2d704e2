// What runs on each core, what is queued, and which timers are armed.
#include "ui/record/fold/fold.h"

static void show_frame(wk_state *state, const wk_event *event, const wk_stack_frame *frame,
                       wk_phase phase) {
    const wk_lane tier = wk_tier_lane(state->scenario, event->core, frame->tier);
    wk_fold_phase(state, tier, event->t, phase, phase == WK_PHASE_NONE ? 0 : (int32_t)frame->who);
    // Every core has an alarm and a doorbell of the same name, so they show only on their tiers.
    if (frame->who >= WK_ID_FIRST_FREE && phase != WK_PHASE_NONE) {
        wk_fold_phase(state, frame->who, event->t, phase, 0);
    }
}

static wk_stack_frame *top_frame(wk_state *state, const wk_event *event) {
    if (event->core >= state->scenario->core_count) return nullptr;
    wk_core_stack *stack = &state->stacks[event->core];
    return stack->depth ? &stack->frames[stack->depth - 1] : nullptr;
}

static void run_top_frame(wk_state *state, const wk_event *event) {
    const wk_stack_frame *top = top_frame(state, event);
    if (!top) return;
    const bool is_task = wk_has_role(state->scenario, top->who, WK_ROLE_TASK);
    const wk_phase plain = is_task ? WK_PHASE_RUNNING : WK_PHASE_HANDLING;
    show_frame(state, event, top, top->critical_depth ? WK_PHASE_CRITICAL : plain);
}

static void enqueue(wk_state *state, const wk_event *event) {
    wk_actor *actor = &state->actors[event->who];
    if (actor->queued || event->who < WK_ID_FIRST_FREE) return;
    actor->queued = true;
    actor->queued_at = event->t;
    actor->queued_by = state->seen;
    if (actor->phase < WK_PHASE_QUEUED) {
        wk_fold_phase(state, event->who, event->t, WK_PHASE_QUEUED, 0);
    }
}

static void dequeue(wk_state *state, const wk_event *event) {
    wk_actor *actor = &state->actors[event->who];
    actor->worst_latency = wk_actor_worst_latency(actor, event->t);
    actor->queued = false;
}

// Takes `who` off its core. Anything still above it ended in events that were lost.
static void pop_frame(wk_state *state, const wk_event *event) {
    if (!top_frame(state, event)) return;
    wk_core_stack *stack = &state->stacks[event->core];
    uint32_t found = stack->depth;
    while (found && stack->frames[found - 1].who != event->who) found--;
    if (!found) return;
    while (stack->depth >= found) {
        const wk_stack_frame *frame = &stack->frames[--stack->depth];
        show_frame(state, event, frame, WK_PHASE_NONE);
        if (frame->who != event->who) wk_fold_phase(state, frame->who, event->t, WK_PHASE_NONE, 0);
    }
    run_top_frame(state, event);
}

static void enter(wk_state *state, const wk_event *event) {
    if (event->core >= state->scenario->core_count) return;
    pop_frame(state, event);
    wk_core_stack *stack = &state->stacks[event->core];
    if (stack->depth == WK_COUNT_OF(stack->frames)) return;
    const wk_stack_frame frame = {event->who, wk_tier_of(state->scenario, event->who), 0};
    const wk_stack_frame *top = top_frame(state, event);
    if (top && top->tier != frame.tier) show_frame(state, event, top, WK_PHASE_PREEMPTED);
    dequeue(state, event);
    stack->frames[stack->depth++] = frame;
    run_top_frame(state, event);
}

static void leave(wk_state *state, const wk_event *event, wk_phase phase) {
    pop_frame(state, event);
    const bool queued = state->actors[event->who].queued;
    wk_fold_phase(state, event->who, event->t, queued ? WK_PHASE_QUEUED : phase, 0);
}

static void suspend(wk_state *state, const wk_event *event) {
    wk_actor *task = &state->actors[event->who];
    task->on = event->object;
    task->also_on = (wk_id)event->value;
    task->step = event->other;
    leave(state, event, WK_PHASE_WAITING);

    const bool scripted = task->step && task->step <= wk_scenario_step_count(state->scenario);
    const wk_step *step = scripted ? wk_scenario_step(state->scenario, task->step) : nullptr;
    if (step && step->verb == WK_STEP_EVERY) task->due = wk_time_add(task->tick, step->deadline);
}

static void finish(wk_state *state, const wk_event *event) {
    wk_actor *task = &state->actors[event->who];
    task->queued = false;
    task->step = 0;
    leave(state, event, WK_PHASE_EXITED);
}

static void wake(wk_state *state, const wk_event *event) {
    if (event->other == WK_ID_TIMER) {
        wk_fold_untie(state, event->who, WK_TIE_TIMER, WK_ID_NONE, 0, (int64_t)event->t);
    }
    if (!event->detail) enqueue(state, event);
}

static void nest_critical(wk_state *state, const wk_event *event) {
    wk_stack_frame *top = top_frame(state, event);
    if (!top) return;
    if (event->kind == WK_EVENT_CRITICAL_ENTER) {
        top->critical_depth++;
    } else if (top->critical_depth) {
        top->critical_depth--;
    }
    run_top_frame(state, event);
}

void wk_fold_tasks(wk_state *state, const wk_event *event) {
    wk_actor *actor = &state->actors[event->who];
    switch (event->kind) {
    case WK_EVENT_SCENARIO:
        for (wk_id core = 0; core < state->scenario->core_count; core++) {
            wk_fold_phase(state, WK_ID_CORE0 + core, event->t, WK_PHASE_AWAKE, 0);
        }
        break;
    case WK_EVENT_BOOT: actor->value = 1; break;
    case WK_EVENT_SPAWN:
        actor->due = WK_NEVER;
        enqueue(state, event);
        break;
    case WK_EVENT_WAKE: wake(state, event); break;
    case WK_EVENT_PEND: enqueue(state, event); break;
    case WK_EVENT_POLL:
    case WK_EVENT_IRQ_ENTER: enter(state, event); break;
    case WK_EVENT_PENDING: suspend(state, event); break;
    case WK_EVENT_IRQ_EXIT: leave(state, event, WK_PHASE_NONE); break;
    case WK_EVENT_EXIT:
    case WK_EVENT_CANCEL: finish(state, event); break;
    case WK_EVENT_JOB: actor->due = WK_NEVER; break;
    case WK_EVENT_CORE_SLEEP: wk_fold_phase(state, event->who, event->t, WK_PHASE_ASLEEP, 0); break;
    case WK_EVENT_CORE_WAKE: wk_fold_phase(state, event->who, event->t, WK_PHASE_AWAKE, 0); break;
    case WK_EVENT_CRITICAL_ENTER:
    case WK_EVENT_CRITICAL_EXIT: nest_critical(state, event); break;
    case WK_EVENT_TIMER_ARMED:
        actor->tick = (wk_time)event->value;
        wk_fold_tie(state, event->who, (wk_tie){.kind = WK_TIE_TIMER, .value = event->value});
        break;
    case WK_EVENT_TIMER_DISARMED:
        wk_fold_untie(state, event->who, WK_TIE_TIMER, WK_ID_NONE, event->value, event->value);
        break;
    default: break;
    }
}
