// Runs the examples in docs/c-api.md, which the build copies into one header.
#include <glib.h>
#include <stdio.h>

#include "tests/support/rig.h"

// The first example is a whole program; what it prints goes into `printed`.
static GString *printed;
static int first_program(void);
#define main first_program
#undef printf
#define printf(...) g_string_append_printf(printed, __VA_ARGS__)
#include "c_api_examples.h"

START_TEST(the_first_program_blinks) {
    printed = g_string_new("");
    ck_assert_int_eq(first_program(), 0);
    ck_assert_str_eq(printed->str,
                     "0 ms: on\n500 ms: off\n1000 ms: on\n1500 ms: off\n2000 ms: on\n");
}
END_TEST

START_TEST(the_survey_sums_its_children_and_never_leaves_the_power_on) {
    static WK_TASK(survey) s;
    wk_executor *const executor = wk_rig_simple("exit cancelled");
    WK_RIG_SPAWN(executor, s, survey);
    WK_ASSERT_RUN("@6000000 exit s");
    ck_assert(s.self.sum == 60 && !wk_pin_get(&power));
    WK_RIG_SPAWN(executor, s, survey);
    wk_rig_run(wk_ms(7));
    ck_assert(wk_pin_get(&power));
    wk_task_cancel(&s.task);
    WK_ASSERT_RUN("@7000000 cancelled s");
    ck_assert(!wk_pin_get(&power));
}
END_TEST

START_TEST(the_logger_sums_samples_until_they_stop_or_it_is_told_to_quit) {
    static WK_TASK(sampler) s;
    static WK_TASK(logger) l;
    wk_executor *const executor = wk_rig_simple("exit");
    WK_RIG_SPAWN(executor, s, sampler);
    WK_RIG_SPAWN(executor, l, logger);
    wk_rig_run(wk_ms(25));
    if (_i) wk_signal_send(&quit, &(int){1});
    WK_ASSERT_RUN(_i ? "@25000000 exit l, @30000000 exit s" : "@30000000 exit s, @55000000 exit l");
    ck_assert_int_eq(l.self.sum, _i ? 3 : 6);
}
END_TEST

START_TEST(the_reporter_gives_back_what_it_took) {
    static WK_TASK(reporter) r;
    WK_RIG_SPAWN(wk_rig_simple("lock unlock unsubscribe"), r, reporter);
    WK_RIG_NAME(radios);
    WK_RIG_NAME(readings);
    wk_watch_send(&threshold, &(int){5});
    wk_rig_run(0);
    wk_pubsub_post(&readings, &(int){4});
    WK_ASSERT_RUN("");
    wk_pubsub_post(&readings, &(int){5});
    WK_ASSERT_RUN("lock radios, @5000000 unlock radios, unsubscribe readings");
}
END_TEST

START_TEST(the_menu_counts_presses) {
    static WK_TASK(menu) m;
    WK_RIG_SPAWN(wk_rig_simple(""), m, menu);
    wk_line *const line = wk_rig_handler("button", 0, 0, on_button);
    for (int press = 1; press <= 3; press++) {
        wk_line_raise(line);
        wk_rig_run(WK_NEVER);
        ck_assert_int_eq(m.self.presses, press);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_first_program_blinks);
    tcase_add_test(tests, the_survey_sums_its_children_and_never_leaves_the_power_on);
    tcase_add_loop_test(tests, the_logger_sums_samples_until_they_stop_or_it_is_told_to_quit, 0, 2);
    tcase_add_test(tests, the_reporter_gives_back_what_it_took);
    tcase_add_test(tests, the_menu_counts_presses);
}
