// A simulated chip: up to eight cores, each with an interrupt controller, an alarm and a doorbell,
// and around them the *world*, which is where devices and outside events run.
//
// Describe the chip, then advance it. Code that calls the core must run on the chip: in a task, in
// a handler, or through wk_chip_as_world.
#ifndef WK_CHIP_H
#define WK_CHIP_H

#include "core/waken.h"
#include "hal_sim/choice.h"

typedef struct wk_chip wk_chip;

// The world counts as one more core, on which nothing takes time.
enum { WK_WORLD = WK_MAX_CORES };

// The chip's own trace events, after the core's. Beside each: subject, object and value.
enum {
    WK_TRACE_PEND_LOST = WK_TRACE_FIRST_OF_PORT, // line: from another core, with no doorbell

    WK_TRACE_PIN,         // pin, -, its level
    WK_TRACE_PIN_SEEN,    // the same: a wait on it has ended
    WK_TRACE_TRANSFER,    // dma, -, bytes
    WK_TRACE_TRANSFERRED, // the same: its task has seen it end
    WK_TRACE_TRANSMIT,    // uart, -, the byte that has left
    WK_TRACE_FEED,        // watchdog
    WK_TRACE_BITE,        // watchdog: it has expired
    WK_TRACE_KIND_COUNT,
};

typedef struct {
    bool live;
    // Live only. The clock stands still until every core is asleep or in wk_work, and then jumps as
    // virtual time does, so that no stall of the host changes a run. A C busy loop holds it for
    // ever.
    bool patient;
    // Live only. Any address in a shared object whose code is to be preempted like the program's.
    const void *firmware;
    // For code that may fail, or NULL. Each thread calls the first whenever it becomes one of the
    // chip's CPUs. The second is told of a broken contract, and if it returns, the program aborts.
    void (*on_attach)(void);
    void (*on_panic)(const char *complaint);
    uint8_t core_count; // 0 means 1
    bool no_doorbell;
    wk_time poll_cost, irq_cost;
    wk_time duration;          // both ends included; WK_NEVER to go on until it is stopped
    wk_tracer *const *tracers; // one for each kind, or NULL; in a live run, called from any thread
    void *contexts[WK_WORLD + 1]; // each core's, for the tracers
    // Virtual time only. Without a chooser, ties go in a fixed order.
    wk_chooser *chooser;
    // Virtual time only, for code that offers preemptions. Called before the port's lock is taken.
    void (*before_lock)(void);
} wk_chip_config;

typedef enum { WK_LINE_HANDLER, WK_LINE_EXECUTOR, WK_LINE_ALARM, WK_LINE_DOORBELL } wk_line_kind;

// An interrupt handler or an executor, on one tier of one core. The caller owns the storage.
typedef struct wk_line {
    void (*handler)(struct wk_line *line);
    wk_host_signal signal; // also raises it, in a live run
    uint32_t tag;          // the owner's
    // The chip's own.
    wk_line_kind kind;
    struct wk_core *core;
    wk_tier tier;
    uint8_t number; // the lower goes first on one tier
    bool pending;
    bool held; // it fell due just as some work ended, and waits for the next work or poll to end
    bool late; // it is held too, until it is chosen to preempt or time has to pass
    bool rung; // another core has asked the doorbell to pend it
    struct wk_line *next_pending, *next_on_core;
} wk_line;

typedef struct {
    wk_executor executor;
    wk_line line;
} wk_chip_executor;

wk_chip *wk_chip_new(const wk_chip_config *config);
void wk_chip_free(wk_chip *chip);

// Virtual time only. Rewinding puts the chip back as it was when marked, which is before its first
// advance. Lines and executors are the caller's to put back.
void wk_chip_mark(wk_chip *chip);
void wk_chip_rewind(wk_chip *chip, wk_chooser *chooser);

// Before the first advance. A core has at most one executor on WK_TIER_THREAD.
void wk_chip_add_handler(wk_chip *chip, wk_line *line, uint8_t core, wk_tier tier,
                         void (*handler)(wk_line *));
void wk_chip_add_executor(wk_chip *chip, wk_chip_executor *executor, uint8_t core, wk_tier tier);

// For the outside world's tasks. All that they do at one instant comes before any core reacts.
wk_executor *wk_chip_world(wk_chip *chip);

// Calls `action` as the world, at the present instant; before the first advance, that is at boot.
void wk_chip_as_world(wk_chip *chip, void (*action)(void *argument), void *argument);

// Returns when the clock is at `until` and all that is due by then has happened, or after a pause.
// Gives false once the chip has stopped, and then nothing runs on it any more.
bool wk_chip_advance(wk_chip *chip, wk_time until);

// Both are safe from anywhere, host signal handlers included. A pause makes wk_chip_advance return
// early, and a stop ends the run, even inside endless work.
void wk_chip_pause(wk_chip *chip);
void wk_chip_stop(wk_chip *chip);

wk_time wk_chip_now(const wk_chip *chip);

// The rest is for code that runs on the chip.

// Uses the CPU for this much of the caller's own time; WK_NEVER hangs.
static inline void wk_work(wk_time duration) {
    wk_port_busy_wait(duration);
}

// Virtual time only. Uses the CPU until anything happens that could change memory, or for `limit`
// at most. `has_written` says whether memory has changed since any core last began such a wait.
void wk_spin_wait(wk_time limit, bool has_written);

// For a core of a chip with a chooser, without the lock. Lets it run here what a real chip might:
// another core, or a more urgent interrupt that is due, or will be within `allowance` of when this
// core last worked or slept. Returns whether it did.
bool wk_offer_preemption(wk_point point, wk_time allowance);

// Lets in the interrupts that a chooser has kept waiting on this core.
void wk_end_lateness(void);

// The port's lock, for the simulator's own business: taking it offers no preemption.
static inline wk_key wk_lock_quietly(void) {
    if (wk_this_cpu.live) return wk_port_lock();
    const wk_key was_locked = wk_this_cpu.locked;
    wk_this_cpu.locked = true;
    return was_locked;
}

// Pends a line as a wire from a device would: on any core, with no doorbell.
void wk_line_raise(wk_line *line);

// Takes back a pend that has not been served.
void wk_line_clear(wk_line *line);

// Stops the chip before the calling core does anything more. The world only finishes its turn.
void wk_chip_halt(void);

// For code that cannot go on: stops the chip, and leaves the calling core, or the world's turn, for
// good. It needs a chip with `on_panic`, and may be called from the handler of a fault.
_Noreturn void wk_chip_abandon(void);

// A device's one-shot timer. `expire` is called as the world. All zeros but for that is idle.
typedef struct wk_countdown {
    void (*expire)(struct wk_countdown *countdown);
    wk_timer timer;
    bool armed;
} wk_countdown;

// WK_NEVER turns it off.
void wk_countdown_set(wk_countdown *countdown, wk_time due);

#endif
