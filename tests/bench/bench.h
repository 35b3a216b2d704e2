// The workloads of waken-bench. Each goes through the public API on the simulated chip, and times
// only its operations.
#ifndef WK_BENCH_H
#define WK_BENCH_H

#include "hal_sim/chip.h"

typedef struct {
    uint64_t ops, nanoseconds, checksum;
} wk_bench_result;

// `size` is the workload's N, and `ops` how many operations to do.
typedef wk_bench_result wk_workload(uint32_t size, uint64_t ops);

wk_workload wk_bench_yield, wk_bench_signal, wk_bench_channel, wk_bench_spawn, wk_bench_timer,
    wk_bench_supervisor;

// These ignore `size`, and their checksum is the sum of the numbers received. In the first, two
// tasks pass a number back and forth between thread mode and a tier of one live core. In the
// second, a task sends to a tier of another, busy core, and spins until the number has arrived. The
// third is the yardstick for that: two bare threads, with a signal handler as the receiver.
wk_workload wk_bench_live_tier, wk_bench_live_pend, wk_bench_pthread_kill;

uint64_t wk_bench_clock_ns(void);

// Calls `body` in thread mode on a new virtual chip, with that core's thread executor, which is
// idle until `body` polls it or runs it. Returns when `body` has, or when a task calls
// wk_chip_halt.
void wk_bench_on_chip(void (*body)(wk_executor *executor, void *argument), void *argument);

#endif
