// Exclusion and sleep. One core needs only its interrupt mask, and two add a spin lock.
#include "../../port.h"

#if WK_CORES > 1

// Peterson's lock. It needs no atomic read-modify-write, which a Cortex-M0 lacks, and it is fair:
// a core that lets go and at once asks again goes behind the other.
typedef struct {
    volatile bool wanted[2];
    volatile uint8_t last_to_ask;
} spin_lock;

// A long critical section of the application's must not hold up the other core's executors.
static spin_lock runtime, application;

// The bits of a key.
enum { WAS_MASKED = 1, WAS_HELD = 2 };

// The mask comes first, or a handler could spin on a lock that its own core holds.
static wk_key take(spin_lock *lock) {
    const uint32_t was_masked = wk_cpu_mask();
    const uint8_t core = wk_board_core();
    if (lock->wanted[core]) return was_masked | WAS_HELD;
    lock->wanted[core] = true;
    wk_cpu_fence();
    lock->last_to_ask = core;
    wk_cpu_fence();
    while (lock->wanted[!core] && lock->last_to_ask == core) wk_cpu_relax();
    wk_cpu_fence();
    return was_masked;
}

static void give(spin_lock *lock, wk_key key) {
    if (key & WAS_HELD) return;
    wk_cpu_fence();
    lock->wanted[wk_board_core()] = false;
    wk_cpu_restore_mask(key);
}

wk_key wk_port_lock(void) {
    return take(&runtime);
}

void wk_port_unlock(wk_key key) {
    give(&runtime, key);
}

#define enter_section() take(&application)
#define leave_section(key) give(&application, key)

// The core lets go of the spin lock, but not of its mask.
static void wait_for_interrupt(void) {
    wk_port_unlock(WAS_MASKED);
    wk_cpu_wait_for_interrupt();
    (void)wk_port_lock();
}

#else

#define enter_section wk_port_lock
#define leave_section wk_port_unlock
#define wait_for_interrupt wk_cpu_wait_for_interrupt

#endif

wk_key wk_port_critical_enter(void) {
    const wk_key key = enter_section();
    wk_trace(WK_TRACE_CRITICAL_ENTER, NULL);
    return key;
}

void wk_port_critical_exit(wk_key key) {
    wk_trace(WK_TRACE_CRITICAL_EXIT, NULL);
    leave_section(key);
}

// Whatever can wake a task is an interrupt of this core's, the other core's doorbell included. One
// that has come since the queue was seen empty is still pending, and ends the wait at once.
void wk_port_sleep(wk_key key) {
    wk_trace(WK_TRACE_CORE_SLEEP, NULL);
    wait_for_interrupt();
    wk_trace(WK_TRACE_CORE_WAKE, NULL);
    wk_let_interrupts_in(key);
}

__attribute__((weak)) void wk_port_panic(const char *complaint) {
    (void)wk_cpu_mask();
    for (;;) __asm__ volatile("" : : "r"(complaint)); // where a debugger can see it
}
