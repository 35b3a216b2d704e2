// A watch gives every reader the latest value, once for each change that the reader sees.
//
//     static wk_watch link_state = WK_WATCH(enum link);
//
//     WK_AWAIT(wk_watch_recv(&link_state, &self->reader, &state));
#ifndef WK_WATCH_H
#define WK_WATCH_H

#include "broadcast.h"
#include "item.h"

typedef struct {
    wk_broadcast readers; // its round counts the changes
    void *item;
    uint32_t item_size;
    bool filled;
} wk_watch;

// What one reader has seen. All zeros has seen nothing.
typedef struct {
    uint32_t round;
} wk_watch_reader;

#define WK_WATCH(type) {.item = WK_ROOM_FOR_(type, 1), .item_size = sizeof(type)}

// Awaitable. Cancelling it leaves the change unseen.
#define wk_watch_recv(watch, reader, item) wk_watch_poll_recv(WK_HERE, watch, reader, WK_ITEM(item))

// These never wait, so handlers may call them.
#define wk_watch_send(watch, item) wk_watch_send_sized(watch, WK_ITEM(item))
#define wk_watch_try_recv(watch, reader, item) \
    (wk_watch_poll_recv(NULL, watch, reader, WK_ITEM(item)) == WK_READY)

// Forgets the value, so that every reader waits for the next.
void wk_watch_clear(wk_watch *watch);

void wk_watch_send_sized(wk_watch *watch, const void *item, size_t size);

// With no frame, it only tries.
WK_MUST_USE wk_poll wk_watch_poll_recv(wk_frame *frame, wk_watch *watch, wk_watch_reader *reader,
                                       void *item, size_t size);

#endif
