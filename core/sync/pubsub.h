// A pubsub gives every subscriber each message that is sent while it is subscribed. A message is
// stored once, and frees its place when no subscriber still needs it.
//
//     static wk_pubsub bus = WK_PUBSUB(struct news, 4, WK_FULL_DROP_OLDEST);
//
//     wk_subscribe(&self->frame, &self->subscriber, &bus);
//     WK_AWAIT(wk_pubsub_recv(&self->subscriber, &news));
#ifndef WK_PUBSUB_H
#define WK_PUBSUB_H

#include "../words.h"
#include "broadcast.h"
#include "item.h"

typedef struct {
    wk_broadcast receivers;
    wk_list senders;
    wk_ring ring;
    wk_full full;
    // How many subscribers read each place of the ring next, and how many have read everything.
    uint32_t *next_for;
    uint32_t caught_up;
    // Messages are numbered from 0: the oldest kept, and the first since the last clearing.
    uint64_t oldest, cleared;
} wk_pubsub;

#define WK_PUBSUB(type, capacity, when_full) \
    {.ring = WK_RING_(type, capacity),       \
     .full = (when_full),                    \
     .next_for = WK_ROOM_FOR_(uint32_t, capacity)}

// Starts as all zeros, as members of a frame do.
typedef struct {
    wk_cleanup cleanup;
    wk_pubsub *pubsub;
    uint64_t next;
    uint64_t missed; // how many messages were dropped just before the one last received
} wk_subscriber;

// The subscription lasts until wk_unsubscribe, or until the frame ends.
void wk_subscribe(wk_frame *frame, wk_subscriber *subscriber, wk_pubsub *pubsub);

static inline void wk_unsubscribe(wk_subscriber *subscriber) {
    wk_cleanup_run(&subscriber->cleanup);
}

// Awaitables, and their forms that never wait; all behave, and cancel, as a channel's do.
#define wk_pubsub_send(pubsub, item) wk_pubsub_poll_send(WK_HERE, pubsub, WK_ITEM(item))
#define wk_pubsub_recv(subscriber, item) wk_pubsub_poll_recv(WK_HERE, subscriber, WK_ITEM(item))
#define wk_pubsub_try_send(pubsub, item) \
    (wk_pubsub_poll_send(NULL, pubsub, WK_ITEM(item)) == WK_READY)
#define wk_pubsub_try_recv(subscriber, item) \
    (wk_pubsub_poll_recv(NULL, subscriber, WK_ITEM(item)) == WK_READY)
#define wk_pubsub_post(pubsub, item) wk_pubsub_post_sized(pubsub, WK_ITEM(item))

// Empties it, which lets waiting senders in. Cleared messages do not count as missed.
void wk_pubsub_clear(wk_pubsub *pubsub);

bool wk_pubsub_post_sized(wk_pubsub *pubsub, const void *item, size_t size);

// With no frame, these two only try.
WK_MUST_USE wk_poll wk_pubsub_poll_send(wk_frame *frame, wk_pubsub *pubsub, const void *item,
                                        size_t size);
WK_MUST_USE wk_poll wk_pubsub_poll_recv(wk_frame *frame, wk_subscriber *subscriber, void *item,
                                        size_t size);

#endif
