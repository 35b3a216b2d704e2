// What a board gives firmware, besides the core: executors, interrupts, devices and probes.
#ifndef WK_BOARD_PARTS_H
#define WK_BOARD_PARTS_H

#include "hal_sim/devices/dma.h"
#include "hal_sim/devices/pin.h"
#include "hal_sim/devices/uart.h"
#include "hal_sim/devices/watchdog.h"

#include "core/ports/parts.h"

static inline wk_executor *wk_executor_of(wk_board_executor *executor) {
    WK_REQUIRE(executor->on_chip.line.core, "an executor needs a WK_NAME before it is used");
    return &executor->on_chip.executor;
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
