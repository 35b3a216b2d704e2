// The live back end as the host sees it: starting its threads, waiting, and ending them.
#include <stdlib.h>
#include <unistd.h>

#include "hal_sim/live/live.h"

static void create(wk_chip *chip) {
    wk_live *const live = chip->backend_state = calloc(1, sizeof *live);
    WK_REQUIRE(live && sem_init(&live->host, 0, 0) == 0, "out of memory");
    wk_host_init_spinning_mutex(&live->mutex);
    live->process = getpid();
    live->program = wk_host_code_around(&wk_live_backend);
    live->firmware = wk_host_code_around(chip->config.firmware);
    live->horizon = WK_NEVER;
    for (uint8_t i = 0; i < chip->config.core_count; i++) {
        wk_live_core *const core = &live->cores[i];
        core->core = &chip->cores[i];
        core->kicked = true; // it will look at its lines as it boots
        WK_REQUIRE(uv_sem_init(&core->wake_up, 0) == 0, "out of memory");
    }
    wk_live_loop_open(chip);
}

static void start_thread(uv_thread_t *thread, uv_thread_cb entry, void *argument) {
    WK_REQUIRE(uv_thread_create(thread, entry, argument) == 0,
               "the host has no threads left for a live run");
}

// The threads wait for the lock, so the world has its first turn before any core moves.
static void boot(wk_chip *chip) {
    wk_live *const live = wk_live_of(chip);
    wk_live_world_turn(chip, 0);
    start_thread(&live->controller.thread, wk_live_loop_main, chip);
    for (uint8_t i = 0; i < chip->config.core_count; i++) {
        start_thread(&live->cores[i].thread, wk_live_core_main, &live->cores[i]);
    }
    live->has_threads = true;
    if (!wk_is_stopping(chip)) wk_live_clock_start(chip);
}

static void join_threads(wk_chip *chip) {
    wk_live *const live = wk_live_of(chip);
    if (!live->has_threads) return;
    uv_thread_join(&live->controller.thread);
    for (uint8_t i = 0; i < chip->config.core_count; i++) uv_thread_join(&live->cores[i].thread);
    live->has_threads = false;
}

static void wait_for_horizon(wk_chip *chip, wk_time until) {
    wk_live *const live = wk_live_of(chip);
    const wk_cpu before = wk_cpu_attach(&chip->cores[WK_WORLD]);
    const wk_key key = wk_port_lock();
    if (!live->has_threads) boot(chip);
    live->host_waits = true;
    live->horizon = until;
    wk_live_reschedule(chip);
    while (live->host_waits && !chip->paused && !wk_is_stopping(chip)) {
        wk_port_unlock(key);
        sem_wait(&live->host);
        (void)wk_port_lock();
    }
    live->host_waits = false;
    live->horizon = WK_NEVER;
    wk_port_unlock(key);
    wk_this_cpu = before;
}

static bool advance(wk_chip *chip, wk_time until) {
    if (!wk_is_stopping(chip)) wait_for_horizon(chip, until);
    if (!wk_is_stopping(chip)) return true;
    join_threads(chip);
    return false;
}

static void notify_host(wk_chip *chip) {
    wk_live *const live = wk_live_of(chip);
    if (wk_is_stopping(chip)) uv_async_send(&live->controller.stop);
    sem_post(&live->host);
}

static void destroy(wk_chip *chip) {
    wk_live *const live = wk_live_of(chip);
    wk_chip_stop(chip);
    join_threads(chip);
    wk_live_loop_close(chip);
    for (uint8_t i = 0; i < chip->config.core_count; i++) uv_sem_destroy(&live->cores[i].wake_up);
    sem_destroy(&live->host);
    uv_mutex_destroy(&live->mutex);
    free(live);
}

static bool never_skip(wk_core *) {
    return false;
}

const wk_backend wk_live_backend = {
    .create = create,
    .destroy = destroy,
    .advance = advance,
    .notify_host = notify_host,
    .work = wk_live_work,
    .wait = wk_live_wait,
    .skip_to_alarm = never_skip,
    .kick = wk_live_kick,
    .reschedule = wk_live_reschedule,
    .unlock = wk_live_unlock,
    .abandon = wk_live_abandon,
};
