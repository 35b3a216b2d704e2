// Driving a chip from the host: advancing, pausing, stopping, and describing it wrongly.
#include <glib.h>
#include <unistd.h>

#include "tests/core/actors.h"

static wk_chip *chip;
static wk_executor *thread;
static WK_TASK(errand) x, y;

static void start(wk_time duration) {
    chip = wk_rig_new((wk_chip_config){.duration = duration});
    thread = wk_rig_executor("main", 0, WK_TIER_THREAD);
    wk_rig_show("exit");
}

START_TEST(a_run_includes_both_its_ends) {
    start(10);
    WK_RIG_SPAWN(thread, x, errand, .at = 10);
    WK_RIG_SPAWN(thread, y, errand, .at = 11);
    ck_assert(wk_chip_advance(chip, 9));
    ck_assert_uint_eq(wk_chip_now(chip), 9);
    ck_assert(!wk_chip_advance(chip, WK_NEVER));
    ck_assert(!wk_chip_advance(chip, WK_NEVER));
    ck_assert_uint_eq(wk_chip_now(chip), 10);
    WK_ASSERT_TRACE("@10 exit x");
}
END_TEST

START_TEST(an_endless_run_stops_when_nothing_more_can_happen) {
    start(WK_NEVER);
    WK_RIG_SPAWN(thread, x, errand, .at = 10);
    ck_assert(!wk_chip_advance(chip, WK_NEVER));
    ck_assert_uint_eq(wk_chip_now(chip), 10);
}
END_TEST

START_TEST(advancing_in_small_steps_changes_nothing) {
    start(100);
    WK_RIG_SPAWN(thread, x, errand, .work = 10, .work_after = 10);
    WK_RIG_SPAWN(wk_rig_executor("high", 0, 0), y, errand, .at = 10, .work = 3);
    for (wk_time until = 0; wk_chip_advance(chip, until);) until += (wk_time)_i;
    WK_ASSERT_TRACE("@13 exit y, @23 exit x");
}
END_TEST

static void pause_chip(void) {
    wk_chip_pause(chip);
}

START_TEST(a_pause_returns_before_the_clock_moves_again) {
    start(100);
    WK_RIG_SPAWN(thread, x, errand, .at = 5, .action = pause_chip, .work_after = 5);
    ck_assert(wk_chip_advance(chip, WK_NEVER));
    ck_assert_uint_eq(wk_chip_now(chip), 5);
    WK_ASSERT_RUN("@10 exit x");
}
END_TEST

static void stop_chip(void) {
    wk_chip_stop(chip);
}

START_TEST(a_stop_ends_the_run_even_inside_endless_work) {
    start(100);
    WK_RIG_SPAWN(thread, x, errand, .work = WK_NEVER);
    WK_RIG_SPAWN(wk_chip_world(chip), y, errand, .at = 5, .action = stop_chip);
    ck_assert(!wk_chip_advance(chip, WK_NEVER));
    ck_assert_uint_eq(wk_chip_now(chip), 5);
}
END_TEST

START_TEST(a_stop_ends_a_run_that_only_yields) {
    static WK_TASK(yielder) a;
    start(100);
    WK_RIG_SPAWN(thread, a, yielder, .times = 1000);
    WK_RIG_SPAWN(thread, x, errand, .action = stop_chip);
    ck_assert(!wk_chip_advance(chip, WK_NEVER));
    ck_assert_int_eq(a.self.times, 999);
}
END_TEST

static void halt_chip(void) {
    wk_chip_halt();
    wk_rig_note("too far");
}

START_TEST(a_halt_stops_its_caller_at_once) {
    start(100);
    WK_RIG_SPAWN(thread, x, errand, .work = 5, .action = halt_chip);
    ck_assert(!wk_chip_advance(chip, WK_NEVER));
    WK_ASSERT_TRACE("");
}
END_TEST

static void spawn_x(void *executor) {
    WK_RIG_SPAWN(executor, x, errand);
}

START_TEST(the_host_can_act_as_the_world_in_mid_run) {
    start(100);
    wk_rig_run(7);
    wk_chip_as_world(chip, spawn_x, _i ? thread : wk_chip_world(chip));
    WK_ASSERT_RUN("@7 exit x");
}
END_TEST

static void nine_cores(void) {
    wk_chip_new(&(wk_chip_config){.core_count = WK_MAX_CORES + 1});
}

static void missing_core(void) {
    wk_rig_executor("", 1, 0);
}

static void missing_tier(void) {
    wk_rig_executor("", 0, WK_TIER_SYSTEM);
}

static void second_thread(void) {
    wk_rig_executor("", 0, WK_TIER_THREAD);
}

static void handler_in_thread_mode(void) {
    wk_rig_handler("", 0, WK_TIER_THREAD, nullptr);
}

static void one_more_line(void) {
    wk_rig_executor("", 0, 0);
}

static void work_as_the_world(void) {
    wk_work(1);
}

START_TEST(a_chip_that_cannot_be_is_refused) {
    start(100);
    wk_assert_panics(nine_cores, "at most eight cores");
    wk_assert_panics(missing_core, "no such core");
    wk_assert_panics(missing_tier, "no such tier");
    wk_assert_panics(second_thread, "only one thread executor");
    wk_assert_panics(handler_in_thread_mode, "needs an interrupt tier");
    wk_assert_panics(work_as_the_world, "cannot work");
    for (int i = 0; i < WK_MAX_LINES; i++) one_more_line();
    wk_assert_panics(one_more_line, "only 64 lines");
}
END_TEST

static uint64_t mapped_bytes(void) {
    g_autofree char *text = nullptr;
    ck_assert(g_file_get_contents("/proc/self/statm", &text, nullptr, nullptr));
    return g_ascii_strtoull(text, nullptr, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
}

// A stack is 2 MB, and AddressSanitizer keeps far more than that for each.
START_TEST(a_freed_chip_gives_back_its_stacks) {
    const uint64_t before = mapped_bytes();
    for (int i = 0; i < 200; i++) {
        wk_chip *const brief = wk_chip_new(&(wk_chip_config){.core_count = 2, .duration = 1});
        wk_chip_advance(brief, WK_NEVER);
        wk_chip_free(brief);
    }
    ck_assert_uint_lt(mapped_bytes(), before + (200 << 20));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_run_includes_both_its_ends);
    tcase_add_test(tests, an_endless_run_stops_when_nothing_more_can_happen);
    tcase_add_loop_test(tests, advancing_in_small_steps_changes_nothing, 1, 11);
    tcase_add_test(tests, a_pause_returns_before_the_clock_moves_again);
    tcase_add_test(tests, a_stop_ends_the_run_even_inside_endless_work);
    tcase_add_test(tests, a_stop_ends_a_run_that_only_yields);
    tcase_add_test(tests, a_halt_stops_its_caller_at_once);
    tcase_add_loop_test(tests, the_host_can_act_as_the_world_in_mid_run, 0, 2);
    tcase_add_test(tests, a_freed_chip_gives_back_its_stacks);
    tcase_add_test(tests, a_chip_that_cannot_be_is_refused);
}
