// A bounded queue with any number of senders and receivers, on any tier or core.
//
//     static wk_channel samples = WK_CHANNEL(uint16_t, 8, WK_FULL_WAIT);
//
// A value moves only in the poll that completes its send or receive, so cancelling never loses one,
// and a waiter that is cancelled after its wake passes its turn on.
#ifndef WK_CHANNEL_H
#define WK_CHANNEL_H

#include "../words.h"
#include "item.h"
#include "wait_list.h"

typedef struct {
    wk_ring ring;
    wk_full full;
    wk_list senders, receivers;
} wk_channel;

#define WK_CHANNEL(type, capacity, when_full) \
    {.ring = WK_RING_(type, capacity), .full = (when_full)}

// Awaitables. A send waits only under WK_FULL_WAIT.
#define wk_channel_send(channel, item) wk_channel_poll_send(WK_HERE, channel, WK_ITEM(item))
#define wk_channel_recv(channel, item) wk_channel_poll_recv(WK_HERE, channel, WK_ITEM(item))

// These never wait, so handlers may call them. Where the awaitable would wait, `try` gives false
// and does nothing; `post` drops the value, and gives false if it did.
#define wk_channel_try_send(channel, item) \
    (wk_channel_poll_send(NULL, channel, WK_ITEM(item)) == WK_READY)
#define wk_channel_try_recv(channel, item) \
    (wk_channel_poll_recv(NULL, channel, WK_ITEM(item)) == WK_READY)
#define wk_channel_post(channel, item) wk_channel_post_sized(channel, WK_ITEM(item), false)

// Empties it, which lets waiting senders in. Receivers go on waiting.
void wk_channel_clear(wk_channel *channel);

uint32_t wk_channel_length(const wk_channel *channel);

// The rest is inline, since a message costs less than a few calls would.

void wk_channel_cancel_send(wk_frame *frame);
void wk_channel_cancel_recv(wk_frame *frame);

// A signal is a channel of one place, for which no sender waits. Its calls say so with a constant
// `is_signal`, and the compiler drops the rest.

// After any change: the first in each line is woken if it can now be served.
WK_INLINE void wk_channel_offer_turns(const wk_channel *channel) {
    if (channel->ring.length) wk_wake_first(&channel->receivers);
    if (!wk_ring_is_full(&channel->ring)) wk_wake_first(&channel->senders);
}

// With the lock held. Gives false if there is no room, or it is not this sender's turn.
WK_INLINE bool wk_channel_put(wk_frame *frame, wk_channel *channel, const void *item, size_t size,
                              bool is_signal) {
    wk_ring *const ring = &channel->ring;
    wk_require_size(size, ring->item_size);
    const bool has_rivals = !is_signal && WK_RARELY(channel->senders.first);
    if (has_rivals && !wk_is_turn_of(&channel->senders, frame)) return false;
    if (WK_RARELY(is_signal ? ring->length : wk_ring_is_full(ring))) {
        if (channel->full != WK_FULL_DROP_OLDEST) return false;
        const void *const oldest = wk_ring_pop(ring, size, is_signal);
        wk_trace_item(WK_TRACE_DROP_OLDEST, channel, oldest, size, ring->length);
    }
    wk_ring_push(ring, item, size, is_signal);
    wk_trace_item(WK_TRACE_SEND, channel, item, size, ring->length);
    wk_end_turn(&channel->senders, frame, channel);
    wk_wake_first(&channel->receivers);
    if (has_rivals && !wk_ring_is_full(ring)) wk_wake_first(&channel->senders);
    return true;
}

WK_INLINE bool wk_channel_post_sized(wk_channel *channel, const void *item, size_t size,
                                     bool is_signal) {
    const wk_key key = wk_port_lock();
    const bool sent = wk_channel_put(NULL, channel, item, size, is_signal);
    if (!sent) wk_trace_item(WK_TRACE_DROP, channel, item, size, channel->ring.length);
    wk_port_unlock(key);
    return sent;
}

// With no frame, these two only try.
WK_MUST_USE WK_INLINE wk_poll wk_channel_poll_send(wk_frame *frame, wk_channel *channel,
                                                   const void *item, size_t size) {
    const wk_key key = wk_port_lock();
    wk_poll result = WK_READY;
    if (!wk_channel_put(frame, channel, item, size, false)) {
        if (channel->full == WK_FULL_DROP) {
            wk_trace_item(WK_TRACE_DROP, channel, item, size, channel->ring.length);
        } else {
            if (frame) wk_wait_in(&channel->senders, frame, channel, wk_channel_cancel_send);
            result = WK_PENDING;
        }
    }
    wk_port_unlock(key);
    return result;
}

WK_MUST_USE WK_INLINE wk_poll wk_channel_poll_take(wk_frame *frame, wk_channel *channel, void *item,
                                                   size_t size, bool is_signal) {
    wk_require_size(size, channel->ring.item_size);
    const wk_key key = wk_port_lock();
    if (!channel->ring.length || WK_RARELY(!wk_take_turn(&channel->receivers, frame, channel))) {
        if (frame) wk_wait_in(&channel->receivers, frame, channel, wk_channel_cancel_recv);
        wk_port_unlock(key);
        return WK_PENDING;
    }
    __builtin_memcpy(item, wk_ring_pop(&channel->ring, size, is_signal), size);
    wk_trace_item(WK_TRACE_RECV, channel, item, size, channel->ring.length);
    if (!is_signal) wk_channel_offer_turns(channel);
    wk_port_unlock(key);
    return WK_READY;
}

WK_MUST_USE WK_INLINE wk_poll wk_channel_poll_recv(wk_frame *frame, wk_channel *channel, void *item,
                                                   size_t size) {
    return wk_channel_poll_take(frame, channel, item, size, false);
}

#endif
