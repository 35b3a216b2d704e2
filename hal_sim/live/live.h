// The live back end's insides. Each core is a thread, which a signal interrupts; a libuv loop on
// one more thread is the interrupt controller and the world.
//
// The port's lock is two things: a thread's own `locked` flag, which masks its interrupts, and one
// mutex for the chip. Members that are not atomic, and functions, need it unless they say
// otherwise.
#ifndef WK_LIVE_H
#define WK_LIVE_H

#include <semaphore.h>
#include <setjmp.h>
#include <uv.h>

#include "hal_sim/live/linux.h"
#include "hal_sim/machine.h"

typedef struct {
    wk_core *core;
    uv_thread_t thread;
    pid_t thread_id;
    uv_sem_t wake_up;
    bool asleep;        // on `wake_up`, and nobody has undertaken to post it yet
    bool working;       // waiting for a patient clock to reach the end of its work
    atomic_bool kicked; // it has been told to look at its lines, and has not yet
    // The rest is for its own thread and that thread's signal handler.
    atomic_bool put_off;  // a kick came at a bad moment
    atomic_uint services; // how often it has been to serve its lines
    unsigned retries;     // of the present kick
    timer_t retry;
    sigjmp_buf power_off;
} wk_live_core;

// USR1, USR2, and then one for each tier.
constexpr int WK_LIVE_INPUTS = 2 + WK_TIER_COUNT;

typedef struct {
    uv_thread_t thread;
    uv_loop_t loop;
    uv_signal_t inputs[WK_LIVE_INPUTS];
    uv_async_t stop;
    uv_poll_t tick;
    int timer;
    wk_time armed_for; // on the host's clock
    wk_time instant;   // the world's clock, during its turn
} wk_live_loop;

typedef struct {
    uv_mutex_t mutex;
    uint8_t to_signal, to_wake; // sets of cores, for when the mutex is released
    pid_t process;
    wk_code_range program, firmware;

    // The clock is the host's since `epoch`, but never past `limit`.
    _Atomic wk_time epoch, limit;
    bool host_waits;
    wk_time horizon;  // for this time; WK_NEVER while it does not
    sem_t host;       // signal handlers post it, which POSIX allows and libuv does not promise
    bool has_threads; // the host's own

    wk_live_loop controller;
    wk_live_core cores[WK_MAX_CORES];
} wk_live;

static inline wk_live *wk_live_of(const wk_chip *chip) {
    return chip->backend_state;
}

static inline wk_live_core *wk_live_core_of(const wk_core *core) {
    return &wk_live_of(core->chip)->cores[core->index];
}

// lock.c. A release serves nothing and leaves interrupts masked; the caller has seen to its lines.
void wk_live_release(wk_core *core);
void wk_live_unlock(wk_core *core);
void wk_live_kick(wk_core *core);
void wk_live_wait(wk_core *core);

// preemption.c. The first two need no lock.
void wk_live_core_main(void *live_core);
void wk_live_block_kicks(bool blocked);
[[noreturn]] void wk_live_abandon(wk_core *core);

// work.c
void wk_live_work(wk_core *core, wk_time duration);
void wk_live_serve(wk_core *core); // wk_core_serve, with the work that it interrupts set aside

// loop.c. The first three need no lock.
void wk_live_loop_open(wk_chip *chip);
void wk_live_loop_main(void *argument); // the chip
void wk_live_loop_close(wk_chip *chip);
void wk_live_reschedule(wk_chip *chip);
void wk_live_world_turn(wk_chip *chip, wk_time instant);

// inputs.c. Needs no lock.
void wk_live_watch_signals(wk_live_loop *controller);

// clock.c
void wk_live_clock_start(wk_chip *chip);
void wk_live_clock_stop(wk_chip *chip);
wk_time wk_live_clock_next(const wk_chip *chip);  // when the controller next has something to do
wk_time wk_live_clock_alarm(const wk_chip *chip); // the same, on the host's clock
bool wk_live_clock_reach_next(wk_chip *chip); // whether that time has come; a patient clock jumps

#endif
