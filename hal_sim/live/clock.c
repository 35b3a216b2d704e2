// A live chip's clock: the host's, or a patient one, which stands still while any core has
// something to react to, and then jumps to the next instant at which anything happens.
#include "hal_sim/live/live.h"

wk_time wk_live_clock(const wk_chip *chip) {
    const wk_live *live = wk_live_of(chip);
    const wk_time limit = live->limit;
    return chip->config.patient ? limit : wk_time_min(wk_host_now() - live->epoch, limit);
}

wk_time wk_live_now(void) {
    return wk_live_clock(wk_this_cpu.core->chip);
}

void wk_live_clock_start(wk_chip *chip) {
    wk_live *const live = wk_live_of(chip);
    live->epoch = wk_host_now();
    if (!chip->config.patient) live->limit = chip->config.duration;
}

void wk_live_clock_stop(wk_chip *chip) {
    wk_live_of(chip)->limit = wk_live_clock(chip);
}

wk_time wk_live_clock_next(const wk_chip *chip) {
    wk_time next = wk_time_min(wk_live_of(chip)->horizon, chip->config.duration);
    for (uint8_t i = 0; i < chip->config.core_count; i++) {
        next = wk_time_min(next, chip->cores[i].work_end);
    }
    return wk_time_min(next, wk_world_next_due(chip));
}

static bool is_settled(const wk_live_core *self) {
    const wk_core *core = self->core;
    return self->asleep || (self->working && !self->kicked && core->chip->now < core->work_end);
}

static bool may_jump(const wk_chip *chip) {
    for (uint8_t i = 0; i < chip->config.core_count; i++) {
        if (!is_settled(&wk_live_of(chip)->cores[i])) return false;
    }
    return wk_live_of(chip)->host_waits && !chip->paused && wk_live_clock_next(chip) != WK_NEVER;
}

wk_time wk_live_clock_alarm(const wk_chip *chip) {
    if (chip->config.patient) return may_jump(chip) ? 0 : WK_NEVER;
    return wk_time_add(wk_live_of(chip)->epoch, wk_live_clock_next(chip));
}

bool wk_live_clock_reach_next(wk_chip *chip) {
    const wk_time next = wk_live_clock_next(chip);
    if (!chip->config.patient) return next <= wk_live_clock(chip);
    if (!may_jump(chip)) return false;
    if (next > chip->now) wk_live_of(chip)->limit = chip->now = next;
    return true;
}
