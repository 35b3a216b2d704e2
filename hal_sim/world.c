// All that happens outside the cores: the world's own tasks, devices' countdowns, and alarms.
#include "hal_sim/machine.h"

void wk_countdown_set(wk_countdown *countdown, wk_time due) {
    wk_chip *const chip = wk_this_cpu.core->chip;
    const wk_key key = wk_port_lock();
    if (countdown->armed) wk_timer_tree_remove(&chip->countdowns, &countdown->timer);
    countdown->armed = due != WK_NEVER;
    countdown->timer.due = due;
    if (countdown->armed) wk_timer_tree_insert(&chip->countdowns, &countdown->timer);
    chip->backend->reschedule(chip);
    wk_port_unlock(key);
}

wk_time wk_world_own_due(const wk_chip *chip) {
    const wk_core *world = &chip->cores[WK_WORLD];
    if (world->thread->executor.awake) return 0;
    return wk_time_min(world->alarm_due, wk_timer_due(chip->countdowns.first));
}

wk_time wk_world_next_due(const wk_chip *chip) {
    wk_time due = wk_world_own_due(chip);
    for (uint8_t i = 0; i < chip->config.core_count; i++) {
        if (chip->cores[i].alarm_due < due) due = chip->cores[i].alarm_due;
    }
    return due;
}

static void run_world(wk_chip *chip, wk_time now) {
    wk_core *const world = &chip->cores[WK_WORLD];
    if (world->alarm_due <= now) wk_alarm_handler();
    wk_executor_poll(&world->thread->executor);
    for (wk_timer *timer; (timer = chip->countdowns.first) && timer->due <= now;) {
        wk_timer_tree_remove(&chip->countdowns, timer);
        wk_countdown *const countdown = WK_CONTAINER_OF(timer, wk_countdown, timer);
        countdown->armed = false;
        countdown->expire(countdown);
    }
}

static void run_fallible_world(wk_chip *chip, wk_time now) {
    sigjmp_buf way_out;
    chip->world_exit = &way_out;
    if (sigsetjmp(way_out, false) == 0) run_world(chip, now);
    chip->world_exit = nullptr;
}

static void visit_world(wk_chip *chip, wk_time now) {
    wk_core *const caller = wk_this_cpu.core;
    wk_cpu_become(&chip->cores[WK_WORLD]);
    (chip->config.on_panic ? run_fallible_world : run_world)(chip, now);
    wk_cpu_become(caller);
}

void wk_world_turn(wk_chip *chip, wk_time now) {
    while (WK_RARELY(wk_world_own_due(chip) <= now) && !wk_is_stopping(chip))
        visit_world(chip, now);
    for (uint8_t i = 0; i < chip->config.core_count; i++) {
        if (chip->cores[i].alarm_due <= now) wk_core_ring_alarm(&chip->cores[i]);
    }
}
