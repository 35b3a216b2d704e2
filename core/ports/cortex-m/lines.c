// Executors and handlers on the NVIC. An interrupt executor is a spare interrupt whose handler
// polls, so preemption is all the hardware's.
#include "wk_start.h"

static struct core {
    wk_line alarm;
    wk_executor *thread;
    uint8_t spares_used;
    wk_line *lines[WK_IRQ_COUNT];
} cores[WK_CORES];

void wk_port_interrupt(void) {
    wk_line *const line = cores[wk_board_core()].lines[wk_cpu_active_irq()];
    wk_trace(WK_TRACE_IRQ_ENTER, line);
    line->handler(line);
    wk_trace(WK_TRACE_IRQ_EXIT, line);
}

// A thread executor needs no pend from its own core, which is awake and will come back to it.
__attribute__((always_inline)) static inline void pend_here(const wk_line *line) {
    if (line->tier == WK_TIER_THREAD) return;
    if (WK_TRACING) wk_port_trace(WK_TRACE_PEND, line, NULL, wk_nvic_is_pending(line->irq));
    wk_nvic_pend(line->irq);
}

#if WK_CORES > 1

// A core cannot reach the other's NVIC. It leaves the line on a list, and rings the doorbell.
static wk_line doorbells[WK_CORES], *rung[WK_CORES];

void wk_port_pend(wk_line *line) {
    if (line->core == wk_board_core()) {
        pend_here(line);
    } else if (!line->rung) {
        line->rung = true;
        line->next_rung = rung[line->core];
        rung[line->core] = line;
        wk_board_ring_doorbell(line->core);
    }
}

static void answer_doorbell(wk_line *doorbell) {
    const wk_key key = wk_port_lock();
    wk_board_silence_doorbell();
    for (wk_line *line = rung[doorbell->core]; line; line = line->next_rung) {
        line->rung = false;
        pend_here(line);
    }
    rung[doorbell->core] = NULL;
    wk_port_unlock(key);
}

static void start_other_cores(void) {
    for (uint8_t core = 0; core < WK_CORES; core++) {
        wk_connect_line(&doorbells[core], WK_DOORBELL_IRQ, core, WK_TIER_SYSTEM, answer_doorbell);
        wk_capture_doorbell(&doorbells[core]);
    }
    wk_cpu_fence();
    wk_board_start_second_core();
}

#else

void wk_port_pend(wk_line *line) {
    pend_here(line);
}

static void start_other_cores(void) {
}

#endif

void wk_line_raise(wk_line *line) {
    const wk_key key = wk_port_lock();
    wk_port_pend(line);
    wk_port_unlock(key);
}

void wk_connect_line(wk_line *line, uint8_t irq, uint8_t core, wk_tier tier,
                     void (*handler)(wk_line *)) {
    static const uint8_t spares[] = {WK_SPARE_IRQS};
    WK_REQUIRE(core < WK_CORES, "no such core");
    struct core *const home = &cores[core];
    if (irq == WK_ANY_SPARE_IRQ && home->spares_used < sizeof spares) {
        irq = spares[home->spares_used++];
    }
    WK_REQUIRE(irq < WK_IRQ_COUNT && !home->lines[irq], "no free interrupt");
    *line = (wk_line){.handler = handler, .core = core, .irq = irq, .tier = tier};
    home->lines[irq] = line;
}

static void run_executor(wk_line *line) {
    wk_executor_poll(&WK_CONTAINER_OF(line, wk_chip_executor, line)->executor);
}

void wk_connect_executor(wk_chip_executor *executor, uint8_t core, wk_tier tier) {
    wk_executor_init(&executor->executor, &executor->line);
    if (tier >= 0 && tier < WK_TIER_COUNT) {
        wk_connect_line(&executor->line, WK_ANY_SPARE_IRQ, core, tier, run_executor);
        return;
    }
    WK_REQUIRE(tier == WK_TIER_THREAD && core < WK_CORES && !cores[core].thread, "no such tier");
    executor->line = (wk_line){.core = core, .tier = tier};
    cores[core].thread = &executor->executor;
}

// Each tier that has a line gets the next level.
static void enable_lines(const struct core *core) {
    uint32_t level = 0;
    for (int tier = WK_TIER_SYSTEM; tier < WK_TIER_COUNT; tier++) {
        bool used = false;
        for (uint32_t irq = 0; irq < WK_IRQ_COUNT; irq++) {
            if (!core->lines[irq] || core->lines[irq]->tier != tier) continue;
            WK_REQUIRE(level < 1U << WK_PRIORITY_BITS, "too many tiers");
            wk_nvic_enable(irq, level);
            used = true;
        }
        level += used;
    }
}

void wk_run_core(void) {
    static wk_executor no_tasks[WK_CORES];
    const struct core *core = &cores[wk_board_core()];
    const wk_key key = wk_port_lock();
    enable_lines(core);
    wk_port_set_alarm(WK_NEVER); // no task has run here yet, but the clock needs its alarm
    wk_port_unlock(key);
    wk_executor_run(core->thread ? core->thread : &no_tasks[wk_board_core()]);
}

static void run_alarm(wk_line *line) {
    (void)line;
    wk_alarm_handler();
}

void wk_start(void (*boot)(void)) {
    wk_board_start_counter();
    for (uint8_t core = 0; core < WK_CORES; core++) {
        wk_connect_line(&cores[core].alarm, WK_ALARM_IRQ(core), core, WK_TIER_SYSTEM, run_alarm);
        wk_capture_alarm(&cores[core].alarm);
    }
    boot();
    start_other_cores();
    wk_run_core();
}

#if WK_TRACING
void wk_port_trace(wk_trace_kind kind, const void *subject, const void *object, uint64_t value) {
    wk_capture_trace(wk_board_core(), kind, subject, object, value);
}
#endif
