#include "frame.h"

#include "../time/timer.h"

void wk_frame_cancel_wait(wk_frame *frame) {
    if (frame->wait == WK_WAIT_TIMER) wk_timer_disarm(frame);
    if (frame->wait == WK_WAIT_OBJECT) frame->waiter.cancel(frame);
    frame->wait = WK_WAIT_NONE;
}

void wk_frame_drop(wk_frame *frame) {
    wk_frame_cancel_wait(frame);
    while (frame->cleanups) wk_cleanup_run(frame->cleanups);
}

static void insert(wk_cleanup **link, wk_cleanup *cleanup) {
    cleanup->outer = *link;
    if (cleanup->outer) cleanup->outer->link = &cleanup->outer;
    cleanup->link = link;
    *link = cleanup;
}

void wk_cleanup_push(wk_frame *frame, wk_cleanup *cleanup, void (*undo)(wk_cleanup *)) {
    WK_REQUIRE(!cleanup->link, "a permit, subscriber or deferred action is in use already");
    cleanup->undo = undo;
    insert(&frame->cleanups, cleanup);
}

void wk_cleanup_dismiss(wk_cleanup *cleanup) {
    if (!cleanup->link) return;
    *cleanup->link = cleanup->outer;
    if (cleanup->outer) cleanup->outer->link = cleanup->link;
    cleanup->link = NULL;
}

void wk_cleanup_run(wk_cleanup *cleanup) {
    if (!cleanup->link) return;
    wk_cleanup_dismiss(cleanup);
    cleanup->undo(cleanup);
}

void wk_cleanup_hand_over(wk_frame *frame, wk_frame *heir) {
    for (wk_cleanup **link = &heir->cleanups; frame->cleanups; link = &(*link)->outer) {
        wk_cleanup *const innermost = frame->cleanups;
        wk_cleanup_dismiss(innermost);
        insert(link, innermost);
    }
}

static void call_deferred(wk_cleanup *cleanup) {
    const wk_deferred *deferred = WK_CONTAINER_OF(cleanup, wk_deferred, cleanup);
    deferred->action(deferred->argument);
}

void wk_defer(wk_frame *frame, wk_deferred *deferred, void (*action)(void *), void *argument) {
    deferred->action = action;
    deferred->argument = argument;
    wk_cleanup_push(frame, &deferred->cleanup, call_deferred);
}
