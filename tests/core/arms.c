// Select, join and timeout.
#include "tests/core/actors.h"

static wk_channel left = WK_CHANNEL(int, 2, WK_FULL_WAIT), right = WK_CHANNEL(int, 2, WK_FULL_WAIT);
static wk_mutex mutex;
static WK_TASK(errand) x;

static wk_executor *start(const char *shown) {
    wk_executor *const thread = wk_rig_simple(shown);
    WK_RIG_NAME(left);
    WK_RIG_NAME(right);
    WK_RIG_NAME(mutex);
    return thread;
}

struct chooser {
    wk_frame frame;
    int value;
    WK_ARMS(3) arms;
};

static WK_ASYNC(chooser, self) {
    WK_AWAIT(wk_select(self->arms, wk_channel_recv(&left, &self->value), wk_sleep(10),
                       wk_channel_recv(&right, &self->value)));
    wk_rig_note("arm %u has %d", wk_winner(self->arms), self->value);
}
WK_END

static WK_TASK(chooser) s;

START_TEST(select_polls_in_order_and_cancels_the_losers) {
    WK_RIG_SPAWN(start("wait leave arm disarm recv"), s, chooser);
    WK_ASSERT_RUN_TO(3, "wait s left, arm s 10, wait s right");
    wk_channel_post(&right, &(int){7});
    WK_ASSERT_RUN("@3 recv right 7, leave s left, disarm s 10, arm 2 has 7");
}
END_TEST

START_TEST(of_two_ready_arms_the_first_wins_and_the_other_keeps_its_value) {
    WK_RIG_SPAWN(start("recv"), s, chooser);
    if (_i) wk_rig_run(0);
    wk_channel_post(&right, &(int){7});
    wk_channel_post(&left, &(int){8});
    WK_ASSERT_RUN("recv left 8, arm 0 has 8");
    ck_assert_uint_eq(wk_channel_length(&right), 1);
}
END_TEST

START_TEST(arms_after_a_ready_one_are_never_started) {
    WK_RIG_SPAWN(start("wait arm"), s, chooser);
    wk_channel_post(&left, &(int){8});
    WK_ASSERT_RUN("arm 0 has 8");
}
END_TEST

struct octopus {
    wk_frame frame;
    wk_time t[8];
    WK_ARMS(8) arms;
};

#define NAP(index) wk_sleep(self->t[index])
#define EIGHT_NAPS NAP(0), NAP(1), NAP(2), NAP(3), NAP(4), NAP(5), NAP(6), NAP(7)

static WK_ASYNC(octopus, self) {
    WK_AWAIT(wk_select(self->arms, EIGHT_NAPS));
    self->t[wk_winner(self->arms)] = 20;
    WK_AWAIT(wk_join(self->arms, EIGHT_NAPS));
    WK_AWAIT(wk_select(self->arms, wk_sleep(100)));
}
WK_END

START_TEST(any_of_eight_arms_can_win_or_finish_last_and_arms_can_be_used_again) {
    static WK_TASK(octopus) t;
    WK_RIG_SPAWN(start("exit"), t, octopus, .t = {9, 9, 9, 9, 9, 9, 9, 9});
    t.self.t[_i] = 1;
    WK_ASSERT_RUN("@121 exit t");
    ck_assert_uint_eq(t.self.t[_i], 20);
}
END_TEST

struct gatherer {
    wk_frame frame;
    int a, b;
    WK_ARMS(3) arms;
};

static WK_ASYNC(gatherer, self) {
    WK_AWAIT(wk_join(self->arms, wk_channel_recv(&left, &self->a), wk_mutex_lock(&mutex),
                     wk_channel_recv(&right, &self->b)));
    wk_rig_note("has %d %d", self->a, self->b);
    WK_AWAIT(wk_sleep(5));
}
WK_END

static WK_TASK(gatherer) g;

START_TEST(join_waits_for_all_and_polls_no_finished_arm_again) {
    WK_RIG_SPAWN(start("recv lock unlock"), g, gatherer);
    wk_channel_post(&left, &(int){1});
    wk_channel_post(&left, &(int){2});
    WK_ASSERT_RUN_TO(3, "recv left 1, lock mutex");
    wk_channel_post(&right, &(int){3});
    WK_ASSERT_RUN("@3 recv right 3, has 1 3, @8 unlock mutex");
}
END_TEST

START_TEST(cancelling_a_join_releases_what_its_finished_arms_hold) {
    WK_RIG_SPAWN(start("leave lock unlock cancelled"), g, gatherer);
    WK_ASSERT_RUN("lock mutex");
    wk_task_cancel(&g.task);
    WK_ASSERT_RUN("leave g left, unlock mutex, leave g right, cancelled g");
}
END_TEST

struct impatient {
    wk_frame frame;
    wk_time limit, at, work;
    struct errand child;
    WK_ARMS(2) arms;
};

static WK_ASYNC(impatient, self) {
    WK_AWAIT(wk_timeout(self->arms, self->limit, wk_call(&self->child, errand, .at = self->at)));
    wk_rig_note(wk_timed_out(self->arms) ? "late" : "in time");
}
WK_END

START_TEST(a_timeout_polls_its_body_before_its_timer) {
    static const struct {
        wk_time limit, at;
        const char *trace;
    } cases[] = {
        {10, 9, "arm t 9, arm t 10, @9 disarm t 10, in time"},
        {10, 10, "arm t 10, arm t 10, @10 in time"},
        {10, 11, "arm t 11, arm t 10, @10 timeout t, disarm t 11, late"},
        {0, 0, "in time"},
        {0, 1, "arm t 1, arm t 0, timeout t, disarm t 1, late"},
    };
    static WK_TASK(impatient) t;
    WK_RIG_SPAWN(start("arm disarm timeout"), t, impatient, .limit = cases[_i].limit,
                 .at = cases[_i].at);
    WK_ASSERT_RUN(cases[_i].trace);
}
END_TEST

static wk_poll work_and_wait(const wk_frame *frame) {
    if (wk_now() == 0) wk_work(7);
    return wk_poll_park(frame);
}

struct slow_start {
    wk_frame frame;
    WK_ARMS(2) arms;
};

static WK_ASYNC(slow_start, self) {
    WK_AWAIT(wk_timeout(self->arms, 10, work_and_wait(WK_HERE)));
}
WK_END

START_TEST(a_timeout_counts_from_before_its_bodys_first_poll) {
    static WK_TASK(slow_start) t;
    WK_RIG_SPAWN(start("arm timeout"), t, slow_start);
    WK_ASSERT_RUN("@7 arm t 10, @10 timeout t");
}
END_TEST

struct nester {
    wk_frame frame;
    wk_time limit;
    int value;
    wk_deferred deferred;
    WK_ARMS(2) timeout, join, select;
};

#define EITHER wk_select(self->select, wk_channel_recv(&left, &self->value), wk_sleep(6))
#define BOTH wk_join(self->join, wk_mutex_lock(&mutex), EITHER)

static WK_ASYNC(nester, self) {
    wk_defer(&self->frame, &self->deferred, note_text, "undo");
    WK_AWAIT(wk_timeout(self->timeout, self->limit, BOTH));
    wk_rig_note(wk_timed_out(self->timeout) ? "late" : "in time");
    WK_AWAIT(wk_sleep(10));
}
WK_END

static WK_TASK(nester) n;

START_TEST(a_lock_taken_in_nested_arms_passes_to_the_function) {
    WK_RIG_SPAWN(start("lock unlock leave disarm"), n, nester, .limit = 8);
    WK_ASSERT_RUN("lock mutex, @6 leave n left, disarm n 8, in time, @16 unlock mutex, undo");
}
END_TEST

START_TEST(a_timeout_cancels_nested_arms) {
    WK_RIG_SPAWN(start("lock unlock leave disarm"), n, nester, .limit = 4);
    WK_ASSERT_RUN("lock mutex, @4 unlock mutex, leave n left, disarm n 6, late, @14 undo");
}
END_TEST

static void cancel_n(void) {
    wk_task_cancel(&n.task);
}

START_TEST(cancelling_a_task_cancels_nested_arms) {
    wk_executor *const thread = start("unlock leave disarm");
    WK_RIG_SPAWN(thread, n, nester, .limit = 8);
    WK_RIG_SPAWN(thread, x, errand, .at = 2, .action = cancel_n);
    WK_ASSERT_RUN("@2 unlock mutex, leave n left, disarm n 6, disarm n 8, undo");
}
END_TEST

struct twice {
    wk_frame frame;
    int first, second;
    WK_ARMS(2) arms;
};

static WK_ASYNC(twice, self) {
    WK_AWAIT(wk_join(self->arms, wk_channel_recv(&left, &self->first),
                     wk_channel_recv(&left, &self->second)));
    wk_rig_note("has %d %d", self->first, self->second);
}
WK_END

START_TEST(two_arms_may_wait_on_one_object) {
    static WK_TASK(twice) t;
    WK_RIG_SPAWN(start(""), t, twice);
    wk_rig_run(0);
    wk_channel_post(&left, &(int){1});
    wk_channel_post(&left, &(int){2});
    WK_ASSERT_RUN("has 1 2");
}
END_TEST

struct hoarder {
    wk_frame frame;
    wk_mutex other;
    WK_ARMS(2) timeout, join;
};

#define BOTH_LOCKS wk_join(self->join, wk_mutex_lock(&mutex), wk_mutex_lock(&self->other))

static WK_ASYNC(hoarder, self) {
    wk_rig_name(&self->other, "other");
    WK_AWAIT(wk_timeout(self->timeout, 5, BOTH_LOCKS));
}
WK_END

START_TEST(locks_from_arms_keep_their_order) {
    static WK_TASK(hoarder) t;
    WK_RIG_SPAWN(start("lock unlock"), t, hoarder);
    WK_ASSERT_RUN("lock mutex, lock other, unlock other, unlock mutex");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, select_polls_in_order_and_cancels_the_losers);
    tcase_add_loop_test(tests, of_two_ready_arms_the_first_wins_and_the_other_keeps_its_value, 0,
                        2);
    tcase_add_test(tests, arms_after_a_ready_one_are_never_started);
    tcase_add_loop_test(tests, any_of_eight_arms_can_win_or_finish_last_and_arms_can_be_used_again,
                        0, 8);
    tcase_add_test(tests, join_waits_for_all_and_polls_no_finished_arm_again);
    tcase_add_test(tests, cancelling_a_join_releases_what_its_finished_arms_hold);
    tcase_add_loop_test(tests, a_timeout_polls_its_body_before_its_timer, 0, 5);
    tcase_add_test(tests, a_timeout_counts_from_before_its_bodys_first_poll);
    tcase_add_test(tests, a_lock_taken_in_nested_arms_passes_to_the_function);
    tcase_add_test(tests, a_timeout_cancels_nested_arms);
    tcase_add_test(tests, cancelling_a_task_cancels_nested_arms);
    tcase_add_test(tests, two_arms_may_wait_on_one_object);
    tcase_add_test(tests, locks_from_arms_keep_their_order);
}
