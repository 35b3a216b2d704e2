// The port's slow paths: what a core does when it polls, works, sleeps or enters a critical
// section.
#include "hal_sim/machine.h"

wk_key wk_cpu_lock(void) {
    if (wk_this_cpu.locked) return true;
    if (wk_this_cpu.live) {
        wk_live_lock();
    } else {
        wk_this_cpu.core->chip->config.before_lock();
    }
    wk_this_cpu.locked = true;
    return false;
}

void wk_cpu_unlock(wk_key was_locked) {
    wk_core *const core = wk_this_cpu.core;
    if (!was_locked) core->chip->backend->unlock(core);
}

void wk_cpu_begin_poll(void) {
    wk_core *const core = wk_this_cpu.core;
    if (!wk_is_world(core)) core->debt = core->chip->config.poll_cost;
}

void wk_cpu_end_poll(wk_key was_locked) {
    wk_core *const core = wk_this_cpu.core;
    if (was_locked) return;
    wk_core_release_held(core);
    wk_core_take_interrupts(core);
}

void wk_port_busy_wait(wk_time duration) {
    wk_core *const core = wk_this_cpu.core;
    WK_REQUIRE(!wk_is_world(core), "the outside world takes no time, so it cannot work");
    const wk_key key = wk_lock_quietly();
    core->chip->backend->work(core, duration);
    wk_port_unlock(key);
}

static void wait_for_kick(wk_core *core) {
    if (wk_is_stopping(core->chip)) core->chip->backend->abandon(core);
    core->waiting = true;
    core->chip->backend->wait(core);
    core->waiting = false;
}

static bool has_something_to_run(const wk_core *core) {
    return core->pending || core->thread->executor.awake;
}

// Most sleeps end in the core's own alarm, which then need not queue in the controller.
static void sleep_until_needed(wk_core *core) {
    wk_port_trace(WK_TRACE_CORE_SLEEP, nullptr, nullptr, 0);
    const bool alarm_rings = core->chip->backend->skip_to_alarm(core);
    while (WK_RARELY(!alarm_rings) && !has_something_to_run(core)) wait_for_kick(core);
    wk_port_trace(WK_TRACE_CORE_WAKE, nullptr, nullptr, 0);
    if (alarm_rings) wk_core_run_line(core, &core->alarm, wk_run_alarm);
}

void wk_port_sleep(wk_key) {
    wk_core *const core = wk_this_cpu.core;
    if (!has_something_to_run(core)) sleep_until_needed(core);
    wk_core_release_held(core);
    if (WK_RARELY(core->has_late) && !core->thread->executor.awake &&
        !wk_core_has_interrupt(core)) {
        wk_core_release_late(core);
    }
    wk_core_take_interrupts(core);
}

// The section goes to the next core round that wants it, so that none can be kept out for ever.
static void pass_critical_section_on(wk_chip *chip) {
    const uint8_t count = chip->config.core_count;
    const uint8_t from = chip->critical_owner->index;
    chip->critical_owner = nullptr;
    for (uint8_t step = 1; step < count; step++) {
        wk_core *const next = &chip->cores[(from + step) % count];
        if (!next->wants_critical) continue;
        chip->critical_owner = next;
        chip->backend->kick(next);
        return;
    }
}

// As on a real chip, a core masks its interrupts first and then spins. The world cannot wait, and
// has no need to: no core moves during its turn.
wk_key wk_port_critical_enter(void) {
    wk_core *const core = wk_this_cpu.core;
    wk_chip *const chip = core->chip;
    const wk_key key = wk_port_lock();
    if (core->critical_depth++ == 0 && !wk_is_world(core)) {
        if (!chip->critical_owner) chip->critical_owner = core;
        core->wants_critical = true;
        while (chip->critical_owner != core) {
            wk_core_release_late(core);
            wk_core_release_held(core);
            wait_for_kick(core);
        }
        core->wants_critical = false;
    }
    wk_port_trace(WK_TRACE_CRITICAL_ENTER, nullptr, nullptr, 0);
    wk_port_unlock(key);
    return key;
}

void wk_port_critical_exit(wk_key key) {
    wk_core *const core = wk_this_cpu.core;
    (void)wk_port_lock();
    WK_REQUIRE(core->critical_depth, "a critical section was left without being entered");
    wk_port_trace(WK_TRACE_CRITICAL_EXIT, nullptr, nullptr, 0);
    if (--core->critical_depth == 0 && !wk_is_world(core)) pass_critical_section_on(core->chip);
    wk_this_cpu.attention = true;
    wk_port_unlock(key);
}
