// The instructions and registers that the port uses. Every Cortex-M has them, from the M0 up.
#ifndef WK_CORTEX_M_CPU_H
#define WK_CORTEX_M_CPU_H

#include "board.h"

#include <stdbool.h>

// Gives the mask as it was.
__attribute__((always_inline)) static inline uint32_t wk_cpu_mask(void) {
    uint32_t was_masked;
    __asm__ volatile("mrs %0, primask\n cpsid i" : "=r"(was_masked) : : "memory");
    return was_masked;
}

// Without the barrier, a pending interrupt might not be taken before the mask is set again.
__attribute__((always_inline)) static inline void wk_cpu_restore_mask(uint32_t was_masked) {
    __asm__ volatile("msr primask, %0\n isb" : : "r"(was_masked) : "memory");
}

// A pending interrupt ends the wait even while it is masked, so none can slip in just before it.
static inline void wk_cpu_wait_for_interrupt(void) {
    __asm__ volatile("dsb\n wfi" : : : "memory");
}

// No access to memory passes this, as another core sees them.
static inline void wk_cpu_fence(void) {
    __asm__ volatile("dmb" : : : "memory");
}

// For each turn of a loop that waits. An emulator then gives the other core its turn.
static inline void wk_cpu_relax(void) {
    __asm__ volatile("yield");
}

// Only in a handler.
static inline uint32_t wk_cpu_active_irq(void) {
    enum { FIRST_IRQ_EXCEPTION = 16 };
    uint32_t exception;
    __asm__ volatile("mrs %0, ipsr" : "=r"(exception));
    return exception - FIRST_IRQ_EXCEPTION;
}

// Each core finds its own NVIC at the same address. A Cortex-M0's takes only whole words.
typedef struct {
    uint32_t set_enabled[32], clear_enabled[32], set_pending[32], clear_pending[32], active[64];
    uint32_t priorities[124];
} wk_nvic;

#define WK_NVIC ((volatile wk_nvic *)0xE000E100)

// Which word holds its bit. Most boards have only one, and then the compiler need not divide.
static inline uint32_t wk_nvic_word(uint32_t irq) {
    return WK_IRQ_COUNT > 32 ? irq / 32 : 0;
}

// Level 0 is the most urgent.
static inline void wk_nvic_enable(uint32_t irq, uint32_t level) {
    const uint32_t shift = irq % 4 * 8;
    const uint32_t old = WK_NVIC->priorities[irq / 4];
    const uint8_t change = (uint8_t)(old >> shift ^ level << (8 - WK_PRIORITY_BITS));
    WK_NVIC->priorities[irq / 4] = old ^ (uint32_t)change << shift;
    WK_NVIC->set_enabled[wk_nvic_word(irq)] = UINT32_C(1) << irq % 32;
}

static inline void wk_nvic_pend(uint32_t irq) {
    WK_NVIC->set_pending[wk_nvic_word(irq)] = UINT32_C(1) << irq % 32;
    __asm__ volatile("dsb" : : : "memory");
}

static inline bool wk_nvic_is_pending(uint32_t irq) {
    return WK_NVIC->set_pending[wk_nvic_word(irq)] >> irq % 32 & 1;
}

#endif
