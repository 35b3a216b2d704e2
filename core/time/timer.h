// Sleeping. There is no periodic tick: each core's alarm is set for its earliest timer.
#ifndef WK_TIMER_H
#define WK_TIMER_H

#include "../executor/async.h"

// Rounds up and saturates, so that a delay is never short.
#define WK_TICKS(count, per_second)                                                         \
    ((count) / (per_second) >= WK_NEVER / WK_TICKS_PER_SECOND ? WK_NEVER                    \
     : WK_TICKS_PER_SECOND % (per_second) == 0                                              \
         ? (wk_time)(count) * (WK_TICKS_PER_SECOND / (per_second))                          \
         : (wk_time)(count) / (per_second) * WK_TICKS_PER_SECOND +                          \
               ((wk_time)(count) % (per_second) * WK_TICKS_PER_SECOND + (per_second) - 1) / \
                   (per_second))

// For static tables, which cannot call the functions below.
#define WK_MS(count) WK_TICKS((wk_time)(count), 1000)

static inline wk_time wk_ns(uint64_t count) {
    return WK_TICKS(count, 1000000000);
}

static inline wk_time wk_us(uint64_t count) {
    return WK_TICKS(count, 1000000);
}

static inline wk_time wk_ms(uint64_t count) {
    return WK_TICKS(count, 1000);
}

static inline wk_time wk_seconds(uint64_t count) {
    return wk_time_scale(count, WK_TICKS_PER_SECOND);
}

static inline wk_time wk_now(void) {
    return wk_port_now();
}

static inline wk_time wk_after(wk_time duration) {
    return wk_time_add(wk_now(), duration);
}

// Awaitables. A timer is never ready in the poll that first awaits it, even if its time has passed,
// so a loop on one cannot starve other tasks. Cancelling it disarms it, and it wakes nobody.
#define wk_sleep(duration) wk_sleep_until(wk_after(duration))
#define wk_sleep_until(due) WK_START_OR_RESUME(wk_timer_arm(WK_HERE, due), wk_timer_check(WK_HERE))

// Always returns WK_PENDING.
wk_poll wk_timer_arm(wk_frame *frame, wk_time due);
void wk_timer_disarm(wk_frame *frame);

WK_MUST_USE static inline wk_poll wk_timer_check(wk_frame *frame) {
    if (frame->woken) return wk_frame_end_wait(frame);
    wk_trace(WK_TRACE_STILL_WAITING, frame);
    return WK_PENDING;
}

// For poll functions written by hand. The time counts only at the first call of a wait.
WK_MUST_USE static inline wk_poll wk_poll_sleep_until(wk_frame *frame, wk_time due) {
    return wk_frame_is_waiting(frame) ? wk_timer_check(frame) : wk_timer_arm(frame, due);
}

WK_MUST_USE static inline wk_poll wk_poll_sleep(wk_frame *frame, wk_time duration) {
    return wk_poll_sleep_until(frame, wk_after(duration));
}

// For the port: the handler of each core's alarm.
void wk_alarm_handler(void);

#endif
