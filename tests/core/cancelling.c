// Cancels each awaitable at each of its steps, in each way, with another waiter behind it.
//
// What they wait for comes at time 10. The cancellation is at 3 or at 15, and to catch the victim
// between its wake and its poll, another task hogs the executor from 5 to 20.
#include "hal_sim/devices/dma.h"
#include "hal_sim/devices/pin.h"
#include "tests/core/actors.h"

typedef enum { UNPOLLED, WAITING, WOKEN, COMPLETED, STEP_COUNT } step;
typedef enum { BY_TASK_CANCEL, BY_SELECT, BY_TIMEOUT, WAY_COUNT } way;
constexpr int EARLY = 3;
constexpr int HOG_START = 5;
constexpr int SUPPLY = 10;
constexpr int LATE = 15;
constexpr int HOG_END = 20;
constexpr int SETTLED = 50;

static wk_channel channel = WK_CHANNEL(int, 1, WK_FULL_WAIT);
static wk_signal news = WK_SIGNAL(int), stop = WK_SIGNAL(int);
static wk_watch watch = WK_WATCH(int);
static wk_pubsub pubsub = WK_PUBSUB(int, 1, WK_FULL_WAIT);
static wk_mutex mutex;
static wk_semaphore semaphore = WK_SEMAPHORE(1);
static wk_pin pin;
static wk_dma dma;

// The test's own.
static wk_frame own_frame;
static wk_subscriber own_subscriber;
static wk_permit own_permit;
static int item = 1;

struct child {
    wk_frame frame;
    int value;
};

static WK_ASYNC(child, self) {
    WK_AWAIT(wk_mutex_lock(&mutex));
    WK_AWAIT(wk_channel_recv(&channel, &self->value));
}
WK_END

struct waiter {
    wk_frame frame;
    way way;
    wk_time limit;
    bool idle, started, served;
    int value;
    wk_ticker ticker;
    wk_permit permit;
    wk_subscriber subscriber;
    wk_watch_reader reader;
    struct child child;
    WK_ARMS(2) outer, inner;
};

#define AWAITABLE(name, awaitable)                                \
    static wk_poll name(wk_frame *WK_HERE, struct waiter *self) { \
        (void)self;                                               \
        return awaitable;                                         \
    }

AWAITABLE(sleeping, wk_sleep_until(SUPPLY))
AWAITABLE(channel_recv, wk_channel_recv(&channel, &self->value))
AWAITABLE(channel_send, wk_channel_send(&channel, &self->value))
AWAITABLE(signal_recv, wk_signal_recv(&news, &self->value))
AWAITABLE(watch_recv, wk_watch_recv(&watch, &self->reader, &self->value))
AWAITABLE(pubsub_send, wk_pubsub_send(&pubsub, &self->value))
AWAITABLE(mutex_lock, wk_mutex_lock(&mutex))
AWAITABLE(acquiring, wk_semaphore_acquire(&semaphore, &self->permit))
AWAITABLE(pin_wait, wk_pin_wait(&pin, WK_PIN_RISING))
AWAITABLE(transferring, wk_dma_transfer(&dma, SUPPLY))
AWAITABLE(calling, wk_call(&self->child, child))
AWAITABLE(selecting, wk_select(self->inner, wk_sleep(1000), wk_mutex_lock(&mutex)))
AWAITABLE(joining, wk_join(self->inner, wk_sleep_until(SUPPLY), wk_mutex_lock(&mutex)))
AWAITABLE(timing, wk_timeout(self->inner, 1000, wk_channel_recv(&channel, &self->value)))

static wk_poll ticking(wk_frame *frame, struct waiter *self) {
    if (!self->started) wk_ticker_start(&self->ticker, SUPPLY);
    self->ticker.deadline = 1;
    return wk_poll_tick(frame, &self->ticker);
}

static wk_poll pubsub_recv(wk_frame *WK_HERE, struct waiter *self) {
    if (!self->started) wk_subscribe(WK_HERE, &self->subscriber, &pubsub);
    return wk_pubsub_recv(&self->subscriber, &self->value);
}

static void fill_channel(void) {
    ck_assert(wk_channel_post(&channel, &item));
}

static void empty_channel(void) {
    ck_assert(wk_channel_try_recv(&channel, &item));
}

static void send_signal(void) {
    wk_signal_send(&news, &item);
}

static void send_watch(void) {
    wk_watch_send(&watch, &item);
}

static void publish(void) {
    ck_assert(wk_pubsub_post(&pubsub, &item));
}

static void fill_pubsub(void) {
    wk_subscribe(&own_frame, &own_subscriber, &pubsub);
    publish();
}

static void empty_pubsub(void) {
    ck_assert(wk_pubsub_try_recv(&own_subscriber, &item));
}

static void take_locks(void) {
    ck_assert(wk_mutex_try_lock(&own_frame, &mutex));
    ck_assert(wk_semaphore_try_acquire(&own_frame, &semaphore, &own_permit));
}

static void release_locks(void) {
    wk_frame_drop(&own_frame);
}

static void toggle_pin(void) {
    wk_pin_toggle(&pin);
}

static const struct kind {
    wk_poll (*poll)(wk_frame *, struct waiter *);
    void (*supply)(void); // null if time alone does it
    bool uses_up;         // one supply serves one waiter
    void (*block)(void);
} kinds[] = {
    {.poll = sleeping},
    {.poll = ticking},
    {.poll = transferring},
    {channel_recv, fill_channel, .uses_up = true},
    {channel_send, empty_channel, .uses_up = true, .block = fill_channel},
    {signal_recv, send_signal, .uses_up = true},
    {watch_recv, .supply = send_watch},
    {pubsub_recv, .supply = publish},
    {pubsub_send, empty_pubsub, .uses_up = true, .block = fill_pubsub},
    {mutex_lock, release_locks, .block = take_locks},
    {acquiring, release_locks, .block = take_locks},
    {pin_wait, .supply = toggle_pin},
    {calling, fill_channel, .uses_up = true},
    {selecting, release_locks, .block = take_locks},
    {joining, release_locks, .block = take_locks},
    {timing, fill_channel, .uses_up = true},
};
static const struct kind *kind;

// Is never ready, so that it can be cancelled even after the awaitable has completed.
static wk_poll attempt(wk_frame *frame, struct waiter *self) {
    if (self->idle || self->served) return WK_PENDING;
    self->served = kind->poll(frame, self) == WK_READY;
    self->started = true;
    return WK_PENDING;
}

static WK_ASYNC(waiter, self) {
    if (self->way == BY_SELECT) {
        WK_AWAIT(wk_select(self->outer, wk_signal_recv(&stop, &item), attempt(WK_HERE, self)));
    } else if (self->way == BY_TIMEOUT) {
        WK_AWAIT(wk_timeout(self->outer, self->limit, attempt(WK_HERE, self)));
    } else {
        WK_AWAIT(attempt(WK_HERE, self));
    }
    // The task lives on, so that its exit cannot hide what the arm has left behind.
    WK_AWAIT(wk_park());
}
WK_END

static WK_TASK(waiter) victim, next;

static void cancel_victim_at(wk_time time) {
    wk_rig_run(time);
    if (victim.self.way == BY_TASK_CANCEL) wk_task_cancel(&victim.task);
    if (victim.self.way == BY_SELECT) wk_signal_send(&stop, &item);
}

static void assert_nothing_is_left(void) {
    wk_rig_show("wake enter");
    WK_ASSERT_RUN("");
    ck_assert(!victim.task.dues && !next.task.dues && !dma.transfers.first);
    ck_assert(!channel.senders.first && !channel.receivers.first && !news.channel.receivers.first);
    ck_assert(!watch.readers.waiters.first && !pin.rising.waiters.first);
    ck_assert(!pubsub.senders.first && !pubsub.receivers.waiters.first);
    wk_unsubscribe(&own_subscriber);
    ck_assert(!pubsub.ring.length && !pubsub.caught_up && !news.channel.ring.length);
    ck_assert_uint_eq(wk_channel_length(&channel), kind->poll == channel_send);
    take_locks();
    ck_assert(!wk_mutex_try_lock(nullptr, &mutex));
    ck_assert(!wk_semaphore_try_acquire(nullptr, &semaphore, &(wk_permit){}));
}

START_TEST(cancelling_leaves_nothing_armed_held_or_lost) {
    static WK_TASK(errand) hog;
    const step when = (step)(_i % STEP_COUNT);
    const way how = (way)(_i / STEP_COUNT % WAY_COUNT);
    const wk_time time = when <= WAITING ? EARLY : LATE;
    kind = &kinds[_i / STEP_COUNT / WAY_COUNT];

    wk_chip *const chip = wk_rig_new((wk_chip_config){});
    wk_executor *const thread = wk_rig_executor("main", 0, WK_TIER_THREAD);
    wk_dma_init(&dma, chip, 0, 0, 1);
    if (kind->block) kind->block();
    WK_RIG_SPAWN(thread, victim, waiter, .way = how, .limit = time, .idle = when == UNPOLLED);
    WK_RIG_SPAWN(thread, next, waiter);
    if (when == WOKEN)
        WK_RIG_SPAWN(thread, hog, errand, .at = HOG_START, .work = HOG_END - HOG_START);

    if (time == EARLY) cancel_victim_at(EARLY);
    wk_rig_run(SUPPLY - 1);
    ck_assert(!victim.self.served && !next.self.served);
    wk_rig_run(SUPPLY);
    if (kind->supply) kind->supply();
    if (time == LATE) cancel_victim_at(LATE);
    wk_rig_run(SETTLED);

    // A timeout polls its body first, so it cannot come between a wake and its poll.
    ck_assert(victim.self.served == (when == COMPLETED || (when == WOKEN && how == BY_TIMEOUT)));
    if (victim.self.served && kind->uses_up) {
        ck_assert(!next.self.served);
        kind->supply();
        wk_rig_run(SETTLED);
    }
    ck_assert(next.self.served);
    wk_task_cancel(&next.task);
    wk_rig_run(SETTLED);
    assert_nothing_is_left();
}
END_TEST

struct restless {
    wk_frame frame;
    wk_ticker ticker;
    WK_ARMS(2) arms;
};

static WK_ASYNC(restless, self) {
    wk_ticker_start(&self->ticker, 10);
    do {
        WK_AWAIT(wk_timeout(self->arms, 4, wk_tick(&self->ticker)));
    } while (wk_timed_out(self->arms));
    wk_rig_note("tick");
    WK_AWAIT(wk_select(self->arms, wk_yield(), wk_mutex_lock(&mutex)));
    WK_AWAIT(wk_park());
}
WK_END

START_TEST(a_cancelled_tick_is_not_lost_and_a_cancelled_yield_costs_one_poll) {
    static WK_TASK(restless) t;
    WK_RIG_SPAWN(wk_rig_simple("timeout park"), t, restless);
    WK_ASSERT_RUN("@4 timeout t, @8 timeout t, @10 tick, park t, park t");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, cancelling_leaves_nothing_armed_held_or_lost, 0,
                        (int)WK_COUNT_OF(kinds) * WAY_COUNT * STEP_COUNT);
    tcase_add_test(tests, a_cancelled_tick_is_not_lost_and_a_cancelled_yield_costs_one_poll);
}
