#include "broadcast.h"

// Interrupts are let in after this many wakes. Up to here, the most urgent waiter surely runs
// first.
enum { WAKES_PER_LOCK = 32 };

// A woken waiter may preempt the sender part-way, so each helps to finish the round before it goes
// on; more urgent ones further back would otherwise wait for its whole poll.
static void finish_round(wk_broadcast *broadcast, wk_key key) {
    for (uint32_t woken = 1; broadcast->waiters.first; woken++) {
        wk_frame *const frame = wk_waiter_frame(broadcast->waiters.first);
        if (frame->waiter.ticket == broadcast->round) return;
        wk_list_remove(&broadcast->waiters, &frame->waiter.link);
        wk_wake_waiter(frame);
        if (woken % WAKES_PER_LOCK == 0) wk_let_interrupts_in(key);
    }
}

static void leave(wk_broadcast *broadcast, wk_frame *frame) {
    if (!frame->woken) wk_list_remove(&broadcast->waiters, &frame->waiter.link);
    wk_frame_end_wait(frame);
}

static void cancel(wk_frame *frame) {
    const wk_key key = wk_port_lock();
    wk_port_trace(WK_TRACE_WAKER_DROPPED, frame, frame->waiter.object, 0);
    wk_broadcast_end_wait(frame->waiter.object, frame, key);
    wk_port_unlock(key);
}

bool wk_broadcast_has_reached(const wk_broadcast *broadcast, const wk_frame *frame) {
    return wk_waits_on(frame, broadcast) && frame->waiter.ticket != broadcast->round;
}

wk_poll wk_broadcast_wait(wk_broadcast *broadcast, wk_frame *frame, wk_key key) {
    if (wk_broadcast_has_reached(broadcast, frame)) {
        wk_port_trace(WK_TRACE_WAKER_DROPPED, frame, broadcast, 0);
        leave(broadcast, frame);
    }
    frame->waiter.ticket = broadcast->round;
    wk_wait_in(&broadcast->waiters, frame, broadcast, cancel);
    finish_round(broadcast, key);
    return WK_PENDING;
}

void wk_broadcast_end_wait(wk_broadcast *broadcast, wk_frame *frame, wk_key key) {
    if (!wk_waits_on(frame, broadcast)) return;
    leave(broadcast, frame);
    finish_round(broadcast, key);
}

void wk_broadcast_wake_all(wk_broadcast *broadcast, wk_key key) {
    broadcast->round++;
    finish_round(broadcast, key);
}
