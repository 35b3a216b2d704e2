// Waking everyone who waits, for objects whose news is for all: watches, pubsubs and pins.
#ifndef WK_BROADCAST_H
#define WK_BROADCAST_H

#include "wait_list.h"

// All zeros has no waiters. Everything here needs the lock held; whatever takes its key may let go
// of it for a moment, so call that last.
typedef struct {
    wk_list waiters;
    uint32_t round; // a waiter's ticket is the round in which it joined
} wk_broadcast;

// Waits for the next round, or goes on waiting. Cancelling it leaves the list.
wk_poll wk_broadcast_wait(wk_broadcast *broadcast, wk_frame *frame, wk_key key);

// Whether a round has begun since the frame started to wait.
bool wk_broadcast_has_reached(const wk_broadcast *broadcast, const wk_frame *frame);

// For a caller that has been served, whether or not it had to wait. `frame` may be NULL.
void wk_broadcast_end_wait(wk_broadcast *broadcast, wk_frame *frame, wk_key key);

void wk_broadcast_wake_all(wk_broadcast *broadcast, wk_key key);

#endif
