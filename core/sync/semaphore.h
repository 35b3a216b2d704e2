// A count of permits. A released permit is handed straight to the first waiter, so a newcomer can
// never take it first.
//
//     static wk_semaphore buffers = WK_SEMAPHORE(3);
//
//     WK_AWAIT(wk_semaphore_acquire(&buffers, &self->permit));
//     ...
//     wk_permit_release(&self->permit); // or let the frame end
#ifndef WK_SEMAPHORE_H
#define WK_SEMAPHORE_H

#include "wait_list.h"

typedef struct {
    wk_list waiters;
    int32_t spare; // free permits less one, so that all zeros is an unlocked mutex
} wk_semaphore;

#define WK_SEMAPHORE(permits) {.spare = (permits) - 1}

// Starts as all zeros, as members of a frame do.
typedef struct {
    wk_cleanup cleanup;
    wk_semaphore *semaphore;
} wk_permit;

// Awaitable. Cancelling it passes on a permit that was handed over but not yet seen.
#define wk_semaphore_acquire(semaphore, permit) \
    wk_semaphore_poll_acquire(WK_HERE, semaphore, permit)

WK_MUST_USE wk_poll wk_semaphore_poll_acquire(wk_frame *frame, wk_semaphore *semaphore,
                                              wk_permit *permit);

// Never waits. The end of `frame` releases the permit; a handler has none, and passes NULL.
WK_MUST_USE bool wk_semaphore_try_acquire(wk_frame *frame, wk_semaphore *semaphore,
                                          wk_permit *permit);

// By the task or handler that holds it.
void wk_permit_release(wk_permit *permit);

#endif
