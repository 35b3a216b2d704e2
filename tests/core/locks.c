// Mutexes and semaphores.
#include "tests/core/actors.h"

static wk_mutex mutex;
static wk_semaphore pair = WK_SEMAPHORE(2);

struct holder {
    wk_frame frame;
    const char *name;
    wk_time at, hold;
    bool counted;
    wk_permit permit;
};

static WK_ASYNC(holder, self) {
    if (self->at) WK_AWAIT(wk_sleep_until(self->at));
    WK_AWAIT(self->counted ? wk_semaphore_acquire(&pair, &self->permit) : wk_mutex_lock(&mutex));
    wk_rig_note("%s in", self->name);
    WK_AWAIT(wk_sleep(self->hold));
}
WK_END

static WK_TASK(holder) a, b, c, d;

START_TEST(a_mutex_goes_to_waiters_in_arrival_order_across_tiers_and_cores) {
    wk_rig_new((wk_chip_config){.core_count = 2});
    wk_executor *const thread = wk_rig_executor("main", 0, WK_TIER_THREAD);
    WK_RIG_SPAWN(thread, a, holder, .name = "a", .hold = 10);
    WK_RIG_SPAWN(thread, b, holder, .name = "b", .at = 1, .hold = 10);
    WK_RIG_SPAWN(wk_rig_executor("far", 1, 4), c, holder, .name = "c", .at = 2, .hold = 10);
    WK_RIG_SPAWN(wk_rig_executor("high", 0, 0), d, holder, .name = "d", .at = 3);
    WK_ASSERT_RUN("a in, @10 b in, @20 c1:c in, @30 d in");
    ck_assert(wk_mutex_try_lock(nullptr, &mutex));
}
END_TEST

START_TEST(a_released_mutex_is_handed_over_so_nobody_can_slip_in) {
    wk_executor *const thread = wk_rig_simple("still");
    wk_executor *const high = wk_rig_executor("high", 0, 0);
    ck_assert(wk_mutex_try_lock(nullptr, &mutex));
    WK_RIG_SPAWN(thread, a, holder, .name = "a", .hold = 5);
    wk_rig_run(0);
    wake_task(&a.task);
    WK_ASSERT_RUN("still a");
    wk_mutex_unlock(&mutex);
    ck_assert(!wk_mutex_try_lock(nullptr, &mutex));
    WK_RIG_SPAWN(high, b, holder, .name = "b");
    WK_ASSERT_RUN("a in, @5 b in");
}
END_TEST

struct relocker {
    wk_frame frame;
};

static WK_ASYNC(relocker, self) {
    ck_assert(wk_mutex_try_lock(&self->frame, &mutex));
    WK_AWAIT(wk_sleep(5));
    wk_mutex_unlock(&mutex);
    WK_AWAIT(wk_mutex_lock(&mutex));
    wk_rig_note("again");
}
WK_END

START_TEST(a_holder_that_locks_again_goes_to_the_back) {
    static WK_TASK(relocker) r;
    wk_executor *const thread = wk_rig_simple("unlock");
    WK_RIG_NAME(mutex);
    WK_RIG_SPAWN(thread, r, relocker);
    WK_RIG_SPAWN(thread, a, holder, .name = "a", .hold = 5);
    WK_ASSERT_RUN("@5 unlock mutex, a in, @10 unlock mutex, again, unlock mutex");
}
END_TEST

START_TEST(a_semaphore_admits_its_count) {
    wk_executor *const thread = wk_rig_simple("");
    WK_RIG_SPAWN(thread, a, holder, .name = "a", .counted = true, .hold = 30);
    WK_RIG_SPAWN(thread, b, holder, .name = "b", .counted = true, .hold = 10);
    WK_RIG_SPAWN(thread, c, holder, .name = "c", .counted = true, .hold = 10);
    WK_RIG_SPAWN(thread, d, holder, .name = "d", .counted = true);
    WK_ASSERT_RUN("a in, b in, @10 c in, @20 d in");
    wk_permit permits[3] = {};
    for (int i = 0; i < 3; i++) {
        ck_assert(wk_semaphore_try_acquire(nullptr, &pair, &permits[i]) == (i < 2));
    }
    WK_RIG_SPAWN(thread, a, holder, .name = "a", .counted = true, .hold = 5);
    WK_RIG_SPAWN(thread, b, holder, .name = "b", .counted = true);
    WK_ASSERT_RUN("");
    wk_permit_release(&permits[0]);
    wk_permit_release(&permits[1]);
    WK_ASSERT_RUN("@30 a in, b in");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_mutex_goes_to_waiters_in_arrival_order_across_tiers_and_cores);
    tcase_add_test(tests, a_released_mutex_is_handed_over_so_nobody_can_slip_in);
    tcase_add_test(tests, a_holder_that_locks_again_goes_to_the_back);
    tcase_add_test(tests, a_semaphore_admits_its_count);
}
