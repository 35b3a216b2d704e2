// Each core's timers, and its alarm.
#include "tests/rules/check/checker.h"

// The first armed of those that are due first; or the list's length.
static uint32_t earliest(const list *timers) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < timers->length; i++) {
        if (timers->at[i].value < timers->at[best].value) best = i;
    }
    return best;
}

static wk_time next_due(const list *timers) {
    return timers->length ? (wk_time)timers->at[earliest(timers)].value : WK_NEVER;
}

static uint32_t find_timer(const list *timers, uint32_t from, wk_id task, wk_time due) {
    while (from < timers->length &&
           (timers->at[from].who != task || (wk_time)timers->at[from].value != due)) {
        from++;
    }
    return from;
}

// Of two timers with one task and one time, the event does not say which has gone.
static void disarm(checker *c, core_state *core, wk_id task, wk_time due) {
    const uint32_t place = find_timer(&core->timers, 0, task, due);
    require(c, TIMER_ORDER, take_out(&core->timers, place));
    if (find_timer(&core->timers, place, task, due) < core->timers.length) {
        for (uint32_t i = 0; i < core->timers.length; i++) core->timers.at[i].is_unsure = true;
    }
}

static void fire(checker *c, core_state *core, wk_id task) {
    if (core->overdue == task) {
        core->overdue = WK_ID_NONE;
        return;
    }
    const wk_time due = next_due(&core->timers);
    const uint32_t place = find_timer(&core->timers, 0, task, due);
    if (!require(c, TIMER_ORDER, due <= c->now && place < core->timers.length)) return;
    require(c, TIMER_ORDER, place == earliest(&core->timers) || core->timers.at[place].is_unsure);
    take_out(&core->timers, place);
}

void wk_timers_follow(checker *c, const wk_event *event) {
    if (event->core == WK_NO_CORE) return;
    core_state *const core = &c->cores[event->core];
    if (event->kind == WK_EVENT_WAKE && event->other == WK_ID_TIMER) fire(c, core, event->who);
    require(c, TIMERS_FIRE, !core->overdue);
    if (event->kind == WK_EVENT_TIMER_ARMED && (wk_time)event->value <= c->now) {
        core->overdue = event->who;
    } else if (event->kind == WK_EVENT_TIMER_ARMED) {
        push(&core->timers, event->who, event->value);
    } else if (event->kind == WK_EVENT_TIMER_DISARMED) {
        disarm(c, core, event->who, (wk_time)event->value);
    } else if (event->kind == WK_EVENT_IRQ_ENTER && event->who == WK_ID_ALARM) {
        require(c, NO_NEEDLESS_INTERRUPT, next_due(&core->timers) <= c->now);
    }
}

void wk_timers_settle(checker *c, wk_time next) {
    for (uint8_t i = 0; i < c->scenario->core_count; i++) {
        const core_state *core = &c->cores[i];
        require(c, TIMERS_FIRE, next_due(&core->timers) >= next || wk_core_is_deaf(core));
    }
}
