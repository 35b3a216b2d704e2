// Random senders, receivers, lockers and cancellations over tiers and cores. A model follows the
// trace: every value must be accounted for, nobody overtaken, and nobody left asleep in vain.
#include <glib.h>

#include "tests/core/actors.h"

constexpr int ACTORS = 12;
constexpr int ROUNDS = 60;
constexpr int PERMITS = 3;
constexpr int MOST_VALUES = ROUNDS * ACTORS * 32;
typedef enum { SEND, RECV, LOCK, ACQUIRE, DEED_COUNT } deed;

static wk_channel channel = WK_CHANNEL(int, 4, WK_FULL_WAIT);
static wk_mutex mutex;
static wk_semaphore semaphore = WK_SEMAPHORE(PERMITS);

struct actor {
    wk_frame frame;
    int deeds_left, value;
    deed deed;
    wk_permit permit;
    wk_deferred leaving;
    WK_ARMS(2) arms;
};
static WK_TASK(actor) actors[ACTORS];

static struct {
    GRand *random;
    GQueue lines[DEED_COUNT], queued;
    int holders[DEED_COUNT];
    int values_made, cancelled_in_line, served_from_line;
    // What the tasks and handlers were told, and what the trace says was dropped.
    uint8_t sent[MOST_VALUES], received[MOST_VALUES], dropped[MOST_VALUES];
} model;

static int below(int limit) {
    return g_rand_int_range(model.random, 0, limit);
}

static wk_time up_to(int limit) {
    return (wk_time)below(limit + 1);
}

static int new_value(void) {
    HOLDS(model.values_made < MOST_VALUES);
    return model.values_made++;
}

// `who` is null for a handler.
static void serve(deed what, const struct actor *who) {
    GQueue *const line = &model.lines[what];
    if (g_queue_is_empty(line)) return;
    HOLDS(g_queue_pop_head(line) == who);
    model.served_from_line++;
}

// The actor that this frame or item is part of, if any.
static struct actor *owner_of(const void *part) {
    const size_t index = ((uintptr_t)part - (uintptr_t)actors) / sizeof actors[0];
    return index < ACTORS ? &actors[index].self : nullptr;
}

static void follow(void *context, int kind, const void *subject, const void *object,
                   uint64_t value) {
    (void)context, (void)value;
    struct actor *const waiter = owner_of(subject);
    if (kind == WK_TRACE_WAKER_STORED) {
        g_queue_push_tail(&model.lines[waiter->deed], waiter);
    } else if (kind == WK_TRACE_WAKER_DROPPED) {
        HOLDS(g_queue_remove(&model.lines[waiter->deed], waiter));
        model.cancelled_in_line++;
    } else if (kind == WK_TRACE_SEND) {
        serve(SEND, owner_of(object));
        g_queue_push_tail(&model.queued, GINT_TO_POINTER(*(const int *)object)); // NOLINT
        HOLDS(model.queued.length <= channel.ring.capacity);
    } else {
        const int item = *(const int *)object;
        if (kind == WK_TRACE_RECV) {
            serve(RECV, owner_of(object));
        } else {
            model.dropped[item]++;
        }
        if (kind == WK_TRACE_DROP) return;
        HOLDS(model.queued.length && GPOINTER_TO_INT(g_queue_pop_head(&model.queued)) == item);
    }
}

static void leave(void *argument) {
    const struct actor *self = argument;
    model.holders[self->deed]--;
}

// Permits are handed over in order, but their holders may be polled in another.
static void enter(struct actor *self) {
    const int permits = self->deed == LOCK ? 1 : PERMITS;
    GQueue *const line = &model.lines[self->deed];
    const int place = g_queue_index(line, self);
    model.served_from_line += g_queue_remove(line, self);
    model.holders[self->deed]++;
    HOLDS(model.holders[self->deed] + MAX(place, 0) <= permits);
    wk_defer(&self->frame, &self->leaving, leave, self);
}

static wk_poll poll_deed(wk_frame *WK_HERE, struct actor *self) {
    switch (self->deed) {
    case SEND: return wk_channel_send(&channel, &self->value);
    case RECV: return wk_channel_recv(&channel, &self->value);
    case LOCK: return wk_mutex_lock(&mutex);
    default: return wk_semaphore_acquire(&semaphore, &self->permit);
    }
}

static WK_ASYNC(actor, self) {
    while (self->deeds_left--) {
        wk_work(up_to(3));
        self->deed = (deed)below(DEED_COUNT);
        self->value = new_value();
        WK_AWAIT(wk_timeout(self->arms, below(2) ? WK_NEVER : up_to(15), poll_deed(WK_HERE, self)));
        if (wk_timed_out(self->arms)) continue;
        if (self->deed == SEND) model.sent[self->value]++;
        if (self->deed == RECV) model.received[self->value]++;
        if (self->deed < LOCK) continue;
        enter(self);
        WK_AWAIT(wk_sleep(up_to(12)));
        wk_cleanup_run(&self->leaving.cleanup);
        wk_permit_release(self->deed == LOCK ? &mutex.permit : &self->permit);
    }
}
WK_END

static void meddle(wk_line *) {
    int value = new_value();
    wk_task *const target = &actors[below(ACTORS)].task;
    switch (below(4)) {
    case 0:
        (void)wk_channel_post(&channel, &value);
        model.sent[value]++;
        break;
    case 1:
        if (wk_channel_try_recv(&channel, &value)) model.received[value]++;
        break;
    case 2: wake_task(target); break;
    default: wk_task_cancel(target); break;
    }
    wk_work(up_to(2));
}

static void assert_nobody_waits_in_vain(void) {
    ck_assert_uint_eq(wk_channel_length(&channel), model.queued.length);
    ck_assert(!model.lines[RECV].length || !model.queued.length);
    ck_assert(!model.lines[SEND].length || model.queued.length == channel.ring.capacity);
    ck_assert(!model.lines[LOCK].length && !model.lines[ACQUIRE].length);
    ck_assert(mutex.semaphore.spare == 0 && semaphore.spare == PERMITS - 1);
}

static void assert_every_value_is_accounted_for(void) {
    for (int i = 0; i < ACTORS; i++) wk_task_cancel(&actors[i].task);
    wk_rig_run(WK_NEVER);
    for (int value; wk_channel_try_recv(&channel, &value);) model.received[value]++;
    for (int value = 0; value < model.values_made; value++) {
        HOLDS(model.sent[value] <= 1);
        HOLDS(model.sent[value] == model.received[value] + model.dropped[value]);
    }
    ck_assert(model.cancelled_in_line > 20 && model.served_from_line > 20);
}

START_TEST(every_value_is_accounted_for_and_nobody_is_overtaken) {
    static const int followed[] = {WK_TRACE_WAKER_STORED, WK_TRACE_WAKER_DROPPED,
                                   WK_TRACE_SEND,         WK_TRACE_RECV,
                                   WK_TRACE_DROP,         WK_TRACE_DROP_OLDEST};
    static const wk_tier tiers[] = {WK_TIER_THREAD, 7, 2};
    constexpr int TIERS = WK_COUNT_OF(tiers);
    static wk_ranking ranking;
    model.random = g_rand_new_with_seed((guint32)_i);
    channel.full = (wk_full)(_i % 3);
    channel.ring.capacity = 1 + (uint32_t)below(4);
    const uint8_t cores = (uint8_t)(1 + below(3));
    wk_rig_new((wk_chip_config){.core_count = cores, .poll_cost = up_to(1), .irq_cost = up_to(1)});
    for (size_t i = 0; i < WK_COUNT_OF(followed); i++) wk_rig_spy(followed[i], follow);

    wk_executor *executors[WK_MAX_CORES][TIERS] = {};
    wk_line *handlers[WK_MAX_CORES] = {};
    for (uint8_t core = 0; core < cores; core++) {
        for (int i = 0; i < TIERS; i++) executors[core][i] = wk_rig_executor("", core, tiers[i]);
        handlers[core] = wk_rig_handler("", core, (wk_tier)below(9), meddle);
    }
    wk_executor_set_order(executors[0][0], &ranking, WK_ORDER_PRIORITY);
    for (int i = 0; i < ACTORS; i++) actors[i].task.priority = (uint8_t)below(3);

    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < ACTORS; i++) {
            wk_executor *const executor = executors[below(cores)][below(TIERS)];
            WK_SPAWN(executor, &actors[i], actor, .deeds_left = 10);
        }
        for (int i = 0; i < 20; i++) {
            wk_rig_run(wk_after(up_to(10)));
            wk_line_raise(handlers[below(cores)]);
        }
        wk_rig_run(WK_NEVER);
        assert_nobody_waits_in_vain();
    }
    assert_every_value_is_accounted_for();
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_value_is_accounted_for_and_nobody_is_overtaken, 0, 30);
}
