// Taking turns. Waiting frames stand in a list in arrival order; only the first is ever woken, and
// it keeps its place until it has been served or cancelled, so that nobody overtakes it.
//
// All but wk_waiter_frame need the lock held.
#ifndef WK_WAIT_LIST_H
#define WK_WAIT_LIST_H

#include "../executor/async.h"

static inline wk_frame *wk_waiter_frame(wk_link *link) {
    return WK_CONTAINER_OF(link, wk_frame, waiter.link);
}

// `frame` is NULL for a caller that will not wait.
static inline bool wk_is_turn_of(const wk_list *waiters, const wk_frame *frame) {
    return !waiters->first || wk_waiter_frame(waiters->first) == frame;
}

static inline bool wk_waits_on(const wk_frame *frame, const void *object) {
    if (!frame || !wk_frame_is_waiting(frame)) return false;
    WK_REQUIRE(frame->wait == WK_WAIT_OBJECT && frame->waiter.object == object,
               "a frame must wait for the same thing until it is ready or cancelled");
    return true;
}

// Joins the list, or stays in it.
static inline wk_poll wk_wait_in(wk_list *waiters, wk_frame *frame, void *object,
                                 void (*cancel)(wk_frame *)) {
    frame->woken = false;
    if (WK_RARELY(wk_waits_on(frame, object))) {
        wk_port_trace(WK_TRACE_STILL_WAITING, frame, object, 0);
    } else {
        wk_frame_wait_on(frame, object, cancel);
        wk_list_append(waiters, &frame->waiter.link);
        wk_port_trace(WK_TRACE_WAKER_STORED, frame, object, 0);
    }
    return WK_PENDING;
}

// For a caller that has been served, whether or not it had to wait.
static inline void wk_end_turn(wk_list *waiters, wk_frame *frame, const void *object) {
    if (!frame || !wk_waits_on(frame, object)) return;
    wk_list_remove(waiters, &frame->waiter.link);
    wk_frame_end_wait(frame);
}

// wk_is_turn_of and wk_end_turn in one, for a caller that can be served as soon as it has its turn.
static inline bool wk_take_turn(wk_list *waiters, wk_frame *frame, const void *object) {
    if (frame && WK_USUALLY(waiters->first == &frame->waiter.link)) {
        wk_list_remove(waiters, &frame->waiter.link);
        wk_frame_end_wait(frame);
        return true;
    }
    return !wk_waits_on(frame, object) && !waiters->first;
}

static inline void wk_give_up_turn(wk_list *waiters, wk_frame *frame) {
    wk_list_remove(waiters, &frame->waiter.link);
    wk_port_trace(WK_TRACE_WAKER_DROPPED, frame, frame->waiter.object, 0);
}

static inline void wk_wake_waiter(wk_frame *frame) {
    if (WK_RARELY(frame->woken)) return;
    frame->woken = true;
    wk_task_wake_locked(frame->task);
}

static inline void wk_wake_first(const wk_list *waiters) {
    if (waiters->first) wk_wake_waiter(wk_waiter_frame(waiters->first));
}

#endif
