// TIMER0 is both the counter and, through a compare register, the alarm. It could count 32 bits,
// but with 24 it tests the port on a narrow counter, which wraps every second.
#include "tests/qemu/image.h"

// By word.
enum {
    START = 0x000 / 4,
    CAPTURE_1 = 0x044 / 4,
    COMPARED_0 = 0x140 / 4,
    ENABLE_INTERRUPTS = 0x304 / 4,
    BIT_MODE = 0x508 / 4,
    PRESCALER = 0x510 / 4,
    COMPARE_0 = 0x540 / 4,
    CAPTURED_1 = 0x544 / 4,
};
enum { TWENTY_FOUR_BITS = 2, THIRTY_TWO_BITS = 3, ON_COMPARE_0 = 1 << 16 };

#define TIMER0 ((volatile uint32_t *)0x40008000)
#define TIMER1 ((volatile uint32_t *)0x40009000)

static void start(volatile uint32_t *timer, uint32_t width, uint32_t prescaler) {
    timer[BIT_MODE] = width;
    timer[PRESCALER] = prescaler;
    timer[START] = 1;
}

static uint32_t count_of(volatile uint32_t *timer) {
    timer[CAPTURE_1] = 1;
    return timer[CAPTURED_1];
}

void wk_board_start_counter(void) {
    TIMER0[ENABLE_INTERRUPTS] = ON_COMPARE_0;
    start(TIMER0, TWENTY_FOUR_BITS, 0);
}

uint32_t wk_board_counter(void) {
    return count_of(TIMER0);
}

void wk_board_set_alarm(uint32_t count) {
    TIMER0[COMPARE_0] = count;
    TIMER0[COMPARED_0] = 0;
}

// QEMU lets TIMER1 have 32 bits, too. It counts at 125 kHz from the first call.
uint32_t wk_board_centiseconds(void) {
    if (TIMER1[BIT_MODE] != THIRTY_TWO_BITS) start(TIMER1, THIRTY_TWO_BITS, 7);
    return count_of(TIMER1) / 1250;
}
