#include "sim/run/script/steps.h"

static wk_flow leave(wk_level *, const wk_step *step) {
    return step->verb == WK_STEP_BREAK ? WK_FLOW_BREAK : WK_FLOW_EXIT;
}

static wk_step_fn *const verbs[WK_STEP_VERB_COUNT] = {
    [WK_STEP_SLEEP] = wk_step_sleep,
    [WK_STEP_YIELD] = wk_step_yield,
    [WK_STEP_PARK] = wk_step_park,
    [WK_STEP_EVERY] = wk_step_every,
    [WK_STEP_SEND] = wk_step_send,
    [WK_STEP_RECV] = wk_step_recv,
    [WK_STEP_LOCK] = wk_step_lock,
    [WK_STEP_SELECT] = wk_step_select,
    [WK_STEP_JOIN] = wk_step_join,
    [WK_STEP_TIMEOUT] = wk_step_timeout,
    [WK_STEP_TRANSFER] = wk_step_transfer,
    [WK_STEP_REQUEST] = wk_step_request,
    [WK_STEP_WORK] = wk_step_work,
    [WK_STEP_CRITICAL] = wk_step_critical,
    [WK_STEP_LOOP] = wk_step_loop,
    [WK_STEP_BREAK] = leave,
    [WK_STEP_EXIT] = leave,
    [WK_STEP_IF] = wk_step_if,
    [WK_STEP_CHANCE] = wk_step_chance,
    [WK_STEP_SET] = wk_step_set,
    [WK_STEP_TOGGLE] = wk_step_instant,
    [WK_STEP_CLEAR] = wk_step_clear,
    [WK_STEP_ADD] = wk_step_add,
    [WK_STEP_ASSERT] = wk_step_instant,
    [WK_STEP_LOG] = wk_step_instant,
    [WK_STEP_SPAWN] = wk_step_instant,
    [WK_STEP_CANCEL] = wk_step_instant,
    [WK_STEP_WAKE] = wk_step_instant,
    [WK_STEP_RAISE] = wk_step_instant,
    [WK_STEP_FEED] = wk_step_instant,
    [WK_STEP_READY] = wk_step_on_node,
    [WK_STEP_UNREADY] = wk_step_on_node,
    [WK_STEP_BEAT] = wk_step_on_node,
    [WK_STEP_BUSY] = wk_step_on_node,
    [WK_STEP_IDLE] = wk_step_on_node,
    [WK_STEP_DETACH] = wk_step_on_node,
    [WK_STEP_STATUS] = wk_step_instant,
    [WK_STEP_PROVIDE] = wk_step_instant,
    [WK_STEP_INJECT] = wk_step_on_node,
};

void wk_level_load(wk_level *level, wk_actor *actor, wk_block block) {
    level->actor = actor;
    level->step = block.steps;
    level->end = block.count ? block.steps + block.count : block.steps;
    level->phase = 0;
}

wk_poll wk_poll_level(wk_frame *frame) {
    wk_level *const level = WK_CONTAINER_OF(frame, wk_level, frame);
    wk_flow flow = WK_FLOW_NEXT;
    while (flow == WK_FLOW_NEXT && level->step != level->end) {
        const wk_step *step = level->step;
        flow = verbs[step->verb](level, step);
        if (flow == WK_FLOW_WAIT) {
            if (!level->actor->suspension.step) level->actor->suspension.step = step->number;
            break;
        }
        level->step++;
        level->phase = 0;
    }
    level->outcome = (uint8_t)flow;
    return flow == WK_FLOW_WAIT ? WK_PENDING : WK_READY;
}

wk_poll wk_poll_script(wk_frame *frame, wk_level *level, wk_actor *actor, wk_block block) {
    if (!wk_frame_is_waiting(frame)) wk_level_load(level, actor, block);
    return wk_poll_call(frame, &level->frame, wk_poll_level);
}

wk_level *wk_level_children(wk_level *level, uint32_t count) {
    if (WK_RARELY(count > level->child_count)) {
        // Under the lock, since a tier may not interrupt the allocator.
        const wk_key key = wk_port_lock();
        level->children = g_renew(wk_level, level->children, count);
        while (level->child_count < count) level->children[level->child_count++] = (wk_level){};
        wk_port_unlock(key);
    }
    return level->children;
}

wk_flow wk_run_block(wk_level *level, wk_block block) {
    if (!block.count) return WK_FLOW_NEXT;
    wk_level *const child = wk_level_children(level, 1);
    const wk_poll poll = wk_poll_script(&level->frame, child, level->actor, block);
    return poll == WK_READY ? (wk_flow)child->outcome : WK_FLOW_WAIT;
}

void wk_level_free(wk_level *level) {
    for (uint32_t i = 0; i < level->child_count; i++) wk_level_free(&level->children[i]);
    g_free(level->children);
}
