#include <wk_start.h>

#include "hal_sim/machine.h"

#if WK_TRACING
// A real chip has no world, and boots on core 0.
static void capture(void *, int kind, const void *subject, const void *object, uint64_t value) {
    const wk_core *core = wk_this_cpu.core;
    wk_capture_trace(wk_is_world(core) ? 0 : core->index, (unsigned)kind, subject, object, value);
}
#else
#define capture nullptr
#endif

static void call_boot(void *argument) {
    void (*const *boot)(void) = argument;
    const wk_chip *chip = wk_this_cpu.core->chip;
    for (uint8_t core = 0; core < chip->config.core_count; core++) {
        wk_capture_alarm(&chip->cores[core].alarm);
        wk_capture_doorbell(&chip->cores[core].doorbell);
    }
    (*boot)();
}

wk_chip *wk_start_chip(wk_chip_config config, void (*boot)(void)) {
    static wk_tracer *tracers[WK_TRACE_KIND_COUNT];
    for (size_t kind = 0; kind < WK_COUNT_OF(tracers); kind++) tracers[kind] = capture;
    if (!config.tracers) config.tracers = tracers;
    wk_chip *const chip = wk_chip_new(&config);
    wk_chip_as_world(chip, call_boot, &boot);
    return chip;
}

void wk_add_executor(wk_chip_executor *executor, const char *name, uint8_t core, wk_tier tier) {
    wk_chip_add_executor(wk_this_cpu.core->chip, executor, core, tier);
    wk_capture_executor(&executor->executor, &executor->line, name, core, tier);
}

void wk_add_handler(wk_line *line, const char *name, uint8_t core, wk_tier tier,
                    void (*handler)(wk_line *)) {
    wk_chip_add_handler(wk_this_cpu.core->chip, line, core, tier, handler);
    wk_capture_handler(line, name, core, tier);
}
