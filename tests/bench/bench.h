// The workloads of waken-bench. Each goes through the public API on the simulated chip, and times
// only its operations.
#ifndef WK_BENCH_H
#define WK_BENCH_H

#include <glib.h>

#include "hal_sim/chip.h"

typedef struct {
    uint32_t size;       // the workload's N
    uint64_t wanted;     // how many operations to do
    const char *variant; // what follows a slash in the workload's name, or ""
    uint64_t ops, nanoseconds, checksum;
    uint64_t began_ns;
    GPtrArray *storage; // freed once the chip has gone
} wk_trial;

// Most are called in thread mode on a new virtual chip, with that core's idle thread executor.
typedef void wk_workload(wk_executor *executor, wk_trial *trial);

wk_workload wk_bench_yield, wk_bench_signal, wk_bench_channel, wk_bench_spawn, wk_bench_timer,
    wk_bench_supervisor, wk_bench_pool;

// The checksum of these is how many operations came out as they should, which is all of them.
wk_workload wk_bench_waiters, wk_bench_select, wk_bench_timeout, wk_bench_cancel, wk_bench_sleep,
    wk_bench_order;

// The rest make their own chip. The checksum of each is the sum of the numbers received.
typedef void wk_chip_workload(wk_trial *trial);

wk_chip_workload wk_bench_tiers, wk_bench_cores;

// These ignore N. In the first, two tasks pass a number back and forth between thread mode and a
// tier of one live core. In the second, a task sends to a tier of another, busy core, and spins
// until the number has arrived. The third is the yardstick for that: two bare threads, with a
// signal handler as the receiver.
wk_chip_workload wk_bench_live_tier, wk_bench_live_pend, wk_bench_pthread_kill;

// Returns when the workload has, or when it calls wk_trial_end.
void wk_trial_on_chip(wk_trial *trial, wk_workload *workload);

void wk_trial_begin(wk_trial *trial);
void wk_trial_end(wk_trial *trial);

// Zeroed room for N things.
void *wk_trial_room(wk_trial *trial, size_t size_of_each);

// The place of the trial's variant in a list that ends in null.
size_t wk_trial_variant(const char *variant, const char *const *names);

static inline void wk_trial_count(wk_trial *trial) {
    if (WK_RARELY(++trial->ops == trial->wanted)) wk_trial_end(trial);
}

static inline void wk_trial_count_if(wk_trial *trial, bool is_right) {
    trial->checksum += is_right;
    wk_trial_count(trial);
}

// For N tasks that should take turns: `turn` starts as the task's place among them.
static inline void wk_trial_count_turn(wk_trial *trial, uint64_t *turn) {
    wk_trial_count_if(trial, *turn == trial->ops);
    *turn += trial->size;
}

// For tasks that pass a number on, each adding 1.
static inline void wk_trial_count_message(wk_trial *trial, uint32_t *number) {
    trial->checksum += (*number)++;
    wk_trial_count(trial);
}

#endif
