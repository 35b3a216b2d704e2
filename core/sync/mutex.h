// A lock that may be held across awaits: a semaphore with one permit, which it keeps itself. All
// zeros is unlocked.
//
// It is not recursive, and lends no priority: a slow holder delays a waiter on a more urgent tier.
#ifndef WK_MUTEX_H
#define WK_MUTEX_H

#include "semaphore.h"

typedef struct {
    wk_semaphore semaphore;
    wk_permit permit;
} wk_mutex;

// Awaitable, which cancels as a semaphore's does. The lock is held until wk_mutex_unlock, or until
// the frame that took it ends.
#define wk_mutex_lock(mutex) wk_mutex_poll_lock(WK_HERE, mutex)

WK_MUST_USE static inline wk_poll wk_mutex_poll_lock(wk_frame *frame, wk_mutex *mutex) {
    return wk_semaphore_poll_acquire(frame, &mutex->semaphore, &mutex->permit);
}

// A handler has no frame, and passes NULL.
WK_MUST_USE static inline bool wk_mutex_try_lock(wk_frame *frame, wk_mutex *mutex) {
    return wk_semaphore_try_acquire(frame, &mutex->semaphore, &mutex->permit);
}

static inline void wk_mutex_unlock(wk_mutex *mutex) {
    wk_permit_release(&mutex->permit);
}

#endif
