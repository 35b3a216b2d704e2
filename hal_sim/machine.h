// The chip's insides, which the interrupt controller and both back ends share. All of it is plain
// data under the port's lock, and every function here needs that lock held unless it says
// otherwise.
#ifndef WK_MACHINE_H
#define WK_MACHINE_H

#include <setjmp.h>
#include <stdatomic.h>

#include "hal_sim/chip.h"

typedef struct wk_core {
    wk_chip *chip;
    uint8_t index;
    wk_line *pending; // most urgent first
    wk_line *lines;
    uint8_t line_count;
    wk_tier running;
    bool has_held, has_late;
    bool always_attentive; // it is live, or its polls cost time
    uint32_t critical_depth;
    bool wants_critical;
    bool waiting;     // asleep, or for another core's critical section
    wk_time work_end; // while it is inside virtual work, and otherwise WK_NEVER
    wk_time debt;     // a poll_cost or irq_cost, to be worked off when the lock is next released
    wk_time alarm_due;
    wk_time dawdled_since, dawdled_until; // its last stretch of time that only a chooser asked for
    wk_timer_queue timers;
    wk_line alarm, doorbell;
    wk_chip_executor *thread;
    wk_chip_executor spare_thread; // for a core that is given none
} wk_core;

// What differs between virtual time and a live run.
typedef struct {
    // These four are called without the lock.
    void (*create)(wk_chip *chip);
    void (*destroy)(wk_chip *chip);
    bool (*advance)(wk_chip *chip, wk_time until);
    void (*notify_host)(wk_chip *chip); // of a pause or a stop; safe in a signal handler

    // Uses the calling core for a while, taking interrupts.
    void (*work)(wk_core *core, wk_time duration);
    // Suspends the calling core until it is kicked, or a little sooner.
    void (*wait)(wk_core *core);
    // For a sleeping core. If nothing can come before its alarm, moves the clock there at once.
    bool (*skip_to_alarm)(wk_core *core);
    // Has another core, or the world, look at what is pending.
    void (*kick)(wk_core *core);
    // A countdown has changed, or in a live run an alarm.
    void (*reschedule)(wk_chip *chip);
    // Releases the lock, after serving what is pending.
    void (*unlock)(wk_core *core);
    // Leaves the calling core for good.
    void (*abandon)(wk_core *core);
} wk_backend;

extern const wk_backend wk_virtual_backend, wk_live_backend;

// Needs no lock.
wk_time wk_live_clock(const wk_chip *chip);

struct wk_chip {
    wk_chip_config config;
    const wk_backend *backend;
    void *backend_state;
    wk_time now; // the virtual clock
    wk_core *critical_owner;
    wk_timer_tree countdowns;
    sigjmp_buf *world_exit; // during the world's turn, on a chip with `on_panic`
    atomic_bool paused, stopping;
    wk_chip *marked; // a copy, to rewind to
    wk_core cores[WK_WORLD + 1];
};

static inline bool wk_is_world(const wk_core *core) {
    return core->index == WK_WORLD;
}

static inline bool wk_is_stopping(const wk_chip *chip) {
    return atomic_load_explicit(&chip->stopping, memory_order_relaxed);
}

// Makes the calling thread this core's CPU. It leaves the lock as it is.
static inline void wk_cpu_become(wk_core *core) {
    wk_this_cpu.core = core;
    wk_this_cpu.thread_line = &core->thread->line;
    wk_this_cpu.timers = &core->timers;
    wk_this_cpu.context = core->chip->config.contexts[core->index];
    wk_this_cpu.attention = true;
}

// Makes the calling thread one of the chip's CPUs, without the lock. Returns what it was before.
wk_cpu wk_cpu_attach(wk_core *core);

static inline void wk_core_release_held(wk_core *core) {
    if (!WK_RARELY(core->has_held)) return;
    for (wk_line *line = core->pending; line; line = line->next_pending) line->held = line->late;
    core->has_held = core->has_late;
}

// Returns whether any line may have been late.
static inline bool wk_core_release_late(wk_core *core) {
    if (!WK_RARELY(core->has_late)) return false;
    for (wk_line *line = core->pending; line; line = line->next_pending) line->late = false;
    core->has_late = false;
    wk_core_release_held(core);
    return true;
}

// virtual/ties.c, for a chip with a chooser.
wk_line *wk_choose_line(const wk_line *first); // or one of its equals
void wk_choose_lateness(wk_line *line);        // it has just been pended

// virtual/virtual.c. It needs no lock.
void wk_virtual_restart(wk_chip *chip);

// controller.c
void wk_core_pend(wk_line *line);
void wk_core_take_pending(wk_core *core);
void wk_core_serve(wk_core *core); // works off its debt too
bool wk_core_has_interrupt(const wk_core *core);
void wk_core_ring_alarm(wk_core *core);
void wk_doorbell_handler(wk_line *doorbell);

// Once all that can run has run, the port's fast paths may skip the controller, unless:
static inline void wk_core_settle_attention(const wk_core *core) {
    wk_this_cpu.attention = core->always_attentive | core->has_held | (core->debt != 0);
}

static inline void wk_core_take_interrupts(wk_core *core) {
    if (core->pending || WK_RARELY(wk_is_stopping(core->chip))) wk_core_take_pending(core);
    wk_core_settle_attention(core);
}

static inline void wk_run_alarm(wk_line *) {
    wk_alarm_handler();
}

// `handler` is the line's own, given apart so that a call of a known one is direct.
static inline void wk_core_run_line(wk_core *core, wk_line *line, void (*handler)(wk_line *)) {
    const wk_tier preempted = core->running;
    core->running = line->tier;
    wk_port_trace(WK_TRACE_IRQ_ENTER, line, nullptr, 0);
    core->debt = core->chip->config.irq_cost;
    wk_core_settle_attention(core);

    wk_port_unlock(false);
    handler(line);
    (void)wk_port_lock();

    wk_port_trace(WK_TRACE_IRQ_EXIT, line, nullptr, 0);
    core->running = preempted;
    wk_core_release_held(core);
}

// world.c. When the next alarm or countdown is due, and all that happens outside the cores by then.
wk_time wk_world_next_due(const wk_chip *chip);
wk_time wk_world_own_due(const wk_chip *chip); // without the cores' alarms
void wk_world_turn(wk_chip *chip, wk_time now);

#endif
