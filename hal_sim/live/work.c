// Keeping a core busy, with its interrupts on.
#include "hal_sim/live/live.h"

// About a microsecond: work is measured in slices of this many turns of a loop.
constexpr int SLICE_TURNS = 2000;

static wk_time cpu_time(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return wk_seconds((uint64_t)used.tv_sec) + (wk_time)used.tv_nsec;
}

static void spin_for_a_slice(wk_live_core *self) {
    for (int turn = 0; turn < SLICE_TURNS; turn++) {
        if (atomic_load_explicit(&self->put_off, memory_order_relaxed)) {
            wk_port_unlock(wk_port_lock());
        }
    }
}

// A slice in which a tier may have run is not counted, so the caller pays only for its own time.
static void spin(wk_live_core *self, wk_time duration) {
    for (wk_time spent = 0; spent < duration;) {
        const unsigned services = atomic_load(&self->services);
        const wk_time spent_before = spent;
        const wk_time start = cpu_time();
        while (spent < duration) {
            spin_for_a_slice(self);
            const wk_time now = cpu_time();
            if (atomic_load(&self->services) != services) break;
            spent = spent_before + now - start;
        }
    }
}

// The signal stays blocked outside sigsuspend, so that none can come just before it.
static void await_kick(wk_core *core) {
    sigset_t open;
    wk_live_block_kicks(true);
    pthread_sigmask(SIG_BLOCK, nullptr, &open);
    sigdelset(&open, WK_KICK);
    wk_live_release(core);
    wk_this_cpu.locked = false;
    sigsuspend(&open);
    wk_live_lock();
    wk_live_block_kicks(false);
}

static void work_patiently(wk_core *core, wk_time duration) {
    wk_live_core *const self = wk_live_core_of(core);
    wk_core_release_held(core);
    wk_core_take_interrupts(core);
    core->work_end = wk_time_add(core->chip->now, duration);
    self->working = true;
    while (core->chip->now < core->work_end) {
        wk_live_serve(core);
        await_kick(core);
    }
    self->working = false;
    core->work_end = WK_NEVER;
}

void wk_live_work(wk_core *core, wk_time duration) {
    if (core->chip->config.patient) {
        work_patiently(core, duration);
        return;
    }
    wk_live_unlock(core);
    spin(wk_live_core_of(core), duration);
    wk_live_lock();
}

static void serve_amid_patient_work(wk_live_core *self) {
    wk_core *const core = self->core;
    wk_chip *const chip = core->chip;
    const wk_time left = core->work_end == WK_NEVER ? WK_NEVER : core->work_end - chip->now;
    self->working = false;
    core->work_end = WK_NEVER;
    wk_core_serve(core);
    self->working = true;
    core->work_end = wk_time_add(chip->now, left);
    atomic_store_explicit(&self->kicked, false, memory_order_relaxed);
    wk_live_reschedule(chip);
}

void wk_live_serve(wk_core *core) {
    wk_live_core *const self = wk_live_core_of(core);
    const unsigned services = atomic_load_explicit(&self->services, memory_order_relaxed);
    atomic_store_explicit(&self->services, services + 1, memory_order_relaxed);
    if (WK_RARELY(self->working)) {
        serve_amid_patient_work(self);
    } else {
        wk_core_serve(core);
    }
}
