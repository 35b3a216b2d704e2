// Virtual time. One host thread plays every core in turn, and the clock jumps to the next instant
// at which anything happens. A core runs, in no time at all, until it works or waits; it then runs
// the scheduler itself, so a chip with one core never changes stacks.
#include <stdlib.h>
#include <string.h>

#include "hal_sim/virtual/timeline.h"

static void return_to_host(wk_core *core) {
    wk_timeline *const time = core->chip->backend_state;
    time->current = core;
    wk_fiber_switch(&time->fibers[core->index], &time->host);
}

// The lowest-numbered of the cores that are due first.
static uint8_t next_core(const wk_chip *chip, const wk_timeline *time) {
    uint8_t next = 0;
    for (uint8_t i = 1; i < chip->config.core_count; i++) {
        if (time->resume_at[i] < time->resume_at[next]) next = i;
    }
    return next;
}

static bool host_wants_control(const wk_chip *chip) {
    return wk_is_stopping(chip) || atomic_load_explicit(&chip->paused, memory_order_relaxed);
}

// Gives false if the host must have control before the clock can be at `next`.
static bool move_clock(wk_chip *chip, wk_timeline *time, wk_time next) {
    if (wk_is_stopping(chip)) return false;
    if (next <= chip->now) return true;
    if (host_wants_control(chip)) return false;
    if (next <= time->horizon && next != WK_NEVER) {
        chip->now = next;
        return true;
    }
    if (time->horizon > chip->now && time->horizon != WK_NEVER) chip->now = time->horizon;
    if (time->horizon == chip->config.duration) wk_chip_stop(chip);
    return false;
}

void wk_timeline_wake_spinners(wk_chip *chip) {
    wk_timeline *const time = chip->backend_state;
    for (uint8_t i = 0; time->spinners >> i; i++) {
        if (time->spinners >> i & 1) time->resume_at[i] = chip->now;
    }
}

// Moves the clock to the next instant at which a core has something to do, and returns that core.
// At each instant the world goes first, and then the cores in order.
static uint8_t find_next(wk_core *caller, wk_timeline *time) {
    wk_chip *const chip = caller->chip;
    for (;;) {
        const wk_time world_due = wk_world_next_due(chip);
        const wk_time core_due = time->resume_at[next_core(chip, time)];
        if (!move_clock(chip, time, wk_time_min(world_due, core_due))) {
            return_to_host(caller);
            continue;
        }
        if (world_due <= core_due) {
            wk_world_turn(chip, chip->now);
            if (WK_RARELY(time->spinners)) wk_timeline_wake_spinners(chip);
            // An alarm pended from its own core's stack asks for no kick.
            if (wk_core_has_interrupt(caller)) time->resume_at[caller->index] = chip->now;
        }
        const uint8_t next = next_core(chip, time);
        if (time->resume_at[next] > chip->now || wk_is_stopping(chip)) continue;
        return chip->config.chooser && chip->config.core_count > 1 ? wk_choose_core(chip) : next;
    }
}

static wk_time next_disturbance(const wk_core *core, const wk_timeline *time) {
    const wk_chip *chip = core->chip;
    if (WK_RARELY(time->spinners)) return 0;
    wk_time next = wk_time_min(wk_world_own_due(chip), time->horizon);
    for (uint8_t i = 0; i < chip->config.core_count; i++) {
        if (i == core->index) continue;
        next = wk_time_min(next, wk_time_min(time->resume_at[i], chip->cores[i].alarm_due));
    }
    return next;
}

void wk_timeline_switch(wk_core *core, uint8_t next) {
    wk_timeline *const time = core->chip->backend_state;
    if (next != core->index) {
        wk_cpu_become(&core->chip->cores[next]);
        wk_fiber_switch(&time->fibers[core->index], &time->fibers[next]);
    }
    time->undisturbed = next_disturbance(core, time);
}

// Whatever a core has done may be what a spinning one waits for, unless it has only spun too.
[[gnu::noinline]] void wk_timeline_wait(wk_core *core, wk_time until) {
    wk_timeline *const time = core->chip->backend_state;
    if (WK_RARELY(time->spinners) && !(time->spinners >> core->index & 1)) {
        wk_timeline_wake_spinners(core->chip);
    }
    time->resume_at[core->index] = until;
    wk_timeline_switch(core, find_next(core, time));
}

// Most often nothing else is due first, and there is only the clock to move.
static inline bool skip_to(wk_chip *chip, wk_time next) {
    const wk_timeline *time = chip->backend_state;
    if (WK_RARELY(next >= time->undisturbed || host_wants_control(chip))) return false;
    if (next > chip->now) chip->now = next;
    return true;
}

// As wk_timeline_wait.
static inline void suspend(wk_core *core, wk_time until) {
    const wk_time next = wk_time_min(until, core->alarm_due);
    if (!skip_to(core->chip, next)) {
        wk_timeline_wait(core, until);
    } else if (next == core->alarm_due) {
        wk_core_ring_alarm(core);
    }
}

// A chooser may want the alarm late.
static bool skip_to_alarm(wk_core *core) {
    if (WK_RARELY(core->chip->config.chooser) || !skip_to(core->chip, core->alarm_due))
        return false;
    core->alarm_due = WK_NEVER;
    return true;
}

static void reschedule(wk_chip *chip) {
    ((wk_timeline *)chip->backend_state)->undisturbed = 0;
}

static void kick(wk_core *core) {
    wk_timeline *const time = core->chip->backend_state;
    if (!wk_is_world(core)) time->resume_at[core->index] = core->chip->now;
    time->undisturbed = 0;
}

static void wait_for_kick(wk_core *core) {
    suspend(core, WK_NEVER);
}

static void work(wk_core *core, wk_time remaining) {
    const wk_chip *chip = core->chip;
    wk_core_release_held(core);
    do {
        wk_core_take_interrupts(core);
        if (!remaining) return;
        if (wk_core_release_late(core)) continue;
        const wk_time end = core->work_end = wk_time_add(chip->now, remaining);
        suspend(core, end);
        core->work_end = WK_NEVER;
        if (end != WK_NEVER) remaining = end - chip->now;
    } while (remaining);
    wk_this_cpu.attention |= core->has_held;
}

void wk_spin_wait(wk_time limit, bool has_written) {
    wk_core *const core = wk_this_cpu.core;
    wk_timeline *const time = core->chip->backend_state;
    const uint8_t mine = (uint8_t)(1U << core->index);
    wk_this_cpu.locked = true;
    if (has_written) wk_timeline_wake_spinners(core->chip);
    wk_core_release_late(core);
    wk_core_release_held(core);
    if (!wk_core_has_interrupt(core)) {
        time->spinners |= mine;
        wk_timeline_wait(core, wk_time_add(core->chip->now, limit));
        time->spinners &= (uint8_t)~mine;
    }
    wk_core_take_interrupts(core);
    wk_this_cpu.locked = false;
}

static void unlock(wk_core *core) {
    wk_core_serve(core);
    wk_this_cpu.locked = false;
}

static void boot(void *argument) {
    wk_core *const core = argument;
    // The host enters core 0 unasked; the others have been chosen.
    reschedule(core->chip);
    if (core->index == 0) wk_timeline_wait(core, core->chip->now);
    wk_port_unlock(false);
    wk_executor_run(&core->thread->executor);
}

static void create(wk_chip *chip) {
    wk_timeline *const time = chip->backend_state = calloc(1, sizeof *time);
    WK_REQUIRE(time, "out of memory");
    for (uint8_t i = 0; i < chip->config.core_count; i++) {
        wk_fiber_create(&time->fibers[i], boot, &chip->cores[i]);
    }
    time->current = &chip->cores[0];
}

void wk_virtual_restart(wk_chip *chip) {
    wk_timeline *const time = chip->backend_state;
    memset(time, 0, offsetof(wk_timeline, fibers));
    for (uint8_t i = 0; i < chip->config.core_count; i++) wk_fiber_restart(&time->fibers[i]);
    time->current = &chip->cores[0];
}

static void destroy(wk_chip *chip) {
    wk_timeline *const time = chip->backend_state;
    for (uint8_t i = 0; i < chip->config.core_count; i++) wk_fiber_destroy(&time->fibers[i]);
    free(time);
}

static bool advance(wk_chip *chip, wk_time until) {
    wk_timeline *const time = chip->backend_state;
    if (wk_is_stopping(chip)) return false;
    time->horizon = wk_time_min(until, chip->config.duration);
    const wk_cpu before = wk_cpu_attach(time->current);
    wk_this_cpu.locked = true;
    wk_fiber_switch(&time->host, &time->fibers[time->current->index]);
    wk_this_cpu = before;
    return !wk_is_stopping(chip);
}

// The scheduler reads the flags for itself, but a core whose tasks only yield never calls it.
static void notify_host(wk_chip *chip) {
    if (wk_this_cpu.core && wk_this_cpu.core->chip == chip) wk_this_cpu.attention = true;
}

const wk_backend wk_virtual_backend = {
    .create = create,
    .destroy = destroy,
    .advance = advance,
    .notify_host = notify_host,
    .work = work,
    .wait = wait_for_kick,
    .skip_to_alarm = skip_to_alarm,
    .kick = kick,
    .reschedule = reschedule,
    .unlock = unlock,
    .abandon = return_to_host,
};
