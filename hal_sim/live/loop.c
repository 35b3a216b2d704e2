// The controller's thread: a libuv loop that sleeps until the world or an alarm is due, or a signal
// comes from outside.
#include <unistd.h>

#include "hal_sim/live/live.h"

// A world that cannot keep up with the clock must not shut out signals, the host or the run's end.
constexpr int MAX_TURNS_AT_ONCE = 1024;

static void arm(wk_live_loop *controller, wk_time due) {
    controller->armed_for = due;
    wk_host_timer_set(controller->timer, due);
}

// Putting the timer back would cost a system call; letting it fire early costs nothing here.
void wk_live_reschedule(wk_chip *chip) {
    wk_live_loop *const controller = &wk_live_of(chip)->controller;
    const wk_time due = wk_live_clock_alarm(chip);
    if (due < controller->armed_for) arm(controller, due);
}

// The world sees the time at which it was due, so that a late turn puts nothing out of order.
void wk_live_world_turn(wk_chip *chip, wk_time instant) {
    wk_live_loop *const controller = &wk_live_of(chip)->controller;
    if (instant > controller->instant) controller->instant = instant;
    wk_this_cpu.clock = &controller->instant;
    wk_world_turn(chip, controller->instant);
    wk_this_cpu.clock = nullptr;
}

// Gives false if there was nothing to do.
static bool take_turn(wk_chip *chip) {
    const wk_time now = wk_live_clock(chip);
    const wk_time due = wk_world_next_due(chip);
    bool acted = due <= now;
    if (acted) wk_live_world_turn(chip, due ? due : now);
    for (uint8_t i = 0; i < chip->config.core_count; i++) {
        if (chip->cores[i].work_end > now) continue;
        wk_live_kick(&chip->cores[i]);
        acted = true;
    }
    return acted;
}

static void tell_host_the_time(wk_chip *chip, wk_time now) {
    wk_live *const live = wk_live_of(chip);
    if (now >= chip->config.duration) {
        wk_chip_stop(chip);
    } else if (now >= live->horizon) {
        live->host_waits = false;
        live->horizon = WK_NEVER;
        sem_post(&live->host);
    }
}

static void catch_up(wk_chip *chip) {
    for (int turns = 1; !wk_is_stopping(chip) && wk_live_clock_reach_next(chip); turns++) {
        const wk_time now = wk_live_clock(chip);
        if (!take_turn(chip) || (turns == MAX_TURNS_AT_ONCE && !chip->config.patient)) {
            tell_host_the_time(chip, now);
            return;
        }
        if (turns == MAX_TURNS_AT_ONCE) return;
        if (wk_live_clock_next(chip) <= now) wk_let_interrupts_in(false);
    }
}

static void on_tick(uv_poll_t *tick, int, int) {
    wk_chip *const chip = tick->loop->data;
    wk_live_loop *const controller = &wk_live_of(chip)->controller;
    const wk_key key = wk_port_lock();
    controller->armed_for = 0; // so that nobody sets the timer meanwhile
    catch_up(chip);
    arm(controller, wk_live_clock_alarm(chip));
    wk_port_unlock(key);
}

static void on_stop(uv_async_t *stop) {
    uv_stop(stop->loop);
}

void wk_live_loop_open(wk_chip *chip) {
    wk_live_loop *const controller = &wk_live_of(chip)->controller;
    uv_loop_t *const loop = &controller->loop;
    controller->timer = wk_host_timer_open();
    WK_REQUIRE(uv_loop_init(loop) == 0 && uv_async_init(loop, &controller->stop, on_stop) == 0 &&
                   uv_poll_init(loop, &controller->tick, controller->timer) == 0 &&
                   uv_poll_start(&controller->tick, UV_READABLE, on_tick) == 0,
               "the host has no files left for a live run");
    loop->data = chip;
    arm(controller, 0);
    wk_live_watch_signals(controller);
}

void wk_live_loop_main(void *argument) {
    wk_chip *const chip = argument;
    wk_host_name_thread("controller");
    wk_host_prefer_short_turns();
    (void)wk_cpu_attach(&chip->cores[WK_WORLD]);
    uv_run(&wk_live_of(chip)->controller.loop, UV_RUN_DEFAULT);

    const wk_key key = wk_port_lock();
    wk_live_clock_stop(chip);
    for (uint8_t i = 0; i < chip->config.core_count; i++) wk_live_kick(&chip->cores[i]);
    wk_port_unlock(key);
}

static void close_handle(uv_handle_t *handle, void *) {
    uv_close(handle, nullptr);
}

void wk_live_loop_close(wk_chip *chip) {
    wk_live_loop *const controller = &wk_live_of(chip)->controller;
    uv_walk(&controller->loop, close_handle, nullptr);
    uv_run(&controller->loop, UV_RUN_DEFAULT);
    uv_loop_close(&controller->loop);
    close(controller->timer);
}
