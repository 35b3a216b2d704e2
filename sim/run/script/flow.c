// The steps that hold other steps, and decide when those run.
#include "sim/run/script/steps.h"

enum { BEGIN, BETWEEN_PASSES, IN_BODY, IN_ELSE, PAST_THE_RACE };

static void begin_passes(wk_level *level, const wk_step *step) {
    level->passes_left = wk_draw_number(level->actor, step->count);
    level->phase = BETWEEN_PASSES;
}

// Gives WK_FLOW_NEXT when the loop may go round again.
WK_INLINE wk_flow run_pass(wk_level *level, const wk_step *step) {
    if (level->phase == BETWEEN_PASSES) {
        if (!wk_count_pass(level->actor)) return WK_FLOW_EXIT;
        level->passes_left--;
        level->phase = IN_BODY;
    }
    const wk_flow flow = step->body.count ? wk_run_block(level, step->body) : WK_FLOW_NEXT;
    if (flow != WK_FLOW_WAIT) level->phase = BETWEEN_PASSES;
    return flow;
}

static bool has_pass(const wk_level *level) {
    return level->passes_left || level->phase == IN_BODY;
}

wk_flow wk_step_loop(wk_level *level, const wk_step *step) {
    if (level->phase == BEGIN) begin_passes(level, step);
    wk_flow flow = WK_FLOW_NEXT;
    while (flow == WK_FLOW_NEXT && has_pass(level)) flow = run_pass(level, step);
    return flow == WK_FLOW_BREAK ? WK_FLOW_NEXT : flow;
}

static void start_ticker(wk_ticker *ticker, const wk_step *step) {
    *ticker = (wk_ticker){};
    if (step->from == WK_NEVER) {
        wk_ticker_start(ticker, step->time.least);
    } else {
        wk_ticker_start_from(ticker, step->from, step->time.least);
    }
    ticker->deadline = step->deadline;
    ticker->missed = step->missed;
}

wk_flow wk_step_every(wk_level *level, const wk_step *step) {
    if (level->phase == BEGIN) {
        begin_passes(level, step);
        start_ticker(&level->ticker, step);
    }
    wk_flow flow = WK_FLOW_NEXT;
    while (flow == WK_FLOW_NEXT && has_pass(level)) {
        if (level->phase == BETWEEN_PASSES) {
            if (wk_poll_tick(&level->frame, &level->ticker) == WK_PENDING) return WK_FLOW_WAIT;
        }
        flow = run_pass(level, step);
    }
    if (flow != WK_FLOW_WAIT) wk_ticker_stop(&level->ticker);
    return flow == WK_FLOW_BREAK ? WK_FLOW_NEXT : flow;
}

// Whoever cancels arms also puts the actor's `suspension` back as it was, since it no longer waits
// for what they did.
static wk_level *open_arms(wk_level *level, uint32_t count) {
    wk_level *const arms = wk_level_children(level, count);
    wk_arms_open(&level->arms, &level->frame, &arms->frame, count, sizeof *arms);
    return arms;
}

static wk_flow poll_arm(wk_level *arm) {
    return wk_poll_level(&arm->frame) == WK_READY ? (wk_flow)arm->outcome : WK_FLOW_WAIT;
}

// With several arms waiting, the step to point at is the one that holds them.
static wk_flow wait_for_arms(const wk_level *level, const wk_step *step) {
    level->actor->suspension.step = step->number;
    return WK_FLOW_WAIT;
}

static wk_flow race(wk_level *level, const wk_step *step) {
    const bool fresh = !wk_frame_is_waiting(&level->frame);
    wk_level *const arms = open_arms(level, step->arm_count);
    for (uint32_t i = 0; i < step->arm_count; i++) {
        const wk_block whole = step->arms[i];
        if (fresh) wk_level_load(&arms[i], level->actor, (wk_block){whole.steps, whole.count > 0});
        const wk_flow flow = poll_arm(&arms[i]);
        if (flow == WK_FLOW_WAIT) continue;
        wk_arms_won(&level->arms, i);
        return flow;
    }
    return wait_for_arms(level, step);
}

wk_flow wk_step_select(wk_level *level, const wk_step *step) {
    const wk_suspension before = level->actor->suspension;
    if (level->phase == BEGIN) {
        const wk_flow flow = race(level, step);
        if (flow == WK_FLOW_WAIT) return flow;
        level->actor->suspension = before;
        if (flow != WK_FLOW_NEXT) return flow;
        level->phase = PAST_THE_RACE;
    }
    const wk_block arm = step->arms[level->arms.winner];
    return arm.count ? wk_run_block(level, (wk_block){arm.steps + 1, arm.count - 1}) : WK_FLOW_NEXT;
}

wk_flow wk_step_join(wk_level *level, const wk_step *step) {
    const wk_suspension before = level->actor->suspension;
    const bool fresh = !wk_frame_is_waiting(&level->frame);
    wk_level *const arms = open_arms(level, step->arm_count);
    for (uint32_t i = 0; i < step->arm_count; i++) {
        if (fresh) wk_level_load(&arms[i], level->actor, step->arms[i]);
        if (wk_arm_is_finished(&arms[i].frame)) continue;
        const wk_flow flow = poll_arm(&arms[i]);
        if (flow == WK_FLOW_NEXT) {
            wk_arms_finished(&level->arms, i);
        } else if (flow != WK_FLOW_WAIT) {
            wk_frame_cancel_wait(&level->frame);
            level->actor->suspension = before;
            return flow;
        }
    }
    return wk_arms_poll(&level->arms) == WK_READY ? WK_FLOW_NEXT : wait_for_arms(level, step);
}

wk_flow wk_step_timeout(wk_level *level, const wk_step *step) {
    enum { BODY, TIMER, ARM_COUNT };
    if (level->phase != IN_ELSE) {
        const wk_suspension before = level->actor->suspension;
        wk_level *const arms = open_arms(level, ARM_COUNT);
        if (level->phase == BEGIN) {
            wk_level_load(&arms[BODY], level->actor, step->body);
            wk_timeout_set(&arms[TIMER].frame, wk_draw_time(level->actor, step->time));
            level->phase = IN_BODY;
        }
        const wk_flow flow = poll_arm(&arms[BODY]);
        if (flow != WK_FLOW_WAIT) {
            wk_arms_won(&level->arms, BODY);
            return flow;
        }
        if (wk_poll_timeout(&arms[TIMER].frame) == WK_PENDING) return WK_FLOW_WAIT;
        wk_arms_won(&level->arms, TIMER);
        level->actor->suspension = before;
        level->phase = IN_ELSE;
    }
    return wk_run_block(level, step->otherwise);
}

wk_flow wk_step_critical(wk_level *level, const wk_step *step) {
    wk_actor *const actor = level->actor;
    const bool may_wait = actor->may_wait;
    actor->may_wait = false;
    const wk_key key = wk_critical_enter();
    const wk_flow flow = wk_run_block(level, step->body);
    wk_critical_exit(key);
    actor->may_wait = may_wait;
    return flow;
}

static wk_flow run_branch(wk_level *level, const wk_step *step) {
    return wk_run_block(level, level->phase == IN_BODY ? step->body : step->otherwise);
}

wk_flow wk_step_if(wk_level *level, const wk_step *step) {
    if (level->phase == BEGIN) {
        level->phase = wk_holds(level->actor, step->condition) ? IN_BODY : IN_ELSE;
    }
    return run_branch(level, step);
}

wk_flow wk_step_chance(wk_level *level, const wk_step *step) {
    const wk_range billionths = {0, 999'999'999};
    if (level->phase == BEGIN) {
        const bool lucky = wk_draw_fairly(level->actor, billionths) < step->count.least;
        level->phase = lucky ? IN_BODY : IN_ELSE;
    }
    return run_branch(level, step);
}
