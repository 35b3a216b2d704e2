// A signal holds the latest value sent, and one receive takes it: a channel with room for one,
// whose newest value always wins.
//
//     static wk_signal pressed = WK_SIGNAL(bool);
#ifndef WK_SIGNAL_H
#define WK_SIGNAL_H

#include "channel.h"

typedef struct {
    wk_channel channel;
} wk_signal;

#define WK_SIGNAL(type) {WK_CHANNEL(type, 1, WK_FULL_DROP_OLDEST)}

// Awaitable. Cancelling it loses no value.
#define wk_signal_recv(signal, item) \
    wk_channel_poll_take(WK_HERE, &(signal)->channel, WK_ITEM(item), true)

// These never wait, so handlers may call them. Clearing keeps the waiters.
#define wk_signal_send(signal, item) \
    ((void)wk_channel_post_sized(&(signal)->channel, WK_ITEM(item), true))
#define wk_signal_try_recv(signal, item) wk_channel_try_recv(&(signal)->channel, item)

static inline void wk_signal_clear(wk_signal *signal) {
    wk_channel_clear(&signal->channel);
}

#endif
