// The interrupt controller: which line runs when. A line runs as a plain call, nested on the stack
// of whatever it preempts, just as on a real chip.
#include "hal_sim/machine.h"

static bool goes_before(const wk_line *a, const wk_line *b) {
    return a->tier != b->tier ? a->tier < b->tier : a->number < b->number;
}

// Where the line is in its core's pending list, or would be.
static inline wk_line **place_of(const wk_line *line) {
    wk_line **link = &line->core->pending;
    while (*link && *link != line && goes_before(*link, line)) link = &(*link)->next_pending;
    return link;
}

static bool may_preempt(const wk_line *line) {
    return line->tier < line->core->running && !line->core->critical_depth && !line->held;
}

static inline void pend(wk_core *core, wk_line *line) {
    const bool just_as_work_ends = core->work_end == core->chip->now;
    line->held = line->late || (just_as_work_ends && (line->held || !line->pending));
    core->has_held |= line->held;
    if (!line->pending) {
        wk_line **const link = place_of(line);
        line->next_pending = *link;
        *link = line;
        line->pending = true;
        if (WK_RARELY(core->chip->config.chooser)) wk_choose_lateness(line);
    }
    if (core == wk_this_cpu.core) {
        wk_this_cpu.attention = true;
    } else if (may_preempt(line)) {
        core->chip->backend->kick(core);
    }
}

void wk_core_pend(wk_line *line) {
    if (line->tier != WK_TIER_SYSTEM) wk_port_trace(WK_TRACE_PEND, line, nullptr, line->pending);
    pend(line->core, line);
}

void wk_core_ring_alarm(wk_core *core) {
    core->alarm_due = WK_NEVER;
    pend(core, &core->alarm);
}

static inline void unpend(wk_line *line) {
    if (line->pending) *place_of(line) = line->next_pending;
    line->pending = line->held = line->late = false;
}

void wk_line_raise(wk_line *line) {
    WK_REQUIRE(line->core, "an interrupt needs a WK_NAME before it is raised");
    const wk_key key = wk_port_lock();
    // A late raise by the hardware is served first, or it would swallow this one.
    if (WK_RARELY(line->late) && !wk_is_world(wk_this_cpu.core)) {
        line->late = line->held = false;
        wk_let_interrupts_in(key);
    }
    wk_core_pend(line);
    wk_port_unlock(key);
}

void wk_line_clear(wk_line *line) {
    const wk_key key = wk_port_lock();
    unpend(line);
    wk_port_unlock(key);
}

// Each core has a controller of its own, so a core can pend only its own lines; for another's it
// rings that core's doorbell. Ending a core's sleep needs no line, and the world is wired to all.
void wk_cpu_pend(wk_line *line) {
    const wk_core *from = wk_this_cpu.core;
    wk_core *const to = line->core;
    const bool direct = from == to || wk_is_world(from) || wk_is_world(to);
    const bool is_thread = line->tier == WK_TIER_THREAD;
    if (!direct && !to->chip->config.no_doorbell) {
        line->rung = !is_thread;
        wk_core_pend(&to->doorbell);
    } else if (is_thread) {
        if (to->waiting || wk_is_world(to)) to->chip->backend->kick(to);
    } else if (direct) {
        wk_core_pend(line);
    } else {
        wk_port_trace(WK_TRACE_PEND_LOST, line, nullptr, 0);
    }
}

void wk_doorbell_handler(wk_line *doorbell) {
    const wk_key key = wk_port_lock();
    for (wk_line *line = doorbell->core->lines; line; line = line->next_on_core) {
        if (line->rung) wk_core_pend(line);
        line->rung = false;
    }
    wk_port_unlock(key);
}

void wk_port_set_alarm(wk_time due) {
    wk_core *const core = wk_this_cpu.core;
    core->alarm_due = due;
    if (WK_RARELY(core->alarm.pending) && due > wk_port_now()) unpend(&core->alarm);
    if (WK_RARELY(wk_this_cpu.live)) core->chip->backend->reschedule(core->chip);
}

static inline wk_line *next_interrupt(const wk_core *core) {
    wk_line *line = core->pending;
    while (line && line->held) line = line->next_pending;
    return line && may_preempt(line) ? line : nullptr;
}

bool wk_core_has_interrupt(const wk_core *core) {
    return next_interrupt(core);
}

void wk_core_take_pending(wk_core *core) {
    for (;;) {
        if (WK_RARELY(wk_is_stopping(core->chip))) core->chip->backend->abandon(core);
        wk_line *line = next_interrupt(core);
        if (!line) break;
        if (WK_RARELY(line->next_pending && core->chip->config.chooser))
            line = wk_choose_line(line);
        unpend(line);
        wk_core_run_line(core, line, line->handler);
    }
}

void wk_core_serve(wk_core *core) {
    if (wk_is_world(core)) return;
    const wk_time debt = core->debt;
    core->debt = 0;
    if (debt) core->chip->backend->work(core, debt);
    wk_core_take_interrupts(core);
}
