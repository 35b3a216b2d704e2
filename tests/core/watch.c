// Watches.
#include "tests/core/actors.h"

static wk_watch level = WK_WATCH(int);

struct reader {
    wk_frame frame;
    const char *name;
    wk_time rest;
    wk_watch_reader seen;
};

static WK_ASYNC(reader, self) {
    for (;;) {
        int value;
        WK_AWAIT(wk_watch_recv(&level, &self->seen, &value));
        wk_rig_note("%s has %d", self->name, value);
        if (self->rest) WK_AWAIT(wk_sleep(self->rest));
    }
}
WK_END

static WK_TASK(reader) a, b;

static void set(int value) {
    wk_watch_send(&level, &value);
}

START_TEST(every_reader_gets_the_latest_value_once) {
    wk_executor *const thread = wk_rig_simple("");
    WK_RIG_SPAWN(thread, a, reader, .name = "a");
    WK_RIG_SPAWN(thread, b, reader, .name = "b", .rest = 10);
    WK_ASSERT_RUN("");
    set(1);
    set(2);
    WK_ASSERT_RUN_TO(3, "a has 2, b has 2");
    set(3);
    WK_ASSERT_RUN_TO(6, "@3 a has 3");
    set(3);
    WK_ASSERT_RUN("@6 a has 3, @10 b has 3");
}
END_TEST

START_TEST(a_new_reader_gets_the_present_value_unless_it_was_cleared) {
    wk_rig_simple("");
    wk_watch_reader early = {};
    wk_watch_reader late = {};
    int value = 0;
    ck_assert(!wk_watch_try_recv(&level, &early, &value));
    set(1);
    ck_assert(wk_watch_try_recv(&level, &early, &value) && value == 1);
    ck_assert(!wk_watch_try_recv(&level, &early, &value));
    wk_watch_clear(&level);
    ck_assert(!wk_watch_try_recv(&level, &late, &value));
    set(2);
    ck_assert(wk_watch_try_recv(&level, &late, &value) && value == 2);
}
END_TEST

START_TEST(a_reader_that_wakes_to_nothing_goes_on_waiting) {
    WK_RIG_SPAWN(wk_rig_simple("wait leave still"), a, reader, .name = "a");
    WK_RIG_NAME(level);
    WK_ASSERT_RUN("wait a level");
    wake_task(&a.task);
    WK_ASSERT_RUN("still a");
    set(1);
    wk_watch_clear(&level);
    WK_ASSERT_RUN("leave a level, wait a level");
    set(2);
    WK_ASSERT_RUN("a has 2, wait a level");
}
END_TEST

struct glance {
    wk_frame frame;
    bool spoils; // it clears the value that woke it, and so has to wait again
    wk_watch_reader seen;
};

static wk_poll glance(wk_frame *WK_HERE) {
    struct glance *const self = (struct glance *)WK_HERE;
    if (self->spoils) wk_watch_clear(&level);
    const wk_poll result = wk_watch_recv(&level, &self->seen, &(int){});
    if (wk_now()) wk_work(1);
    return result;
}

static void set_one(void) {
    set(1);
}

// The sender lets interrupts in while it wakes a long list, so the first readers preempt it.
START_TEST(the_most_urgent_reader_goes_first_however_far_back_it_stands) {
    static WK_TASK(glance) crowd[100];
    static WK_TASK(errand) x;
    wk_executor *const thread = wk_rig_simple("");
    wk_executor *const middle = wk_rig_executor("middle", 0, 5);
    wk_executor *const high = wk_rig_executor("high", 0, 1);
    for (size_t i = 0; i < WK_COUNT_OF(crowd); i++) {
        WK_SPAWN(middle, &crowd[i], glance, .spoils = _i);
    }
    wk_rig_run(0);
    WK_RIG_SPAWN(high, a, reader, .name = "a");
    wk_rig_run(1);
    wk_rig_show("enter");
    WK_RIG_SPAWN(thread, x, errand, .action = set_one);
    WK_ASSERT_RUN(_i ? "@1 enter middle, enter high" : "@1 enter middle, enter high, a has 1");
    ck_assert_uint_eq(wk_now(), 1 + WK_COUNT_OF(crowd));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_reader_gets_the_latest_value_once);
    tcase_add_test(tests, a_new_reader_gets_the_present_value_unless_it_was_cleared);
    tcase_add_test(tests, a_reader_that_wakes_to_nothing_goes_on_waiting);
    tcase_add_loop_test(tests, the_most_urgent_reader_goes_first_however_far_back_it_stands, 0, 2);
}
