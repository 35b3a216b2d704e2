#include "pubsub.h"

// The helpers need the lock held.

// The count of subscribers whose next message is `age` places after the oldest.
static uint32_t *readers_at(wk_pubsub *pubsub, uint32_t age) {
    const wk_ring *ring = &pubsub->ring;
    return age == ring->length ? &pubsub->caught_up : &pubsub->next_for[wk_ring_place(ring, age)];
}

// A subscriber whose next message has been dropped is counted at the oldest.
static uint32_t age_for(const wk_subscriber *subscriber) {
    const uint64_t oldest = subscriber->pubsub->oldest;
    return subscriber->next > oldest ? (uint32_t)(subscriber->next - oldest) : 0;
}

static const void *discard_oldest(wk_pubsub *pubsub) {
    *readers_at(pubsub, 1) += *readers_at(pubsub, 0);
    pubsub->oldest++;
    return wk_ring_pop(&pubsub->ring, pubsub->ring.item_size, false);
}

static void free_unneeded(wk_pubsub *pubsub) {
    while (pubsub->ring.length && !*readers_at(pubsub, 0)) discard_oldest(pubsub);
}

static void offer_turn(const wk_pubsub *pubsub) {
    if (!wk_ring_is_full(&pubsub->ring)) wk_wake_first(&pubsub->senders);
}

static void end_subscription(wk_cleanup *cleanup) {
    const wk_subscriber *subscriber = WK_CONTAINER_OF(cleanup, wk_subscriber, cleanup);
    wk_pubsub *const pubsub = subscriber->pubsub;
    const wk_key key = wk_port_lock();
    --*readers_at(pubsub, age_for(subscriber));
    free_unneeded(pubsub);
    wk_port_trace(WK_TRACE_UNSUBSCRIBE, pubsub, subscriber, pubsub->ring.length);
    offer_turn(pubsub);
    wk_port_unlock(key);
}

void wk_subscribe(wk_frame *frame, wk_subscriber *subscriber, wk_pubsub *pubsub) {
    wk_cleanup_push(frame, &subscriber->cleanup, end_subscription);
    subscriber->pubsub = pubsub;
    const wk_key key = wk_port_lock();
    subscriber->next = pubsub->oldest + pubsub->ring.length;
    pubsub->caught_up++;
    wk_port_trace(WK_TRACE_SUBSCRIBE, pubsub, subscriber, pubsub->ring.length);
    wk_port_unlock(key);
}

// Gives false if there is no room, or it is not this sender's turn.
static bool put(wk_frame *frame, wk_pubsub *pubsub, const void *item, size_t size, wk_key key) {
    wk_ring *const ring = &pubsub->ring;
    wk_require_size(size, ring->item_size);
    if (!wk_is_turn_of(&pubsub->senders, frame)) return false;
    if (wk_ring_is_full(ring)) {
        if (pubsub->full != WK_FULL_DROP_OLDEST) return false;
        const void *const oldest = discard_oldest(pubsub);
        wk_trace_item(WK_TRACE_DROP_OLDEST, pubsub, oldest, size, ring->length);
    }
    pubsub->next_for[wk_ring_place(ring, ring->length)] = pubsub->caught_up;
    pubsub->caught_up = 0;
    wk_ring_push(ring, item, size, false);
    free_unneeded(pubsub);
    wk_trace_item(WK_TRACE_SEND, pubsub, item, size, ring->length);
    wk_end_turn(&pubsub->senders, frame, pubsub);
    offer_turn(pubsub);
    wk_broadcast_wake_all(&pubsub->receivers, key);
    return true;
}

bool wk_pubsub_post_sized(wk_pubsub *pubsub, const void *item, size_t size) {
    const wk_key key = wk_port_lock();
    const bool sent = put(NULL, pubsub, item, size, key);
    if (!sent) wk_trace_item(WK_TRACE_DROP, pubsub, item, size, pubsub->ring.length);
    wk_port_unlock(key);
    return sent;
}

static void cancel_send(wk_frame *frame) {
    wk_pubsub *const pubsub = frame->waiter.object;
    const wk_key key = wk_port_lock();
    wk_give_up_turn(&pubsub->senders, frame);
    offer_turn(pubsub);
    wk_port_unlock(key);
}

wk_poll wk_pubsub_poll_send(wk_frame *frame, wk_pubsub *pubsub, const void *item, size_t size) {
    if (pubsub->full != WK_FULL_WAIT) {
        wk_pubsub_post_sized(pubsub, item, size);
        return WK_READY;
    }
    const wk_key key = wk_port_lock();
    const bool sent = put(frame, pubsub, item, size, key);
    if (!sent && frame) wk_wait_in(&pubsub->senders, frame, pubsub, cancel_send);
    wk_port_unlock(key);
    return sent ? WK_READY : WK_PENDING;
}

static void take(wk_subscriber *subscriber, void *item, size_t size) {
    wk_pubsub *const pubsub = subscriber->pubsub;
    const uint32_t age = age_for(subscriber);
    const uint64_t wanted = subscriber->next > pubsub->cleared ? subscriber->next : pubsub->cleared;
    subscriber->missed = pubsub->oldest + age - wanted;
    if (subscriber->missed) wk_port_trace(WK_TRACE_LAG, pubsub, NULL, subscriber->missed);

    __builtin_memcpy(item, wk_ring_item(&pubsub->ring, age, size), size);
    subscriber->next = pubsub->oldest + age + 1;
    --*readers_at(pubsub, age);
    ++*readers_at(pubsub, age + 1);
    free_unneeded(pubsub);
    wk_trace_item(WK_TRACE_RECV, pubsub, item, size, pubsub->ring.length);
    offer_turn(pubsub);
}

wk_poll wk_pubsub_poll_recv(wk_frame *frame, wk_subscriber *subscriber, void *item, size_t size) {
    WK_REQUIRE(subscriber->cleanup.link, "a subscriber must subscribe before it receives");
    wk_pubsub *const pubsub = subscriber->pubsub;
    wk_require_size(size, pubsub->ring.item_size);
    const wk_key key = wk_port_lock();
    const bool served = age_for(subscriber) < pubsub->ring.length;
    if (served) {
        take(subscriber, item, size);
        wk_broadcast_end_wait(&pubsub->receivers, frame, key);
    } else if (frame) {
        wk_broadcast_wait(&pubsub->receivers, frame, key);
    }
    wk_port_unlock(key);
    return served ? WK_READY : WK_PENDING;
}

void wk_pubsub_clear(wk_pubsub *pubsub) {
    const wk_key key = wk_port_lock();
    while (pubsub->ring.length) discard_oldest(pubsub);
    pubsub->cleared = pubsub->oldest;
    wk_trace(WK_TRACE_CLEAR, pubsub);
    offer_turn(pubsub);
    wk_port_unlock(key);
}
