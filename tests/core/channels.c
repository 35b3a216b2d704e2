// Channels and signals.
#include "tests/core/actors.h"

static wk_channel ch = WK_CHANNEL(int, 2, WK_FULL_WAIT);
static wk_signal sig = WK_SIGNAL(int);

struct sender {
    wk_frame frame;
    int value, last;
};

static WK_ASYNC(sender, self) {
    do {
        WK_AWAIT(wk_channel_send(&ch, &self->value));
    } while (self->value++ < self->last);
}
WK_END

struct receiver {
    wk_frame frame;
    const char *name;
    bool from_signal;
};

static WK_ASYNC(receiver, self) {
    int value;
    WK_AWAIT(self->from_signal ? wk_signal_recv(&sig, &value) : wk_channel_recv(&ch, &value));
    wk_rig_note("%s has %d", self->name, value);
}
WK_END

static WK_TASK(sender) s, t, u;
static WK_TASK(receiver) a, b, c;

static wk_executor *start(const char *shown) {
    wk_executor *const thread = wk_rig_simple(shown);
    WK_RIG_NAME(ch);
    WK_RIG_NAME(sig);
    return thread;
}

static bool post(int value) {
    return wk_channel_post(&ch, &value);
}

// Gives -1 if there is nothing to take.
static int take(void) {
    int value = -1;
    (void)wk_channel_try_recv(&ch, &value);
    return value;
}

START_TEST(a_full_channel_follows_its_policy) {
    static const struct {
        const char *trace;
        int oldest;
    } cases[] = {
        [WK_FULL_WAIT] = {"send ch 1, send ch 2, wait s ch", 1},
        [WK_FULL_DROP] = {"send ch 1, send ch 2, drop ch 3, exit s", 1},
        [WK_FULL_DROP_OLDEST] = {"send ch 1, send ch 2, evict ch 1, send ch 3, exit s", 2},
    };
    ch.full = (wk_full)_i;
    WK_RIG_SPAWN(start("send drop evict wait exit"), s, sender, .value = 1, .last = 3);
    WK_ASSERT_RUN(cases[_i].trace);
    ck_assert_uint_eq(wk_channel_length(&ch), 2);
    ck_assert_int_eq(take(), cases[_i].oldest);
    ck_assert_int_eq(take(), cases[_i].oldest + 1);
    ck_assert_int_eq(take(), -1);
}
END_TEST

START_TEST(try_and_post_never_wait) {
    static const char *const traces[] = {
        [WK_FULL_WAIT] = "drop ch 4",
        [WK_FULL_DROP] = "drop ch 3, drop ch 4",
        [WK_FULL_DROP_OLDEST] = "evict ch 1, evict ch 2",
    };
    ch.full = (wk_full)_i;
    start("drop evict");
    ck_assert(post(1) && wk_channel_try_send(&ch, &(int){2}));
    ck_assert(wk_channel_try_send(&ch, &(int){3}) == (ch.full != WK_FULL_WAIT));
    ck_assert(post(4) == (ch.full == WK_FULL_DROP_OLDEST));
    WK_ASSERT_TRACE(traces[_i]);
}
END_TEST

START_TEST(receivers_sleep_until_it_is_their_turn) {
    wk_executor *const thread = start("wake");
    WK_RIG_SPAWN(thread, a, receiver, .name = "a");
    WK_RIG_SPAWN(thread, b, receiver, .name = "b");
    WK_RIG_SPAWN(thread, c, receiver, .name = "c");
    wk_rig_run(0);
    post(1);
    post(2);
    WK_ASSERT_RUN("wake a, wake b, a has 1, b has 2");
}
END_TEST

START_TEST(neither_an_urgent_newcomer_nor_a_stray_wake_overtakes_a_receiver) {
    wk_executor *const thread = start("wait still");
    wk_executor *const high = wk_rig_executor("high", 0, 0);
    WK_RIG_SPAWN(thread, a, receiver, .name = "a");
    WK_ASSERT_RUN("wait a ch");
    WK_RIG_SPAWN(high, b, receiver, .name = "b");
    WK_ASSERT_RUN("wait b ch");
    post(1);
    ck_assert_int_eq(take(), -1);
    wake_task(&b.task);
    WK_RIG_SPAWN(high, c, receiver, .name = "c");
    WK_ASSERT_RUN("still b, wait c ch, a has 1");
    post(2);
    WK_ASSERT_RUN("b has 2");
}
END_TEST

START_TEST(no_newcomer_overtakes_a_sender) {
    wk_executor *const thread = start("wait send drop");
    wk_executor *const high = wk_rig_executor("high", 0, 0);
    WK_RIG_SPAWN(thread, s, sender, .value = 1, .last = 3);
    WK_ASSERT_RUN("send ch 1, send ch 2, wait s ch");
    take();
    take();
    ck_assert(!wk_channel_try_send(&ch, &(int){8}) && !post(9));
    WK_RIG_SPAWN(high, t, sender, .value = 4);
    WK_ASSERT_RUN("drop ch 9, wait t ch, send ch 3, send ch 4");
}
END_TEST

START_TEST(clearing_lets_waiting_senders_in) {
    wk_executor *const thread = start("");
    WK_RIG_SPAWN(thread, s, sender, .value = 1, .last = 3);
    WK_RIG_SPAWN(thread, t, sender, .value = 4);
    WK_RIG_SPAWN(thread, u, sender, .value = 5);
    wk_rig_run(0);
    wk_rig_show("clear wake send");
    wk_channel_clear(&ch);
    WK_ASSERT_RUN("clear ch, wake s, send ch 3, wake t, send ch 4");
    ck_assert_int_eq(take(), 3);
}
END_TEST

START_TEST(a_signal_holds_the_latest_value_and_one_receive_takes_it) {
    wk_executor *const thread = start("evict");
    WK_RIG_SPAWN(thread, a, receiver, .name = "a", .from_signal = true);
    WK_RIG_SPAWN(thread, b, receiver, .name = "b", .from_signal = true);
    wk_signal_send(&sig, &(int){1});
    wk_signal_send(&sig, &(int){2});
    WK_ASSERT_RUN("evict sig 1, a has 2");
    wk_signal_send(&sig, &(int){3});
    WK_ASSERT_RUN("b has 3");
    int value = 0;
    ck_assert(!wk_signal_try_recv(&sig, &value));
    wk_signal_send(&sig, &(int){4});
    ck_assert(wk_signal_try_recv(&sig, &value) && value == 4);
}
END_TEST

START_TEST(clearing_a_signal_keeps_its_waiters_even_a_woken_one) {
    wk_executor *const thread = start("wake still");
    WK_RIG_SPAWN(thread, a, receiver, .name = "a", .from_signal = true);
    WK_RIG_SPAWN(thread, b, receiver, .name = "b", .from_signal = true);
    wk_rig_run(0);
    wk_signal_send(&sig, &(int){1});
    wk_signal_clear(&sig);
    WK_ASSERT_RUN("wake a, still a");
    wk_signal_send(&sig, &(int){2});
    WK_ASSERT_RUN("wake a, a has 2");
}
END_TEST

START_TEST(items_of_any_size_go_round_the_ring_whole) {
    struct odd {
        char text[13];
    } room[3], got;
    wk_channel odd = {.ring = {.items = room, .item_size = sizeof got, .capacity = 3}};
    start("");
    for (int i = 0; i < 10; i++) {
        struct odd sent = {"twelve bytes"};
        sent.text[0] = sent.text[11] = (char)('a' + i);
        ck_assert(wk_channel_post(&odd, &sent));
        if (i < 2) continue;
        ck_assert(wk_channel_try_recv(&odd, &got));
        ck_assert(got.text[0] == 'a' + i - 2 && got.text[11] == got.text[0]);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_full_channel_follows_its_policy, 0, 3);
    tcase_add_loop_test(tests, try_and_post_never_wait, 0, 3);
    tcase_add_test(tests, receivers_sleep_until_it_is_their_turn);
    tcase_add_test(tests, neither_an_urgent_newcomer_nor_a_stray_wake_overtakes_a_receiver);
    tcase_add_test(tests, no_newcomer_overtakes_a_sender);
    tcase_add_test(tests, clearing_lets_waiting_senders_in);
    tcase_add_test(tests, a_signal_holds_the_latest_value_and_one_receive_takes_it);
    tcase_add_test(tests, clearing_a_signal_keeps_its_waiters_even_a_woken_one);
    tcase_add_test(tests, items_of_any_size_go_round_the_ring_whole);
}
