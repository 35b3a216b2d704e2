// Starting a program on a Cortex-M. The simulated chip has a header of the same name, so only
// `main` differs between the two.
//
//     static void boot(void) {
//         wk_add_executor(&high, "HIGH", 0, 2);
//         WK_SPAWN(&high.executor, &sampler, sample);
//     }
//
//     int main(void) {
//         wk_start(boot);
//     }
#ifndef WK_START_H
#define WK_START_H

#include "../../waken.h"
#include "../capture/capture.h"

// Lower is more urgent: the alarm and doorbell, then P0 to P15 as 0 to 15, then thread mode. The
// tiers that a core uses get its NVIC's levels in order, so only their number is limited.
typedef int8_t wk_tier;
enum { WK_TIER_SYSTEM = -1, WK_TIER_COUNT = 16, WK_TIER_THREAD = WK_TIER_COUNT };

// An interrupt handler or an executor, on one tier of one core. Its members are the port's.
typedef struct wk_line {
    void (*handler)(struct wk_line *line);
    uint8_t core, irq;
    wk_tier tier;
#if WK_CORES > 1
    bool rung; // the other core has asked the doorbell to pend it
    struct wk_line *next_rung;
#endif
} wk_line;

typedef struct {
    wk_executor executor;
    wk_line line;
} wk_chip_executor;

// Starts the clock, calls `boot` on core 0, and only then lets any line or task run.
_Noreturn void wk_start(void (*boot)(void));

// For the board: the vector of every interrupt that the port is given, and the life of core 1.
void wk_port_interrupt(void);
_Noreturn void wk_run_core(void);

enum { WK_ANY_SPARE_IRQ = UINT8_MAX };

void wk_connect_line(wk_line *line, uint8_t irq, uint8_t core, wk_tier tier,
                     void (*handler)(wk_line *));
void wk_connect_executor(wk_chip_executor *executor, uint8_t core, wk_tier tier);

// These three are for `boot`, and the names for the trace. A core has at most one executor on
// WK_TIER_THREAD. On one tier, the lower interrupt number goes first.
static inline void wk_add_executor(wk_chip_executor *executor, const char *name, uint8_t core,
                                   wk_tier tier) {
    wk_connect_executor(executor, core, tier);
    wk_capture_executor(&executor->executor, &executor->line, name, core, tier);
}

static inline void wk_add_device(wk_line *line, const char *name, uint8_t core, wk_tier tier,
                                 void (*handler)(wk_line *), uint8_t irq) {
    WK_REQUIRE(tier >= 0 && tier < WK_TIER_COUNT, "a handler needs an interrupt tier");
    wk_connect_line(line, irq, core, tier, handler);
    wk_capture_handler(line, name, core, tier);
}

// A handler that only wk_line_raise runs.
static inline void wk_add_handler(wk_line *line, const char *name, uint8_t core, wk_tier tier,
                                  void (*handler)(wk_line *)) {
    wk_add_device(line, name, core, tier, handler, WK_ANY_SPARE_IRQ);
}

// Safe from any handler, tier or core.
void wk_line_raise(wk_line *line);

// Keeps the CPU busy for this long, time spent preempted included.
static inline void wk_work(wk_time duration) {
    wk_port_busy_wait(duration);
}

#endif
