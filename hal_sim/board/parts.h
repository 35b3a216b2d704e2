// What a board gives firmware, besides the core: executors, interrupts, devices and probes.
#ifndef WK_BOARD_PARTS_H
#define WK_BOARD_PARTS_H

#include "hal_sim/devices/dma.h"
#include "hal_sim/devices/pin.h"
#include "hal_sim/devices/uart.h"
#include "hal_sim/devices/watchdog.h"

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

static inline wk_executor *wk_executor_of(wk_board_executor *executor) {
    WK_REQUIRE(executor->on_chip.line.core, "an executor needs a WK_NAME before it is used");
    return &executor->on_chip.executor;
}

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

// From now on the device raises this interrupt; NULL for none.
static inline void wk_pin_interrupt(wk_pin *pin, wk_irq *irq, wk_pin_event edge) {
    wk_pin_connect(pin, irq ? &irq->line : NULL, edge);
}

static inline void wk_uart_interrupt(wk_uart *uart, wk_irq *irq) {
    wk_uart_connect(uart, irq ? &irq->line : NULL);
}

// A number that scripts and expectations can see. Each access is atomic.
typedef struct {
    int32_t value; // at boot
} wk_var;

int32_t wk_var_get(const wk_var *var);
void wk_var_set(wk_var *var, int32_t value);

#endif
