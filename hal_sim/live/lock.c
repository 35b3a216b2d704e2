// The port's lock, and kicks: how one thread has another look at what is pending.
#include "hal_sim/live/live.h"

void wk_live_lock(void) {
    // The mask comes first: a handler that found its own thread holding the mutex would hang.
    wk_this_cpu.locked = true;
    atomic_signal_fence(memory_order_seq_cst);
    uv_mutex_lock(&wk_live_of(wk_this_cpu.core->chip)->mutex);
}

// It is only noted here. Sent under the mutex, it would wake a thread just to block it.
void wk_live_kick(wk_core *core) {
    if (wk_is_world(core)) {
        wk_live_reschedule(core->chip);
        return;
    }
    wk_live *const live = wk_live_of(core->chip);
    wk_live_core *const target = wk_live_core_of(core);
    if (atomic_load_explicit(&target->kicked, memory_order_relaxed)) return;
    atomic_store_explicit(&target->kicked, true, memory_order_relaxed);
    *(target->asleep ? &live->to_wake : &live->to_signal) |= (uint8_t)(1U << core->index);
    target->asleep = false;
}

static void send_kicks(wk_live *live, unsigned to_signal, unsigned to_wake) {
    for (unsigned i = 0; i < WK_MAX_CORES; i++) {
        if (to_signal >> i & 1) wk_host_kick(live->process, live->cores[i].thread_id);
        if (to_wake >> i & 1) uv_sem_post(&live->cores[i].wake_up);
    }
}

static inline void release_mutex(wk_live *live) {
    const unsigned to_signal = live->to_signal;
    const unsigned to_wake = live->to_wake;
    live->to_signal = live->to_wake = 0;
    uv_mutex_unlock(&live->mutex);
    if (WK_RARELY(to_signal | to_wake)) send_kicks(live, to_signal, to_wake);
}

static inline void acknowledge_kick(wk_live_core *self) {
    atomic_store_explicit(&self->kicked, false, memory_order_relaxed);
    atomic_store_explicit(&self->put_off, false, memory_order_relaxed);
    self->retries = 0;
}

void wk_live_release(wk_core *core) {
    acknowledge_kick(wk_live_core_of(core));
    release_mutex(wk_live_of(core->chip));
}

// Gives false if a kick came while the core was masked.
static inline bool unmask(const wk_live_core *self) {
    atomic_signal_fence(memory_order_seq_cst);
    wk_this_cpu.locked = false;
    atomic_signal_fence(memory_order_seq_cst);
    return !atomic_load_explicit(&self->put_off, memory_order_relaxed);
}

void wk_live_unlock(wk_core *core) {
    wk_chip *const chip = core->chip;
    wk_live *const live = wk_live_of(chip);
    if (WK_RARELY(wk_is_world(core))) {
        release_mutex(live);
        wk_this_cpu.locked = false;
        return;
    }
    wk_live_core *const self = wk_live_core_of(core);
    for (;;) {
        if (core->pending || core->debt || wk_is_stopping(chip)) wk_live_serve(core);
        acknowledge_kick(self);
        release_mutex(live);
        if (unmask(self)) return;
        wk_live_lock();
    }
}

void wk_live_wait(wk_core *core) {
    wk_live_core *const self = wk_live_core_of(core);
    self->asleep = true;
    if (core->chip->config.patient) wk_live_reschedule(core->chip);
    wk_live_release(core);
    uv_sem_wait(&self->wake_up);
    wk_live_lock();
}
