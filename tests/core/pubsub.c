// Pubsubs.
#include <glib.h>

#include "tests/core/actors.h"

static wk_pubsub bus = WK_PUBSUB(int, 2, WK_FULL_WAIT);

struct listener {
    wk_frame frame;
    const char *name;
    wk_time late;
    wk_subscriber subscriber;
};

static WK_ASYNC(listener, self) {
    wk_subscribe(&self->frame, &self->subscriber, &bus);
    if (self->late) WK_AWAIT(wk_sleep(self->late));
    for (;;) {
        int value;
        WK_AWAIT(wk_pubsub_recv(&self->subscriber, &value));
        wk_rig_note("%s has %d", self->name, value);
    }
}
WK_END

struct publisher {
    wk_frame frame;
    int value, last;
};

static WK_ASYNC(publisher, self) {
    for (; self->value <= self->last; self->value++) {
        WK_AWAIT(wk_pubsub_send(&bus, &self->value));
        WK_AWAIT(wk_sleep(1));
    }
}
WK_END

static WK_TASK(listener) a, b;
static WK_TASK(publisher) p, q;

static wk_executor *start(const char *shown) {
    wk_executor *const thread = wk_rig_simple(shown);
    WK_RIG_NAME(bus);
    return thread;
}

START_TEST(a_slow_subscriber_meets_the_policy) {
    static const char *const traces[] = {
        [WK_FULL_WAIT] = "a has 1, @1 a has 2, @10 b has 1, b has 2, a has 3, b has 3, "
                         "@11 a has 4, b has 4",
        [WK_FULL_DROP] = "a has 1, @1 a has 2, @2 drop bus 3, @3 drop bus 4, @10 b has 1, b has 2",
        [WK_FULL_DROP_OLDEST] = "a has 1, @1 a has 2, @2 evict bus 1, a has 3, @3 evict bus 2, "
                                "a has 4, @10 lag bus 2, b has 3, b has 4",
    };
    bus.full = (wk_full)_i;
    wk_executor *const thread = start("drop evict lag");
    WK_RIG_SPAWN(thread, a, listener, .name = "a");
    WK_RIG_SPAWN(thread, b, listener, .name = "b", .late = 10);
    WK_RIG_SPAWN(thread, p, publisher, .value = 1, .last = 4);
    WK_ASSERT_RUN(traces[_i]);
}
END_TEST

START_TEST(a_message_sent_before_a_subscription_is_not_kept_for_it) {
    wk_executor *const thread = start("subscribe");
    WK_RIG_SPAWN(thread, p, publisher, .value = 1, .last = 6);
    WK_ASSERT_RUN_TO(4, "");
    WK_RIG_SPAWN(thread, a, listener, .name = "a");
    WK_ASSERT_RUN("@4 subscribe bus, @5 a has 6");
}
END_TEST

START_TEST(clearing_or_unsubscribing_lets_senders_in_by_turns) {
    wk_executor *const thread = start("");
    WK_RIG_SPAWN(thread, a, listener, .name = "a", .late = WK_NEVER);
    WK_RIG_SPAWN(thread, p, publisher, .value = 1, .last = 2);
    WK_RIG_SPAWN(thread, q, publisher, .value = 8, .last = 9);
    wk_rig_run(5);
    wk_rig_show("clear unsubscribe send");
    if (_i) {
        wk_task_cancel(&a.task);
    } else {
        wk_pubsub_clear(&bus);
    }
    ck_assert(!wk_pubsub_try_send(&bus, &(int){}));
    WK_ASSERT_RUN(_i ? "@5 unsubscribe bus, send bus 2, send bus 9"
                     : "@5 clear bus, send bus 2, send bus 9");
}
END_TEST

// The model gives each subscriber a range of its own, of the messages that it has yet to read.
// They are numbered as they are accepted, so each range ends at `sent`.
constexpr int SUBSCRIBERS = 4;

static struct member {
    wk_subscriber subscriber;
    bool subscribed;
    int next;
    uint64_t missed;
} members[SUBSCRIBERS];
static int sent;

static int backlog(const struct member *member) {
    return member->subscribed ? sent - member->next : 0;
}

static void try_to_post(wk_pubsub *pubsub) {
    const int capacity = (int)pubsub->ring.capacity;
    bool full = false;
    for (int i = 0; i < SUBSCRIBERS; i++) full |= backlog(&members[i]) == capacity;
    const bool accepted = !full || pubsub->full == WK_FULL_DROP_OLDEST;
    ck_assert(wk_pubsub_post(pubsub, &sent) == accepted);
    sent += accepted;
    for (struct member *member = members; member < members + SUBSCRIBERS; member++) {
        if (backlog(member) <= capacity) continue;
        member->next++;
        member->missed++;
    }
}

static void try_to_receive(struct member *member) {
    int value = -1;
    ck_assert(wk_pubsub_try_recv(&member->subscriber, &value) == (backlog(member) > 0));
    if (!backlog(member)) return;
    ck_assert(value == member->next && member->subscriber.missed == member->missed);
    member->next++;
    member->missed = 0;
}

static void catch_up(struct member *member) {
    member->next = sent;
    member->missed = 0;
}

START_TEST(random_use_agrees_with_a_queue_for_each_subscriber) {
    static wk_frame frame;
    wk_pubsub pubsub = WK_PUBSUB(int, 5, (wk_full)(_i % 3));
    pubsub.ring.capacity = 1 + 2 * (uint32_t)(_i / 3);
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    start("");
    for (int step = 0; step < 5000; step++) {
        struct member *const member = &members[g_rand_int_range(random, 0, SUBSCRIBERS)];
        const int dice = g_rand_int_range(random, 0, 100);
        if (dice == 0) {
            wk_pubsub_clear(&pubsub);
            for (int i = 0; i < SUBSCRIBERS; i++) catch_up(&members[i]);
        } else if (dice < 10) {
            wk_unsubscribe(&member->subscriber);
            member->subscribed = !member->subscribed;
            if (member->subscribed) wk_subscribe(&frame, &member->subscriber, &pubsub);
            catch_up(member);
        } else if (dice < 35) {
            try_to_post(&pubsub);
        } else if (member->subscribed) {
            try_to_receive(member);
        }
    }
    wk_frame_drop(&frame);
    ck_assert_uint_eq(pubsub.ring.length, 0);
    ck_assert_int_gt(sent, 100);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_slow_subscriber_meets_the_policy, 0, 3);
    tcase_add_test(tests, a_message_sent_before_a_subscription_is_not_kept_for_it);
    tcase_add_loop_test(tests, clearing_or_unsubscribing_lets_senders_in_by_turns, 0, 2);
    tcase_add_loop_test(tests, random_use_agrees_with_a_queue_for_each_subscriber, 0, 9);
}
