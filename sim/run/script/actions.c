// The steps that are one call into the core or the chip.
#include "sim/run/script/steps.h"

static wk_time scaled_time(wk_actor *actor, const wk_step *step) {
    const wk_time time = wk_draw_time(actor, step->time);
    const int32_t scale = wk_evaluate(actor, step->value);
    return scale > 0 ? wk_time_scale(time, (uint64_t)scale) : 0;
}

wk_flow wk_step_sleep(wk_level *level, const wk_step *step) {
    wk_frame *const frame = &level->frame;
    if (wk_frame_is_waiting(frame)) return wk_flow_of(wk_timer_check(frame));
    return wk_flow_of(wk_timer_arm(frame, wk_after(scaled_time(level->actor, step))));
}

wk_flow wk_step_yield(wk_level *level, const wk_step *) {
    return wk_flow_of(wk_poll_yield(&level->frame));
}

wk_flow wk_step_park(wk_level *level, const wk_step *) {
    return wk_flow_of(wk_poll_park(&level->frame));
}

wk_flow wk_step_work(wk_level *level, const wk_step *step) {
    wk_work(scaled_time(level->actor, step));
    return WK_FLOW_NEXT;
}

wk_flow wk_step_transfer(wk_level *level, const wk_step *step) {
    wk_actor *const actor = level->actor;
    const bool fresh = !wk_frame_is_waiting(&level->frame);
    const uint32_t bytes = fresh ? (uint32_t)wk_draw_number(actor, step->count) : 0;
    wk_dma *const dma = wk_object_named(actor->run, step->target)->dma;
    if (!step->into) return wk_flow_of(wk_dma_poll_transfer(&level->frame, dma, bytes));
    wk_uart *const uart = wk_object_named(actor->run, step->into)->uart;
    return wk_flow_of(wk_dma_poll_move(&level->frame, dma, nullptr, nullptr, uart, bytes));
}

wk_flow wk_step_request(wk_level *level, const wk_step *step) {
    wk_run *const run = level->actor->run;
    wk_node *const node = step->target ? wk_task_named(run, step->target)->actor.node : nullptr;
    if (level->actor->may_wait) {
        return wk_flow_of(wk_poll_ask(&level->frame, run->graph.supervisor, step->operation, node));
    }
    // A script cannot ask whether it fitted; the trace has the `drop`.
    const bool fitted = wk_try_ask(run->graph.supervisor, step->operation, node);
    (void)fitted;
    return WK_FLOW_NEXT;
}

wk_flow wk_step_on_node(wk_level *level, const wk_step *step) {
    wk_actor *const actor = level->actor;
    wk_node *const node =
        step->target ? wk_task_named(actor->run, step->target)->actor.node : actor->node;
    switch (step->verb) {
    case WK_STEP_READY:
    case WK_STEP_UNREADY: wk_node_set_ready(node, step->verb == WK_STEP_READY); break;
    case WK_STEP_BUSY:
    case WK_STEP_IDLE: wk_node_set_busy(node, step->verb == WK_STEP_BUSY); break;
    case WK_STEP_BEAT: wk_node_beat(node); break;
    case WK_STEP_DETACH: wk_node_detach(node); break;
    default: wk_node_inject(node, step->injection, wk_draw_time(actor, step->time)); break;
    }
    return WK_FLOW_NEXT;
}

static wk_flow check(wk_actor *actor, const wk_condition *condition) {
    if (wk_holds(actor, condition)) return WK_FLOW_NEXT;
    wk_end_with(wk_this_scene(), WK_FINDING_ASSERT,
                (wk_event){.who = actor->id, .object = condition->text});
    return WK_FLOW_EXIT;
}

static void feed(wk_run *run, const wk_step *step) {
    if (step->if_fresh && !wk_graph_is_fresh(run->graph.supervisor)) return;
    wk_watchdog_feed(wk_object_named(run, step->target)->watchdog);
}

static void say(wk_event_kind kind, wk_id who, wk_id text) {
    wk_emit(wk_this_scene(), (wk_event){.kind = (uint8_t)kind, .who = who, .object = text});
}

wk_flow wk_step_instant(wk_level *level, const wk_step *step) {
    wk_actor *const actor = level->actor;
    wk_run *const run = actor->run;
    const wk_id target = step->target;
    switch (step->verb) {
    case WK_STEP_ASSERT: return check(actor, step->condition);
    case WK_STEP_LOG: say(WK_EVENT_LOG, actor->id, target); break;
    case WK_STEP_STATUS: say(WK_EVENT_STATUS, wk_id_of_node(run, actor->node), target); break;
    case WK_STEP_TOGGLE: wk_pin_toggle(wk_object_named(run, target)->pin); break;
    case WK_STEP_SPAWN: wk_spawn_task(wk_task_named(run, target)); break;
    case WK_STEP_CANCEL: wk_task_cancel(wk_task_named(run, target)->task); break;
    case WK_STEP_WAKE: wk_wake((wk_waker){wk_task_named(run, target)->task}); break;
    case WK_STEP_RAISE: wk_line_raise(run->handlers[wk_index(run->scenario, target)].line); break;
    case WK_STEP_FEED: feed(run, step); break;
    case WK_STEP_PROVIDE: wk_resource_provide(wk_object_named(run, target)->resource); break;
    default: wk_port_panic("a step has no function");
    }
    return WK_FLOW_NEXT;
}
