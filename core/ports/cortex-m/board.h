// All that the Cortex-M port asks of a board: its timer, and its interrupt numbers.
//
// The numbers go in the board's wk_port_config.h:
//
//     WK_TICKS_PER_SECOND  the counter's rate
//     WK_COUNTER_BITS      its width, up to 32
//     WK_CORES             1 or 2
//     WK_PRIORITY_BITS     how many the NVIC has; 2 on a Cortex-M0
//     WK_IRQ_COUNT         one more than the highest interrupt that the port is given
//     WK_ALARM_IRQ(core)   the timer's
//     WK_DOORBELL_IRQ      with two cores
//     WK_SPARE_IRQS        those that no device raises, in rising order, such as 20, 21, 22
//
// The vector of each of these interrupts is wk_port_interrupt.
#ifndef WK_CORTEX_M_BOARD_H
#define WK_CORTEX_M_BOARD_H

#include <stdint.h>
#include <wk_port_config.h>

// One counter for all cores, which runs up from 0 and wraps. It is read with the lock held.
void wk_board_start_counter(void);
uint32_t wk_board_counter(void);

// Silences this core's alarm, and has it raised when the counter next reaches `count`. The port
// sees to a count that has passed, and to an alarm that comes early.
void wk_board_set_alarm(uint32_t count);

#if WK_CORES > 1
uint8_t wk_board_core(void);

// Has core 1 call wk_run_core, on a stack of its own.
void wk_board_start_second_core(void);

// A core's doorbell stays raised until that core silences it.
void wk_board_ring_doorbell(uint8_t core);
void wk_board_silence_doorbell(void);
#else
static inline uint8_t wk_board_core(void) {
    return 0;
}
#endif

#endif
