// Tasks, wakers and the run queue.
#include "tests/core/actors.h"

static WK_TASK(yielder) a, b, c;
static WK_TASK(parker) p, q;
static WK_TASK(errand) x, y, z;

START_TEST(the_queue_is_first_in_first_out) {
    wk_executor *const thread = wk_rig_simple("spawn poll exit");
    WK_RIG_SPAWN(thread, a, yielder, .times = 2);
    WK_RIG_SPAWN(thread, b, yielder);
    WK_RIG_SPAWN(thread, c, yielder, .times = 1);
    WK_ASSERT_RUN("spawn a main, spawn b main, spawn c main, poll a, poll b, exit b, poll c, "
                  "poll a, poll c, exit c, poll a, exit a");
}
END_TEST

START_TEST(a_further_wake_is_coalesced_and_keeps_the_first_place) {
    wk_executor *const thread = wk_rig_simple("wake poll park");
    WK_RIG_SPAWN(thread, p, parker);
    WK_RIG_SPAWN(thread, q, parker);
    WK_ASSERT_RUN("poll p, park p, poll q, park q");
    wake_task(&q.task);
    wake_task(&p.task);
    wake_task(&q.task);
    WK_ASSERT_RUN("wake q, wake p, wake q again, poll q, park q, poll p, park p");
}
END_TEST

START_TEST(a_task_woken_during_its_own_poll_goes_to_the_back) {
    wk_executor *const thread = wk_rig_simple("yield wake poll pending");
    WK_RIG_SPAWN(thread, a, yielder, .times = 1);
    WK_RIG_SPAWN(thread, p, parker);
    WK_ASSERT_RUN("poll a, yield a, wake a, pending a, poll p, pending p, poll a");
}
END_TEST

START_TEST(waking_a_finished_or_unspawned_task_or_nobody_does_nothing) {
    WK_RIG_SPAWN(wk_rig_simple("wake poll cancel"), a, yielder);
    WK_ASSERT_RUN("poll a");
    wake_task(&a.task);
    wake_task(&b.task);
    wk_wake((wk_waker){});
    wk_task_cancel(&a.task);
    wk_task_cancel(&b.task);
    WK_ASSERT_RUN("");
    ck_assert(!wk_task_is_alive(&a.task) && !wk_task_is_alive(&b.task));
}
END_TEST

// The place in the queue that x's wake of itself gets: before, between or after the others.
static int own_place;

static void wake_self_among_others(void) {
    wk_task *const others[] = {&p.task, &q.task};
    for (int place = 0; place < 3; place++) {
        if (place == own_place) wake_task(&x.task);
        if (place < 2) wake_task(others[place]);
    }
}

START_TEST(a_task_woken_in_its_last_poll_leaves_the_queue) {
    static wk_ranking ranking;
    own_place = _i % 3;
    wk_executor *const thread = wk_rig_simple("poll");
    wk_executor_set_order(thread, &ranking, (wk_order)(_i / 3));
    WK_RIG_SPAWN(thread, p, parker);
    WK_RIG_SPAWN(thread, q, parker);
    WK_RIG_SPAWN(thread, x, errand, .action = wake_self_among_others);
    WK_RIG_SPAWN(thread, a, yielder, .times = 1);
    WK_ASSERT_RUN("poll p, poll q, poll x, poll a, poll p, poll q, poll a");
    WK_RIG_SPAWN(thread, x, errand);
    WK_ASSERT_RUN("poll x");
}
END_TEST

START_TEST(a_stale_waker_costs_the_next_run_one_poll) {
    wk_executor *const thread = wk_rig_simple("poll still exit");
    WK_RIG_SPAWN(thread, x, errand);
    const wk_waker stale = wk_waker_of(&x.self.frame);
    WK_ASSERT_RUN("poll x, exit x");
    WK_RIG_SPAWN(thread, x, errand, .at = 10);
    WK_ASSERT_RUN_TO(4, "poll x");
    wk_wake(stale);
    WK_ASSERT_RUN("@4 poll x, still x, @10 poll x, exit x");
}
END_TEST

static void wake_p_and_q(void) {
    wake_task(&p.task);
    wake_task(&q.task);
}

START_TEST(an_executor_is_pended_only_when_its_queue_stops_being_empty) {
    wk_rig_simple("pend enter return poll");
    wk_executor *const high = wk_rig_executor("high", 0, 2);
    WK_RIG_SPAWN(high, p, parker);
    WK_RIG_SPAWN(high, q, parker);
    WK_RIG_SPAWN(high, x, errand, .action = wake_p_and_q);
    WK_ASSERT_RUN("pend high, enter high, poll p, poll q, poll x, poll p, poll q, return high");
    wake_p_and_q();
    WK_ASSERT_RUN("pend high, enter high, poll p, poll q, return high");
}
END_TEST

START_TEST(spawning_a_live_task_is_refused_and_changes_nothing) {
    wk_executor *const thread = wk_rig_simple("refused exit");
    WK_RIG_SPAWN(thread, x, errand, .at = 10, .work = 1);
    ck_assert(!WK_SPAWN(thread, &x, errand, .at = 3));
    wk_rig_run(5);
    ck_assert(!WK_SPAWN(thread, &x, errand, .work = 100));
    WK_ASSERT_RUN("refused x, @5 refused x, @11 exit x");
}
END_TEST

START_TEST(a_claimed_task_is_neither_spawned_nor_woken) {
    wk_executor *const thread = wk_rig_simple("wake poll exit");
    WK_RIG_NAME(a);
    ck_assert(wk_task_claim(&a.task, thread));
    ck_assert(!wk_task_claim(&a.task, thread));
    wake_task(&a.task);
    WK_ASSERT_RUN("");
    wk_task_launch(&a.task, thread, &a.self.frame, yielder);
    WK_ASSERT_RUN("poll a, exit a");
}
END_TEST

static wk_executor *elsewhere;

static void wake_x(void) {
    wake_task(&x.task);
}

static void respawn_x(void) {
    WK_RIG_SPAWN(elsewhere, x, errand, .at = 7);
}

START_TEST(storage_is_spawned_again_on_another_core_as_soon_as_it_has_exited) {
    wk_rig_new((wk_chip_config){.core_count = 2});
    wk_rig_show("poll exit");
    wk_executor *const thread = wk_rig_executor("main", 0, WK_TIER_THREAD);
    elsewhere = wk_rig_executor("far", 1, 3);
    WK_RIG_SPAWN(thread, x, errand, .action = wake_x);
    WK_RIG_SPAWN(thread, y, errand, .action = respawn_x);
    WK_RIG_SPAWN(thread, z, errand);
    WK_ASSERT_RUN("poll x, exit x, poll y, exit y, poll z, exit z, c1:poll x, "
                  "@7 c1:poll x, c1:exit x");
}
END_TEST

START_TEST(a_task_cancelled_before_its_first_poll_never_runs) {
    wk_executor *const thread = wk_rig_simple("poll cancel cancelled exit");
    WK_RIG_SPAWN(thread, x, errand, .work = 5);
    wk_task_cancel(&x.task);
    wk_task_cancel(&x.task);
    ck_assert(wk_task_is_alive(&x.task));
    WK_ASSERT_RUN("cancel x, cancelled x");
    WK_RIG_SPAWN(thread, x, errand, .work = 5);
    WK_ASSERT_RUN("poll x, @5 exit x");
}
END_TEST

struct toiler {
    wk_frame frame;
    wk_deferred deferred;
};

static WK_ASYNC(toiler, self) {
    wk_defer(&self->frame, &self->deferred, note_text, "undo");
    wk_work(10);
    WK_AWAIT(wk_yield());
    wk_rig_note("too far");
}
WK_END

static WK_TASK(toiler) t;

static void cancel_t(void) {
    wk_task_cancel(&t.task);
}

START_TEST(a_task_is_cancelled_on_its_own_executor_between_polls) {
    wk_rig_new((wk_chip_config){.core_count = 2});
    wk_rig_show("pending cancel cancelled exit");
    WK_RIG_SPAWN(wk_rig_executor("far", 1, WK_TIER_THREAD), t, toiler);
    WK_RIG_SPAWN(wk_rig_executor("high", (uint8_t)_i, 0), x, errand, .work = 3, .action = cancel_t);
    WK_ASSERT_RUN(_i == 0 ? "@3 exit x, @10 c1:pending t, c1:cancel t, c1:undo, c1:cancelled t"
                          : "@3 c1:exit x, c1:cancel t, c1:cancelled t");
}
END_TEST

START_TEST(a_preempting_cancel_waits_for_the_poll_to_end) {
    WK_RIG_SPAWN(wk_rig_simple("cancel exit"), t, toiler);
    WK_RIG_SPAWN(wk_rig_executor("high", 0, 0), x, errand, .at = 3, .action = cancel_t);
    WK_ASSERT_RUN("@3 exit x, @10 cancel t, undo");
}
END_TEST

static void cancel_x(void) {
    wk_task_cancel(&x.task);
}

START_TEST(a_cancel_in_the_last_poll_does_not_reach_the_next_run) {
    wk_executor *const thread = wk_rig_simple("poll cancel exit");
    WK_RIG_SPAWN(thread, x, errand, .action = cancel_x);
    WK_ASSERT_RUN("poll x, exit x");
    WK_RIG_SPAWN(thread, x, errand);
    WK_ASSERT_RUN("poll x, exit x");
}
END_TEST

static void note_exit(wk_task *task) {
    wk_rig_note("hook %d", task->priority);
}

START_TEST(an_exit_hook_is_called_once_for_the_run_that_asked) {
    static struct {
        wk_hooked_task hooked;
        struct yielder self;
    } h = {.hooked.task.priority = 7};
    wk_executor *const thread = wk_rig_simple("exit cancelled");
    WK_RIG_NAME(h);
    for (int run = 0; run < 3; run++) {
        h.self.times = 0;
        ck_assert(wk_task_claim(&h.hooked.task, thread));
        if (run < 2) wk_task_hook_exit(&h.hooked, note_exit);
        wk_task_launch(&h.hooked.task, thread, &h.self.frame, yielder);
        if (run == 1) wk_task_cancel(&h.hooked.task);
        wk_rig_run(WK_NEVER);
    }
    WK_ASSERT_TRACE("hook 7, exit h, hook 7, cancelled h, exit h");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_queue_is_first_in_first_out);
    tcase_add_test(tests, a_further_wake_is_coalesced_and_keeps_the_first_place);
    tcase_add_test(tests, a_task_woken_during_its_own_poll_goes_to_the_back);
    tcase_add_test(tests, waking_a_finished_or_unspawned_task_or_nobody_does_nothing);
    tcase_add_loop_test(tests, a_task_woken_in_its_last_poll_leaves_the_queue, 0, 9);
    tcase_add_test(tests, a_stale_waker_costs_the_next_run_one_poll);
    tcase_add_test(tests, an_executor_is_pended_only_when_its_queue_stops_being_empty);
    tcase_add_test(tests, spawning_a_live_task_is_refused_and_changes_nothing);
    tcase_add_test(tests, a_claimed_task_is_neither_spawned_nor_woken);
    tcase_add_test(tests, storage_is_spawned_again_on_another_core_as_soon_as_it_has_exited);
    tcase_add_test(tests, a_task_cancelled_before_its_first_poll_never_runs);
    tcase_add_loop_test(tests, a_task_is_cancelled_on_its_own_executor_between_polls, 0, 2);
    tcase_add_test(tests, a_preempting_cancel_waits_for_the_poll_to_end);
    tcase_add_test(tests, a_cancel_in_the_last_poll_does_not_reach_the_next_run);
    tcase_add_test(tests, an_exit_hook_is_called_once_for_the_run_that_asked);
}
