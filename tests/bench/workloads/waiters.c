// N tasks wait on one sync object. An operation is one of them being served.
#include "tests/bench/bench.h"

typedef enum { SIGNAL, CHANNEL, WATCH, PUBSUB, MUTEX, SEMAPHORE } kind;
static const char *const kinds[] = {"signal", "channel",   "watch", "pubsub",
                                    "mutex",  "semaphore", nullptr};

static wk_signal latest = WK_SIGNAL(uint32_t);
static wk_channel channel = WK_CHANNEL(uint32_t, 4, WK_FULL_WAIT);
static wk_watch watch = WK_WATCH(uint32_t);
static wk_pubsub pubsub = WK_PUBSUB(uint32_t, 4, WK_FULL_WAIT);
static wk_mutex mutex;
static wk_semaphore semaphore = WK_SEMAPHORE(1);

struct waiter {
    wk_frame frame;
    wk_trial *trial;
    kind kind;
    uint64_t turn;
    uint32_t item;
    wk_watch_reader reader;
    wk_subscriber subscriber;
    wk_permit permit;
};

static wk_poll poll_object(wk_frame *frame, struct waiter *self) {
    switch (self->kind) {
    case SIGNAL: return wk_channel_poll_recv(frame, &latest.channel, WK_ITEM(&self->item));
    case CHANNEL: return wk_channel_poll_recv(frame, &channel, WK_ITEM(&self->item));
    case WATCH: return wk_watch_poll_recv(frame, &watch, &self->reader, WK_ITEM(&self->item));
    case PUBSUB: return wk_pubsub_poll_recv(frame, &self->subscriber, WK_ITEM(&self->item));
    case MUTEX: return wk_mutex_poll_lock(frame, &mutex);
    default: return wk_semaphore_poll_acquire(frame, &semaphore, &self->permit);
    }
}

static WK_ASYNC(waiter, self) {
    if (self->kind == PUBSUB) wk_subscribe(&self->frame, &self->subscriber, &pubsub);
    for (;;) {
        WK_AWAIT(poll_object(WK_HERE, self));
        wk_trial_count_turn(self->trial, &self->turn);
        // A lock is held for one turn of the executor, so that the others queue for it.
        if (self->kind >= MUTEX) WK_AWAIT(wk_yield());
        if (self->kind == MUTEX) wk_mutex_unlock(&mutex);
        if (self->kind == SEMAPHORE) wk_permit_release(&self->permit);
    }
}
WK_END

struct sender {
    wk_frame frame;
    wk_trial *trial;
    kind kind;
    uint32_t item;
};

static WK_ASYNC(sender, self) {
    for (wk_trial_begin(self->trial); self->kind < MUTEX; self->item++) {
        if (self->kind == SIGNAL) wk_signal_send(&latest, &self->item);
        if (self->kind == CHANNEL) wk_channel_post(&channel, &self->item);
        if (self->kind == WATCH) wk_watch_send(&watch, &self->item);
        if (self->kind == PUBSUB) wk_pubsub_post(&pubsub, &self->item);
        WK_AWAIT(wk_yield());
    }
}
WK_END

void wk_bench_waiters(wk_executor *executor, wk_trial *trial) {
    const kind chosen = (kind)wk_trial_variant(trial->variant, kinds);
    WK_TASK(waiter) *const tasks = wk_trial_room(trial, sizeof *tasks);
    for (uint32_t i = 0; i < trial->size; i++) {
        WK_SPAWN(executor, &tasks[i], waiter, .trial = trial, .kind = chosen, .turn = i);
    }
    WK_TASK(sender) sending = {};
    WK_SPAWN(executor, &sending, sender, .trial = trial, .kind = chosen);
    wk_executor_run(executor);
}
