#include "tests/qemu/boards/cmsdk_timers.h"
#include "tests/qemu/image.h"

#define ALARM ((volatile wk_simple_timer *)0x40000000)
#define COUNTER ((volatile wk_dual_timer *)0x40002000)
#define CLOCK_100_HZ ((volatile uint32_t *)0x40028014)

void wk_board_start_counter(void) {
    wk_dual_timer_start(COUNTER);
}

uint32_t wk_board_counter(void) {
    return ~COUNTER->value;
}

void wk_board_set_alarm(uint32_t count) {
    wk_simple_timer_set(ALARM, count - wk_board_counter());
}

uint32_t wk_board_centiseconds(void) {
    return *CLOCK_100_HZ;
}
