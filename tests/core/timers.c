// Timers and tickers.
#include "tests/core/actors.h"

static WK_TASK(errand) w, x, y, z;

struct napper {
    wk_frame frame;
    wk_time time;
};

static WK_ASYNC(napper, self) {
    WK_AWAIT(wk_sleep(self->time++));
}
WK_END

static WK_TASK(napper) n;

START_TEST(a_sleep_takes_its_time_once_and_ignores_other_wakes) {
    WK_RIG_SPAWN(wk_rig_simple("arm still exit"), n, napper, .time = 10);
    wk_rig_run(9);
    wake_task(&n.task);
    WK_ASSERT_RUN("arm n 10, @9 still n, @10 exit n");
    ck_assert_uint_eq(n.self.time, 11);
}
END_TEST

START_TEST(a_huge_delay_means_never) {
    wk_executor *const thread = wk_rig_simple("arm enter exit disarm");
    wk_rig_run(100);
    WK_RIG_SPAWN(thread, n, napper, .time = WK_NEVER - 50);
    WK_ASSERT_RUN("@100 arm n 18446744073709551615");
    wk_task_cancel(&n.task);
    WK_ASSERT_RUN("disarm n 18446744073709551615");
}
END_TEST

START_TEST(a_timer_that_has_passed_sends_its_task_to_the_back) {
    wk_executor *const thread = wk_rig_simple("poll overdue exit enter");
    wk_rig_run(5);
    WK_RIG_SPAWN(thread, x, errand, .at = 2);
    WK_RIG_SPAWN(thread, n, napper, .time = 0);
    WK_RIG_SPAWN(thread, y, errand);
    WK_ASSERT_RUN("@5 poll x, overdue x, poll n, overdue n, poll y, exit y, poll x, exit x, "
                  "poll n, exit n");
}
END_TEST

START_TEST(one_alarm_wakes_equal_timers_in_the_order_armed) {
    wk_executor *const thread = wk_rig_simple("enter wake");
    WK_RIG_SPAWN(thread, z, errand, .at = 9);
    WK_RIG_SPAWN(thread, w, errand, .at = 20);
    WK_RIG_SPAWN(thread, x, errand, .at = 9);
    WK_RIG_SPAWN(thread, y, errand, .at = 9);
    WK_ASSERT_RUN("@9 enter alarm, wake z, wake x, wake y, @20 enter alarm, wake w");
}
END_TEST

static void work_masked(void) {
    const wk_key key = wk_critical_enter();
    wk_work(30);
    wk_critical_exit(key);
}

START_TEST(a_late_alarm_wakes_all_that_are_due_earliest_first) {
    wk_executor *const thread = wk_rig_simple("enter wake");
    WK_RIG_SPAWN(thread, x, errand, .at = 20);
    WK_RIG_SPAWN(thread, y, errand, .at = 31);
    WK_RIG_SPAWN(thread, z, errand, .at = 10);
    WK_RIG_SPAWN(thread, w, errand, .action = work_masked);
    WK_ASSERT_RUN("@30 enter alarm, wake z, wake x, @31 enter alarm, wake y");
}
END_TEST

START_TEST(a_cancelled_timer_wakes_nobody_and_raises_no_alarm) {
    wk_executor *const thread = wk_rig_simple("enter exit");
    WK_RIG_SPAWN(thread, x, errand, .at = 10);
    WK_RIG_SPAWN(thread, y, errand, .at = 20);
    WK_RIG_SPAWN(thread, z, errand, .at = 30);
    wk_rig_run(5);
    wk_task_cancel(&z.task);
    wk_task_cancel(&x.task);
    WK_ASSERT_RUN("@20 enter alarm, exit y");
}
END_TEST

START_TEST(each_core_has_its_own_alarm) {
    wk_rig_new((wk_chip_config){.core_count = 2});
    wk_rig_show("enter exit");
    WK_RIG_SPAWN(wk_rig_executor("near", 0, WK_TIER_THREAD), x, errand, .at = 20);
    WK_RIG_SPAWN(wk_rig_executor("far", 1, WK_TIER_THREAD), y, errand, .at = 10);
    WK_ASSERT_RUN("@10 c1:enter alarm, c1:exit y, @20 enter alarm, exit x");
}
END_TEST

// Each job notes its tick; the first takes `first_work`.
struct metronome {
    wk_frame frame;
    wk_missed missed;
    wk_time first_work, origin;
    int jobs;
    wk_ticker ticker;
};

static WK_ASYNC(metronome, self) {
    if (self->origin) {
        wk_ticker_start_from(&self->ticker, self->origin, 10);
    } else {
        wk_ticker_start(&self->ticker, 10);
    }
    self->ticker.missed = self->missed;
    for (; self->jobs; self->jobs--) {
        WK_AWAIT(wk_tick(&self->ticker));
        wk_rig_note("tick %d", (int)self->ticker.last_tick);
        wk_work(self->first_work);
        self->first_work = 0;
    }
    wk_ticker_stop(&self->ticker);
}
WK_END

static WK_TASK(metronome) m;

START_TEST(a_ticker_follows_its_policy_only_after_a_whole_period_late) {
    static const struct {
        wk_missed missed;
        wk_time first_work;
        const char *trace;
    } cases[] = {
        {WK_MISSED_BURST, 3, "@10 tick 10, @20 tick 20, @30 tick 30, @40 tick 40"},
        {WK_MISSED_BURST, 25, "@10 tick 10, @35 tick 20, tick 30, @40 tick 40"},
        {WK_MISSED_SKIP, 19, "@10 tick 10, @29 tick 20, @30 tick 30, @40 tick 40"},
        {WK_MISSED_SKIP, 20, "@10 tick 10, @30 tick 20, @40 tick 40, @50 tick 50"},
        {WK_MISSED_SKIP, 39, "@10 tick 10, @49 tick 20, @50 tick 50, @60 tick 60"},
        {WK_MISSED_DELAY, 19, "@10 tick 10, @29 tick 20, @30 tick 30, @40 tick 40"},
        {WK_MISSED_DELAY, 20, "@10 tick 10, @30 tick 20, @40 tick 40, @50 tick 50"},
        {WK_MISSED_DELAY, 25, "@10 tick 10, @35 tick 20, @45 tick 45, @55 tick 55"},
    };
    WK_RIG_SPAWN(wk_rig_simple(""), m, metronome, .jobs = 4, .missed = cases[_i].missed,
                 .first_work = cases[_i].first_work);
    WK_ASSERT_RUN(cases[_i].trace);
}
END_TEST

START_TEST(a_burst_of_ticks_lets_other_tasks_in) {
    static WK_TASK(yielder) a;
    wk_executor *const thread = wk_rig_simple("");
    WK_RIG_SPAWN(thread, m, metronome, .jobs = 3, .first_work = 25);
    WK_ASSERT_RUN_TO(12, "@10 tick 10");
    wk_rig_show("poll job");
    WK_RIG_SPAWN(thread, a, yielder, .times = 1);
    WK_ASSERT_RUN("@35 job, poll a, poll m, tick 20, job, poll a, poll m, tick 30, job");
}
END_TEST

START_TEST(a_grid_starts_with_the_first_tick_not_yet_past) {
    static const struct {
        wk_time now;
        const char *trace;
    } cases[] = {{0, "@23 tick 23"}, {23, "@23 tick 23"}, {24, "@33 tick 33"}, {53, "@53 tick 53"}};
    wk_executor *const thread = wk_rig_simple("");
    wk_rig_run(cases[_i].now);
    WK_RIG_SPAWN(thread, m, metronome, .jobs = 1, .origin = 23);
    WK_ASSERT_RUN(cases[_i].trace);
}
END_TEST

START_TEST(conversions_round_up_and_saturate) {
    static const wk_time in_a_table = WK_MS(5);
    ck_assert_uint_eq(in_a_table, 5'000'000);
    ck_assert_uint_eq(wk_ns(7), 7);
    ck_assert_uint_eq(wk_us(7), 7000);
    ck_assert_uint_eq(wk_ms(7), 7'000'000);
    ck_assert_uint_eq(wk_seconds(7), 7'000'000'000);
    ck_assert_uint_eq(wk_us(UINT64_MAX / 1000 + 1), WK_NEVER);
    ck_assert_uint_eq(wk_ms(UINT64_MAX), WK_NEVER);
    ck_assert_uint_eq(wk_seconds(UINT64_MAX / 1'000'000'000 + 1), WK_NEVER);
    ck_assert_uint_eq(wk_time_add(WK_NEVER - 2, 1), WK_NEVER - 1);
    ck_assert_uint_eq(wk_time_add(WK_NEVER - 2, 3), WK_NEVER);
}
END_TEST

static wk_poll yield_then_work(wk_frame *frame) {
    if (wk_poll_yield(frame) == WK_PENDING) return WK_PENDING;
    wk_work(10);
    return WK_READY;
}

struct just_in_time {
    wk_frame frame;
    WK_ARMS(2) arms;
};

static WK_ASYNC(just_in_time, self) {
    WK_AWAIT(wk_timeout(self->arms, 10, yield_then_work(WK_HERE)));
}
WK_END

START_TEST(a_timer_cancelled_while_its_alarm_is_pending_takes_that_back) {
    static WK_TASK(just_in_time) t;
    WK_RIG_SPAWN(wk_rig_simple("disarm enter exit"), t, just_in_time);
    WK_ASSERT_RUN("@10 disarm t 10, exit t");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_sleep_takes_its_time_once_and_ignores_other_wakes);
    tcase_add_test(tests, a_huge_delay_means_never);
    tcase_add_test(tests, a_timer_that_has_passed_sends_its_task_to_the_back);
    tcase_add_test(tests, one_alarm_wakes_equal_timers_in_the_order_armed);
    tcase_add_test(tests, a_late_alarm_wakes_all_that_are_due_earliest_first);
    tcase_add_test(tests, a_cancelled_timer_wakes_nobody_and_raises_no_alarm);
    tcase_add_test(tests, each_core_has_its_own_alarm);
    tcase_add_loop_test(tests, a_ticker_follows_its_policy_only_after_a_whole_period_late, 0, 8);
    tcase_add_test(tests, a_burst_of_ticks_lets_other_tasks_in);
    tcase_add_loop_test(tests, a_grid_starts_with_the_first_tick_not_yet_past, 0, 4);
    tcase_add_test(tests, conversions_round_up_and_saturate);
    tcase_add_test(tests, a_timer_cancelled_while_its_alarm_is_pending_takes_that_back);
}
