// One function for each verb. Like any poll function, one that returns WK_FLOW_WAIT is called again
// at the task's next poll, and finds its place in the level's `phase`.
#ifndef WK_STEPS_H
#define WK_STEPS_H

#include "sim/run/stream.h"

typedef wk_flow wk_step_fn(wk_level *level, const wk_step *step);

// flow.c
wk_step_fn wk_step_every, wk_step_loop, wk_step_select, wk_step_join, wk_step_timeout,
    wk_step_critical, wk_step_if, wk_step_chance;

// messages.c
wk_step_fn wk_step_send, wk_step_recv, wk_step_clear, wk_step_lock;

// variables.c
wk_step_fn wk_step_set, wk_step_add;
int32_t wk_evaluate(wk_actor *actor, wk_value value);
bool wk_holds(wk_actor *actor, const wk_condition *condition);
void wk_write(wk_actor *actor, wk_id variable, int32_t value);

// actions.c
wk_step_fn wk_step_sleep, wk_step_yield, wk_step_park, wk_step_work, wk_step_transfer,
    wk_step_request, wk_step_on_node, wk_step_instant;

// Runs a list as the present step's child, or goes on with it.
wk_flow wk_run_block(wk_level *level, wk_block block);

// Levels for the present step's own use, which stay put until it asks for more.
wk_level *wk_level_children(wk_level *level, uint32_t count);

static inline wk_flow wk_flow_of(wk_poll poll) {
    return poll == WK_READY ? WK_FLOW_NEXT : WK_FLOW_WAIT;
}

#endif
