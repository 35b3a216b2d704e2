#include "channel.h"

static void leave(wk_channel *channel, wk_list *waiters, wk_frame *frame) {
    const wk_key key = wk_port_lock();
    wk_give_up_turn(waiters, frame);
    wk_channel_offer_turns(channel);
    wk_port_unlock(key);
}

void wk_channel_cancel_send(wk_frame *frame) {
    wk_channel *const channel = frame->waiter.object;
    leave(channel, &channel->senders, frame);
}

void wk_channel_cancel_recv(wk_frame *frame) {
    wk_channel *const channel = frame->waiter.object;
    leave(channel, &channel->receivers, frame);
}

void wk_channel_clear(wk_channel *channel) {
    const wk_key key = wk_port_lock();
    channel->ring.length = 0;
    wk_trace(WK_TRACE_CLEAR, channel);
    wk_channel_offer_turns(channel);
    wk_port_unlock(key);
}

uint32_t wk_channel_length(const wk_channel *channel) {
    const wk_key key = wk_port_lock();
    const uint32_t length = channel->ring.length;
    wk_port_unlock(key);
    return length;
}
