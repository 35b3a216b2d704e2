// One core: tiers, preemption, ties, costs and sleep.
#include "tests/core/actors.h"

static WK_TASK(errand) x, y, z;
static wk_executor *world;
static wk_line *high, *middle, *twin, *low;

static void work_for_tag(wk_line *line) {
    if (line->tag) wk_work(line->tag);
}

static wk_line *handler(const char *name, wk_tier tier, uint32_t work) {
    wk_line *const line = wk_rig_handler(name, 0, tier, work_for_tag);
    line->tag = work;
    return line;
}

static wk_executor *start(wk_chip_config config, const char *shown) {
    world = wk_chip_world(wk_rig_new(config));
    wk_rig_show(shown);
    low = handler("low", 15, 10);
    middle = handler("middle", 7, 10);
    twin = handler("twin", 7, 10);
    high = handler("high", 0, 10);
    return wk_rig_executor("main", 0, WK_TIER_THREAD);
}

static void raise_at(wk_time time, wk_line *line) {
    wk_rig_run(time);
    wk_line_raise(line);
}

START_TEST(only_a_more_urgent_line_preempts_and_each_is_billed_its_own_work) {
    WK_RIG_SPAWN(start((wk_chip_config){}, "enter return exit"), x, errand, .work = 10);
    raise_at(1, twin);
    raise_at(2, low);
    raise_at(3, middle);
    raise_at(4, high);
    WK_ASSERT_RUN("@1 enter twin, @4 enter high, @14 return high, @21 return twin, enter middle, "
                  "@31 return middle, enter low, @41 return low, @50 exit x");
}
END_TEST

START_TEST(all_that_the_world_does_at_an_instant_comes_before_any_reaction) {
    start((wk_chip_config){}, "pend enter");
    wk_line_raise(low);
    wk_line_raise(twin);
    wk_line_raise(middle);
    wk_line_raise(high);
    WK_ASSERT_RUN("pend low, pend twin, pend middle, pend high, enter high, @10 enter middle, "
                  "@20 enter twin, @30 enter low");
}
END_TEST

START_TEST(a_line_pended_twice_runs_once_unless_it_has_started) {
    start((wk_chip_config){}, "pend enter");
    raise_at(0, low);
    wk_line_raise(low);
    raise_at(5, low);
    WK_ASSERT_RUN("pend low, pend low again, enter low, @5 pend low, @10 enter low");
}
END_TEST

START_TEST(a_cleared_pend_is_not_served) {
    start((wk_chip_config){}, "enter");
    wk_line_raise(low);
    wk_line_raise(middle);
    wk_line_clear(low);
    wk_line_clear(high);
    WK_ASSERT_RUN("enter middle");
}
END_TEST

static void raise_high_and_low(void) {
    wk_line_raise(low);
    wk_line_raise(high);
    wk_rig_note("raised");
}

START_TEST(a_pend_from_software_preempts_at_once) {
    start((wk_chip_config){}, "enter");
    WK_RIG_SPAWN(wk_rig_executor("tasks", 0, 9), x, errand, .action = raise_high_and_low);
    WK_ASSERT_RUN("enter tasks, enter high, @10 raised, enter low");
}
END_TEST

START_TEST(the_alarm_preempts_even_the_most_urgent_tier) {
    WK_RIG_SPAWN(start((wk_chip_config){}, "enter wake exit"), x, errand, .at = 5);
    raise_at(1, high);
    WK_ASSERT_RUN("@1 enter high, @5 enter alarm, wake x, @11 exit x");
}
END_TEST

static void work_in_nested_sections(void) {
    const wk_key outer = wk_critical_enter();
    const wk_key inner = wk_critical_enter();
    wk_work(10);
    wk_critical_exit(inner);
    wk_work(10);
    wk_critical_exit(outer);
    wk_rig_note("out");
}

START_TEST(nested_sections_hold_back_every_interrupt_until_the_outermost_ends) {
    wk_executor *const thread = start((wk_chip_config){}, "uncritical enter");
    WK_RIG_SPAWN(thread, y, errand, .at = 3);
    WK_RIG_SPAWN(thread, x, errand, .action = work_in_nested_sections);
    raise_at(2, high);
    WK_ASSERT_RUN("@10 uncritical, @20 uncritical, enter alarm, enter high, @30 out");
}
END_TEST

START_TEST(an_idle_core_sleeps_with_no_periodic_tick) {
    WK_RIG_SPAWN(start((wk_chip_config){}, "sleep awake enter poll"), x, errand, .at = 1000);
    WK_ASSERT_RUN_TO(wk_seconds(3600), "poll x, sleep, @1000 awake, enter alarm, poll x, sleep");
}
END_TEST

START_TEST(boot_spawns_every_task_before_any_is_polled) {
    wk_executor *const thread = start((wk_chip_config){}, "spawn poll");
    WK_RIG_SPAWN(thread, x, errand);
    WK_RIG_SPAWN(wk_rig_executor("P3", 0, 3), y, errand);
    WK_RIG_SPAWN(wk_rig_executor("P2", 0, 2), z, errand);
    WK_ASSERT_RUN("spawn x main, spawn y P3, spawn z P2, poll z, poll y, poll x");
}
END_TEST

static void note_done(void) {
    wk_rig_note("done");
}

static void raise_high(void) {
    wk_line_raise(high);
}

START_TEST(an_interrupt_due_just_as_work_ends_waits_for_the_next_work_or_the_polls_end) {
    static const struct {
        wk_time due, work_after;
        const char *trace;
    } cases[] = {
        {9, 0, "@9 exit z, enter high, @20 done, exit x, exit y"},
        {10, 0, "@10 exit z, done, exit x, enter high, @20 exit y"},
        {10, 5, "@10 exit z, done, enter high, @25 exit x, exit y"},
    };
    wk_executor *const thread = start((wk_chip_config){}, "enter exit");
    WK_RIG_SPAWN(world, z, errand, .at = cases[_i].due, .action = raise_high);
    WK_RIG_SPAWN(thread, x, errand, .work = 10, .action = note_done,
                 .work_after = cases[_i].work_after);
    WK_RIG_SPAWN(thread, y, errand);
    WK_ASSERT_RUN(cases[_i].trace);
}
END_TEST

START_TEST(a_job_that_ends_exactly_at_a_more_urgent_release_has_finished) {
    wk_executor *const thread = start((wk_chip_config){}, "exit");
    WK_RIG_SPAWN(wk_rig_executor("urgent", 0, 1), y, errand, .at = 10, .work = 5);
    WK_RIG_SPAWN(thread, x, errand, .work = 10);
    WK_ASSERT_RUN("@10 exit x, @15 exit y");
}
END_TEST

START_TEST(an_interrupt_due_just_as_a_handlers_work_ends_waits_for_its_return) {
    start((wk_chip_config){}, "enter return");
    WK_RIG_SPAWN(world, z, errand, .at = 10, .action = raise_high);
    wk_line_raise(low);
    WK_ASSERT_RUN("enter low, @10 return low, enter high, @20 return high");
}
END_TEST

START_TEST(each_poll_and_each_interrupt_pays_its_cost_first) {
    const wk_chip_config costs = {.poll_cost = 100, .irq_cost = 7};
    wk_executor *const thread = start(costs, "enter poll exit");
    WK_RIG_SPAWN(thread, x, errand, .work = 1, .action = note_done);
    WK_RIG_SPAWN(wk_rig_executor("urgent", 0, 1), y, errand, .at = 150);
    WK_ASSERT_RUN("enter urgent, @7 poll y, @107 poll x, @150 enter alarm, @157 enter urgent, "
                  "@164 poll y, @264 exit y, @322 done, exit x");
}
END_TEST

START_TEST(an_interrupts_cost_can_itself_be_preempted) {
    start((wk_chip_config){.irq_cost = 4}, "enter return");
    raise_at(0, low);
    raise_at(1, high);
    WK_ASSERT_RUN("enter low, @1 enter high, @15 return high, @28 return low");
}
END_TEST

START_TEST(the_world_pays_no_cost) {
    start((wk_chip_config){.poll_cost = 100, .irq_cost = 7}, "exit");
    WK_RIG_SPAWN(world, x, errand, .at = 5);
    WK_ASSERT_RUN("@5 exit x");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, only_a_more_urgent_line_preempts_and_each_is_billed_its_own_work);
    tcase_add_test(tests, all_that_the_world_does_at_an_instant_comes_before_any_reaction);
    tcase_add_test(tests, a_line_pended_twice_runs_once_unless_it_has_started);
    tcase_add_test(tests, a_cleared_pend_is_not_served);
    tcase_add_test(tests, a_pend_from_software_preempts_at_once);
    tcase_add_test(tests, the_alarm_preempts_even_the_most_urgent_tier);
    tcase_add_test(tests, nested_sections_hold_back_every_interrupt_until_the_outermost_ends);
    tcase_add_test(tests, an_idle_core_sleeps_with_no_periodic_tick);
    tcase_add_test(tests, boot_spawns_every_task_before_any_is_polled);
    tcase_add_loop_test(
        tests, an_interrupt_due_just_as_work_ends_waits_for_the_next_work_or_the_polls_end, 0, 3);
    tcase_add_test(tests, a_job_that_ends_exactly_at_a_more_urgent_release_has_finished);
    tcase_add_test(tests, an_interrupt_due_just_as_a_handlers_work_ends_waits_for_its_return);
    tcase_add_test(tests, each_poll_and_each_interrupt_pays_its_cost_first);
    tcase_add_test(tests, an_interrupts_cost_can_itself_be_preempted);
    tcase_add_test(tests, the_world_pays_no_cost);
}
