#include "timer.h"

static void fire(wk_frame *frame) {
    frame->woken = true;
    wk_task_wake_locked(frame->task);
}

static void set_alarm_for_first(const wk_timer_queue *timers) {
    wk_port_set_alarm(wk_timer_queue_due(timers));
}

wk_poll wk_timer_arm(wk_frame *frame, wk_time due) {
    frame->wait = WK_WAIT_TIMER;
    frame->woken = false;
    frame->timer.due = due;

    const wk_key key = wk_port_lock();
    wk_port_trace(WK_TRACE_TIMER_ARMED, frame, NULL, due);
    if (due <= wk_port_now()) {
        wk_trace(WK_TRACE_TIMER_OVERDUE, frame);
        fire(frame);
    } else {
        wk_timer_queue *const timers = wk_port_timers();
        wk_timer_queue_insert(timers, &frame->timer, WK_TIMER_WHEEL);
        if (timers->first == &frame->timer) wk_port_set_alarm(due);
    }
    wk_port_unlock(key);
    return WK_PENDING;
}

// A frame is dropped only by its own executor, so this is the core that armed it.
void wk_timer_disarm(wk_frame *frame) {
    const wk_key key = wk_port_lock();
    if (!frame->woken) {
        wk_timer_queue *const timers = wk_port_timers();
        const bool was_first = timers->first == &frame->timer;
        wk_timer_queue_remove(timers, &frame->timer, WK_TIMER_WHEEL);
        if (was_first) set_alarm_for_first(timers);
        wk_port_trace(WK_TRACE_TIMER_DISARMED, frame, NULL, frame->timer.due);
    }
    wk_port_unlock(key);
}

void wk_alarm_handler(void) {
    wk_timer_queue *const timers = wk_port_timers();
    const wk_time now = wk_port_now();
    const wk_key key = wk_port_lock();
    for (wk_timer *timer; (timer = timers->first) && timer->due <= now;) {
        wk_timer_queue_expire(timers, WK_TIMER_WHEEL);
        fire(WK_CONTAINER_OF(timer, wk_frame, timer));
        if (WK_SHORT_CUT(wk_timer_queue_due(timers) > now)) break;
        wk_let_interrupts_in(key);
    }
    set_alarm_for_first(timers);
    wk_port_unlock(key);
}
