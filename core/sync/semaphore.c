#include "semaphore.h"

// With the lock held.
static void pass_on(wk_semaphore *semaphore) {
    wk_link *const first = wk_list_take_first(&semaphore->waiters);
    if (first) {
        wk_wake_waiter(wk_waiter_frame(first));
    } else {
        semaphore->spare++;
    }
}

void wk_permit_release(wk_permit *permit) {
    const wk_key key = wk_port_lock();
    wk_semaphore *const semaphore = permit->semaphore;
    WK_REQUIRE(semaphore, "a permit or mutex was released without being held");
    permit->semaphore = NULL;
    wk_cleanup_dismiss(&permit->cleanup);
    wk_trace(WK_TRACE_UNLOCK, semaphore);
    pass_on(semaphore);
    wk_port_unlock(key);
}

static void release_on_drop(wk_cleanup *cleanup) {
    wk_permit_release(WK_CONTAINER_OF(cleanup, wk_permit, cleanup));
}

static void grant(wk_frame *frame, wk_semaphore *semaphore, wk_permit *permit) {
    WK_REQUIRE(!permit->semaphore, "a permit is in use already");
    permit->semaphore = semaphore;
    if (frame) wk_cleanup_push(frame, &permit->cleanup, release_on_drop);
    wk_trace(WK_TRACE_LOCK, semaphore);
}

// No permit is free while anyone waits, so this overtakes nobody.
static bool take_free(wk_semaphore *semaphore) {
    if (semaphore->spare < 0) return false;
    semaphore->spare--;
    return true;
}

static void cancel(wk_frame *frame) {
    wk_semaphore *const semaphore = frame->waiter.object;
    const wk_key key = wk_port_lock();
    if (frame->woken) {
        wk_port_trace(WK_TRACE_WAKER_DROPPED, frame, semaphore, 0);
        pass_on(semaphore);
    } else {
        wk_give_up_turn(&semaphore->waiters, frame);
    }
    wk_port_unlock(key);
}

wk_poll wk_semaphore_poll_acquire(wk_frame *frame, wk_semaphore *semaphore, wk_permit *permit) {
    const wk_key key = wk_port_lock();
    const bool granted = wk_waits_on(frame, semaphore) ? frame->woken : take_free(semaphore);
    if (granted) {
        wk_frame_end_wait(frame);
        grant(frame, semaphore, permit);
    } else {
        wk_wait_in(&semaphore->waiters, frame, semaphore, cancel);
    }
    wk_port_unlock(key);
    return granted ? WK_READY : WK_PENDING;
}

bool wk_semaphore_try_acquire(wk_frame *frame, wk_semaphore *semaphore, wk_permit *permit) {
    const wk_key key = wk_port_lock();
    const bool granted = take_free(semaphore);
    if (granted) grant(frame, semaphore, permit);
    wk_port_unlock(key);
    return granted;
}
