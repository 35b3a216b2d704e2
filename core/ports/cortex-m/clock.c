// A 64-bit clock and a one-shot alarm, from a narrow counter that wraps.
#include "../../time/timer.h"

#define COUNTER_MASK (UINT32_MAX >> (32 - WK_COUNTER_BITS))

wk_timer_queue wk_core_timers[WK_CORES];

// Right as long as it is read once in every lap of the counter. The alarm sees to that.
wk_time wk_port_now(void) {
    static wk_time last_read;
    const wk_key key = wk_port_lock();
    const wk_time now = last_read += (wk_board_counter() - (uint32_t)last_read) & COUNTER_MASK;
    wk_port_unlock(key);
    return now;
}

// It is never more than half a lap away. One that finds no timer due only sets the next.
void wk_port_set_alarm(wk_time due) {
    due = wk_time_min(due, wk_port_now() + COUNTER_MASK / 2);
    wk_board_set_alarm((uint32_t)due & COUNTER_MASK);
    // The counter may have passed it before the board was ready, and will not be back for a lap.
    if (wk_port_now() >= due) wk_nvic_pend(WK_ALARM_IRQ(wk_board_core()));
}

void wk_port_busy_wait(wk_time duration) {
    const wk_time end = wk_after(duration);
    while (wk_port_now() < end) wk_cpu_relax();
}
