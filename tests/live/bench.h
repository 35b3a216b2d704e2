// The live back end's workloads. Set-up is not timed, and tracing is off.
#ifndef WK_LIVE_BENCH_H
#define WK_LIVE_BENCH_H

#include <stdint.h>

// The checksum is the sum of the numbers received, which count from 0.
typedef struct {
    uint64_t ops, nanoseconds, checksum;
} wk_live_result;

// Two tasks pass a number back and forth over two signals: one in thread mode, and one on a tier of
// the same core. An operation is one message one way.
wk_live_result wk_bench_live_tier(uint64_t ops);

// A task sends a number to a task on a tier of another, busy core, and spins until it has arrived.
wk_live_result wk_bench_live_pend(uint64_t ops);

// The yardstick for that: the same between two bare threads, with a signal handler as the receiver.
wk_live_result wk_bench_pthread_kill(uint64_t ops);

#endif
