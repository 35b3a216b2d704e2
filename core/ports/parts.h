// What every board's wk_board.h has in common. It comes after the port's own wk_line and
// wk_chip_executor.
#ifndef WK_PORTS_PARTS_H
#define WK_PORTS_PARTS_H

// Optional. Called once at boot, before any task is polled: spawn tasks here.
void wk_boot(void);

// An executor on a tier of a core. A graph's row takes `&it.slot`.
typedef struct {
    wk_chip_executor on_chip;
    wk_executor_slot slot;
    wk_ranking ranking;
    wk_tier tier;
    uint8_t core;
    wk_order order;
} wk_board_executor;

// WK_EXECUTOR(2), or WK_EXECUTOR(WK_TIER_THREAD, .core = 1, .order = WK_ORDER_PRIORITY)
#define WK_EXECUTOR(...) {.tier = __VA_ARGS__}

typedef struct {
    wk_line line;
    void (*handler)(void);
    wk_tier tier;
    uint8_t core;
} wk_irq;

// WK_IRQ(on_button, 3), or WK_IRQ(on_button, 3, .core = 1)
#define WK_IRQ(function, ...) {.handler = (function), .tier = __VA_ARGS__}

static inline void wk_irq_raise(wk_irq *irq) {
    wk_line_raise(&irq->line);
}

// Something that is declared elsewhere, such as in a scenario: WK_EXTERN(wk_pin, led).
#define WK_EXTERN(type, variable) WK_EXTERN_AS(type, variable, #variable)

// Something that this file has defined: an object, a device, an executor or an interrupt.
#define WK_NAME(variable) WK_NAME_AS(variable, #variable)

// A WK_TASK(function) that the firmware spawns itself, and the executor that it is shown under.
#define WK_NAME_TASK(variable, function, executor) \
    WK_NAME_TASK_AS(variable, function, executor, #variable)

#endif
