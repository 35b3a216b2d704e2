// The header that firmware includes, as it is on a chip; the simulator has one of the same name.
//
//     int main(void) {
//         wk_start(wk_board_boot);
//     }
#ifndef WK_BOARD_H
#define WK_BOARD_H

#include "wk_start.h"

#include "../parts.h"

// Define it as the name of a header, in quotes, that declares your drivers: wk_pin and the like.
#ifdef WK_BOARD_DEVICES
#include WK_BOARD_DEVICES
#endif

static inline wk_executor *wk_executor_of(wk_board_executor *executor) {
    return &executor->on_chip.executor;
}

#define WK_EXTERN_AS(type, variable, text) extern type variable

// A name starts an executor or an interrupt. For anything else, only the simulator needs it.
#define WK_NAME_AS(variable, text)                           \
    WK_AT_BOOT_(_Generic(&(variable),                        \
                    wk_board_executor *: wk_start_executor_, \
                    wk_irq *: wk_start_irq_,                 \
                    default: wk_start_nothing_)(&(variable), text))
#define WK_NAME_TASK_AS(variable, function, executor, text) struct function
#define WK_NAME_GRAPH(table, supervisor, variable, executor) struct wk_line
#define WK_RUNNABLE(function) struct function

// The rest is how names take effect: each leaves a function in one section.

#define WK_AT_BOOT_(call) WK_AT_BOOT_NTH_(__COUNTER__, call)
#define WK_AT_BOOT_NTH_(n, call) WK_AT_BOOT_NUMBERED_(n, call)
#define WK_AT_BOOT_NUMBERED_(n, call)                                                     \
    static void wk_start_##n(void) {                                                      \
        call;                                                                             \
    }                                                                                     \
    __attribute__((used, section("wk_starts"))) static void (*const wk_entry_##n)(void) = \
        wk_start_##n

static inline void wk_start_executor_(wk_board_executor *self, const char *name) {
    wk_add_executor(&self->on_chip, name, self->core, self->tier);
    if (self->order) wk_executor_set_order(wk_executor_of(self), &self->ranking, self->order);
    wk_slot_fill(&self->slot, wk_executor_of(self));
}

static inline void wk_serve_irq_(wk_line *line) {
    WK_CONTAINER_OF(line, wk_irq, line)->handler();
}

static inline void wk_start_irq_(wk_irq *self, const char *name) {
    wk_add_handler(&self->line, name, self->core, self->tier, wk_serve_irq_);
}

static inline void wk_start_nothing_(const void *thing, const char *name) {
    (void)thing, (void)name;
}

// NOLINTNEXTLINE(readability-redundant-declaration): weak, since firmware need not define it
__attribute__((weak)) void wk_boot(void);

static inline void wk_board_boot(void) {
    extern void (*const wk_first_start[])(void) __asm__("__start_wk_starts");
    extern void (*const wk_starts_end[])(void) __asm__("__stop_wk_starts");
    for (void (*const *start)(void) = wk_first_start; start < wk_starts_end; start++) (*start)();
    if (wk_boot) wk_boot();
}

#endif
