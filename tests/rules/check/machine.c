// What runs on each core: lines, critical sections and sleep.
#include "tests/rules/check/checker.h"

static int running_tier(const checker *c, const core_state *core) {
    return core->stack.length ? c->actors[top_of(&core->stack)].tier : WK_TIER_THREAD;
}

static bool is_system_line(wk_id id) {
    return id == WK_ID_ALARM || id == WK_ID_DOORBELL;
}

bool wk_core_is_deaf(const core_state *core) {
    return core->critical_depth || core->spins || is_system_line(top_of(&core->stack));
}

// A clean-up has no event for its end, so only what its executor does next shows it.
static void end_cancel(checker *c, core_state *core) {
    const wk_id task = top_of(&core->stack);
    if (!c->actors[task].in_cancel) return;
    core->stack.length--;
    wk_task_has_ended(c, task);
}

static void enter_line(checker *c, uint8_t core_number, wk_id id) {
    core_state *const core = &c->cores[core_number];
    actor_state *const line = &c->actors[id];
    require(c, URGENT_PREEMPTS, line->tier < running_tier(c, core) && !core->critical_depth);
    if (id == WK_ID_DOORBELL) require(c, NO_NEEDLESS_INTERRUPT, core->may_ring);
    if (!is_system_line(id)) require(c, PENDED_ONCE, line->pending && line->core == core_number);
    line->pending = false;
    push(&core->stack, id, 0);
}

static void enter_task(checker *c, uint8_t core_number, wk_id id) {
    core_state *const core = &c->cores[core_number];
    const actor_state *task = &c->actors[id];
    end_cancel(c, core);
    const wk_id beneath = task->tier == WK_TIER_THREAD ? WK_ID_NONE : task->executor;
    require(c, ONLY_THE_TOP_ACTS, task->core == core_number && top_of(&core->stack) == beneath);
    push(&core->stack, id, 0);
}

static void leave(checker *c, core_state *core, wk_id id) {
    if (require(c, ONLY_THE_TOP_ACTS, top_of(&core->stack) == id)) core->stack.length--;
    require(c, CRITICAL_EXCLUDES, !core->critical_depth);
}

static void enter_critical(checker *c, core_state *core) {
    for (int i = 0; i < WK_MAX_CORES; i++) {
        require(c, CRITICAL_EXCLUDES, &c->cores[i] == core || !c->cores[i].critical_depth);
    }
    core->critical_depth++;
}

// Whoever has announced a critical section, and is on top, spins for it.
static void note_wish_for_critical(checker *c, core_state *core, const wk_event *event) {
    if (!core->stack.length) return;
    entry *const top = &core->stack.at[core->stack.length - 1];
    if (event->kind == WK_EVENT_CRITICAL_ENTER) top->value = false;
    if (event->kind == WK_EVENT_LOG &&
        g_str_equal(wk_name(c->scenario, event->object), "critical")) {
        top->value = true;
    }
    core->spins = top->value;
}

static bool is_own_act(wk_event_kind kind) {
    return (kind >= WK_EVENT_SEND && kind <= WK_EVENT_CRITICAL_EXIT &&
            kind != WK_EVENT_SUBSCRIBE) ||
           kind == WK_EVENT_JOB;
}

static void follow_core(checker *c, core_state *core, const wk_event *event) {
    require(c, IDLE_CORE_SLEEPS, core->asleep == (event->kind == WK_EVENT_CORE_WAKE));
    if (is_own_act(event->kind)) require(c, ONLY_THE_TOP_ACTS, event->who == top_of(&core->stack));
    switch (event->kind) {
    case WK_EVENT_IRQ_ENTER: enter_line(c, event->core, event->who); break;
    case WK_EVENT_POLL:
    case WK_EVENT_CANCEL: enter_task(c, event->core, event->who); break;
    case WK_EVENT_IRQ_EXIT:
        end_cancel(c, core);
        leave(c, core, event->who);
        break;
    case WK_EVENT_PENDING:
    case WK_EVENT_EXIT: leave(c, core, event->who); break;
    case WK_EVENT_CORE_SLEEP:
        end_cancel(c, core);
        core->asleep = require(c, IDLE_CORE_SLEEPS, !core->stack.length);
        break;
    case WK_EVENT_CORE_WAKE: core->asleep = false; break;
    case WK_EVENT_CRITICAL_ENTER: enter_critical(c, core); break;
    case WK_EVENT_CRITICAL_EXIT: require(c, CRITICAL_EXCLUDES, core->critical_depth-- > 0); break;
    default: break;
    }
    note_wish_for_critical(c, core, event);
}

void wk_machine_follow(checker *c, const wk_event *event) {
    if (event->kind == WK_EVENT_PEND) {
        actor_state *const line = &c->actors[event->who];
        require(c, PENDED_ONCE, line->pending == event->detail || line->may_be_withdrawn);
        line->pending = true;
        line->may_be_withdrawn = false;
    }
    if (event->core == WK_NO_CORE || event->kind == WK_EVENT_FINDING) return;
    c->cores_acted_at = event->t;
    follow_core(c, &c->cores[event->core], event);
}

void wk_machine_settle(checker *c, wk_time next) {
    bool is_critical_taken = false;
    for (uint8_t i = 0; i < c->scenario->core_count; i++) {
        is_critical_taken |= c->cores[i].critical_depth > 0;
    }
    for (uint8_t i = 0; i < c->scenario->core_count; i++) {
        const core_state *core = &c->cores[i];
        require(c, IDLE_CORE_SLEEPS, core->asleep == !core->stack.length);
        require(c, CRITICAL_EXCLUDES, !core->spins || is_critical_taken);
        c->actors[top_of(&core->stack)].ran += next - c->now;
    }
    for (wk_id id = 0; id < MAX_IDS; id++) {
        const actor_state *line = &c->actors[id];
        if (!line->pending || line->may_be_withdrawn) continue;
        const core_state *core = &c->cores[line->core];
        require(c, PREEMPTS_AT_ONCE, wk_core_is_deaf(core) || line->tier >= running_tier(c, core));
    }
}
