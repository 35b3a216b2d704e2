// A GPIO pin, which tasks can wait on. All zeros is low.
#ifndef WK_PIN_H
#define WK_PIN_H

#include "hal_sim/chip.h"

typedef struct {
    wk_broadcast rising, falling, either;
    wk_line *line;
    wk_pin_event edge; // at which `line` is raised
    bool level;
} wk_pin;

// Raises the line at each such edge; a level counts as the edge that leads to it. NULL for none.
void wk_pin_connect(wk_pin *pin, wk_line *line, wk_pin_event edge);

bool wk_pin_get(const wk_pin *pin);
void wk_pin_set(wk_pin *pin, bool level);
void wk_pin_toggle(wk_pin *pin);

// Awaitable. Edges are latched, so a pulse that is over before the next poll still ends the wait.
// Cancelling it forgets the edge.
#define wk_pin_wait(pin, event) wk_pin_poll_wait(WK_HERE, pin, event)

// With no frame, it only tries.
WK_MUST_USE wk_poll wk_pin_poll_wait(wk_frame *frame, wk_pin *pin, wk_pin_event event);

#endif
