// Each core has a simple timer as its alarm, and a side of the message unit as its doorbell.
#include "tests/qemu/boards/cmsdk_timers.h"
#include "tests/qemu/image.h"

typedef struct {
    uint32_t status, set, clear, unused;
} doorbell;

#define ALARM_0 ((volatile wk_simple_timer *)0x50000000)
#define ALARM_1 ((volatile wk_simple_timer *)0x50001000)
#define COUNTER ((volatile wk_dual_timer *)0x50002000)
#define DOORBELLS ((volatile doorbell *)0x50003000)
#define CORE_ID ((volatile uint32_t *)0x5001F000)
#define SECOND_VECTORS ((volatile uint32_t *)0x50021114)
#define CORES_HELD ((volatile uint32_t *)0x50021118)
#define CLOCK_100_HZ ((volatile uint32_t *)0x50302014)

void wk_board_start_counter(void) {
    wk_dual_timer_start(COUNTER);
}

uint32_t wk_board_counter(void) {
    return ~COUNTER->value;
}

void wk_board_set_alarm(uint32_t count) {
    wk_simple_timer_set(wk_board_core() ? ALARM_1 : ALARM_0, count - wk_board_counter());
}

uint8_t wk_board_core(void) {
    return (uint8_t)*CORE_ID;
}

void wk_board_start_second_core(void) {
    static uint64_t stack[1024];
    static _Alignas(256) wk_vectors vectors;
    vectors = wk_boot_vectors;
    vectors.stack_top = stack + WK_COUNT_OF(stack);
    vectors.reset = wk_run_core;
    wk_cpu_fence();
    *SECOND_VECTORS = (uint32_t)(uintptr_t)&vectors;
    *CORES_HELD = 0;
}

void wk_board_ring_doorbell(uint8_t core) {
    DOORBELLS[core].set = 1;
}

void wk_board_silence_doorbell(void) {
    DOORBELLS[wk_board_core()].clear = 1;
}

uint32_t wk_board_centiseconds(void) {
    return *CLOCK_100_HZ;
}
