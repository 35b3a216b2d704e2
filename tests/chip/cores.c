// Several cores: the doorbell, and critical sections between them.
#include "tests/core/actors.h"

static WK_TASK(errand) x, y, z;
static WK_TASK(parker) p;

static void wake_p(void) {
    wake_task(&p.task);
}

// Parks p on core 1, and has x wake it from core 0 at time 5.
static void start(bool doorbell, wk_tier tier) {
    wk_rig_new((wk_chip_config){.core_count = 2, .no_doorbell = !doorbell});
    WK_RIG_SPAWN(wk_rig_executor("far", 1, tier), p, parker);
    WK_RIG_SPAWN(wk_rig_executor("main", 0, WK_TIER_THREAD), x, errand, .work = 5,
                 .action = wake_p);
    wk_rig_run(0);
    wk_rig_show("wake lost enter poll");
}

START_TEST(a_wake_from_another_core_rings_the_doorbell) {
    start(true, _i ? WK_TIER_THREAD : 3);
    WK_ASSERT_RUN(_i ? "@5 wake p, c1:enter doorbell, c1:poll p"
                     : "@5 wake p, c1:enter doorbell, c1:enter far, c1:poll p");
}
END_TEST

START_TEST(with_no_doorbell_an_interrupt_executor_stalls_for_good) {
    start(false, 3);
    WK_ASSERT_RUN("@5 wake p, lost far");
    wake_p();
    WK_RIG_SPAWN(p.task.executor, y, errand);
    WK_ASSERT_RUN("wake p again");
}
END_TEST

START_TEST(with_no_doorbell_a_thread_executor_is_still_woken) {
    start(false, WK_TIER_THREAD);
    WK_ASSERT_RUN("@5 wake p, c1:poll p");
}
END_TEST

START_TEST(with_no_doorbell_the_world_is_still_heard) {
    start(false, 3);
    wake_p();
    WK_ASSERT_RUN_TO(1, "wake p, c1:enter far, c1:poll p");
}
END_TEST

START_TEST(with_no_doorbell_an_executor_that_is_running_loses_nothing) {
    start(false, 3);
    WK_RIG_SPAWN(p.task.executor, y, errand, .work = 10);
    WK_ASSERT_RUN("c1:enter far, c1:poll y, @5 wake p, @10 c1:poll p");
}
END_TEST

START_TEST(the_doorbell_preempts_work_and_pends_by_tier) {
    wk_rig_new((wk_chip_config){.core_count = 2});
    WK_RIG_SPAWN(wk_rig_executor("far", 1, _i ? 9 : 3), p, parker);
    WK_RIG_SPAWN(wk_rig_executor("busy", 1, 5), y, errand, .at = 1, .work = 10);
    WK_RIG_SPAWN(wk_rig_executor("main", 0, WK_TIER_THREAD), x, errand, .work = 5,
                 .action = wake_p);
    wk_rig_run(2);
    wk_rig_show("enter");
    WK_ASSERT_RUN(_i ? "@5 c1:enter doorbell, @11 c1:enter far"
                     : "@5 c1:enter doorbell, c1:enter far");
}
END_TEST

START_TEST(a_core_can_wake_the_worlds_task) {
    wk_chip *const chip = wk_rig_new((wk_chip_config){.no_doorbell = true});
    wk_rig_show("park");
    WK_RIG_SPAWN(wk_chip_world(chip), p, parker);
    WK_RIG_SPAWN(wk_rig_executor("main", 0, WK_TIER_THREAD), x, errand, .work = 5, .action = wake_p,
                 .work_after = 5);
    WK_ASSERT_RUN("park p, @5 park p");
}
END_TEST

static void work_in_section(void) {
    const wk_key key = wk_critical_enter();
    wk_work(10);
    wk_critical_exit(key);
}

static void work_in_two_sections(void) {
    work_in_section();
    work_in_section();
}

START_TEST(sections_exclude_each_other_and_no_core_is_kept_out) {
    wk_rig_new((wk_chip_config){.core_count = 3});
    wk_rig_show("critical");
    WK_RIG_SPAWN(wk_rig_executor("", 0, WK_TIER_THREAD), x, errand, .action = work_in_two_sections);
    WK_RIG_SPAWN(wk_rig_executor("", 1, WK_TIER_THREAD), y, errand, .action = work_in_two_sections);
    WK_RIG_SPAWN(wk_rig_executor("", 2, 4), z, errand, .action = work_in_section);
    WK_ASSERT_RUN("critical, @10 c1:critical, @20 c2:critical, @30 critical, @40 c1:critical");
}
END_TEST

START_TEST(a_core_that_waits_for_a_section_is_masked_but_others_are_not) {
    static WK_TASK(errand) w;
    wk_rig_new((wk_chip_config){.core_count = 3});
    wk_rig_show("exit");
    WK_RIG_SPAWN(wk_rig_executor("", 0, WK_TIER_THREAD), x, errand, .action = work_in_section);
    WK_RIG_SPAWN(wk_rig_executor("", 1, WK_TIER_THREAD), y, errand, .action = work_in_section,
                 .work_after = 1);
    WK_RIG_SPAWN(wk_rig_executor("", 1, 0), z, errand, .at = 3);
    WK_RIG_SPAWN(wk_rig_executor("", 2, 0), w, errand, .at = 3);
    WK_ASSERT_RUN("@3 c2:exit w, @10 exit x, @20 c1:exit z, @21 c1:exit y");
}
END_TEST

START_TEST(eight_cores_work_side_by_side_and_ties_go_in_order) {
    static WK_TASK(errand) tasks[WK_MAX_CORES];
    wk_rig_new((wk_chip_config){.core_count = WK_MAX_CORES});
    wk_rig_show("exit");
    for (uint8_t core = WK_MAX_CORES; core--;) {
        wk_executor *const executor = wk_rig_executor("", core, WK_TIER_THREAD);
        wk_rig_name(&tasks[core], "t");
        WK_SPAWN(executor, &tasks[core], errand, .work = core % 2 ? 5 : 9);
    }
    WK_ASSERT_RUN("@5 c1:exit t, c3:exit t, c5:exit t, c7:exit t, "
                  "@9 exit t, c2:exit t, c4:exit t, c6:exit t");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_wake_from_another_core_rings_the_doorbell, 0, 2);
    tcase_add_test(tests, with_no_doorbell_an_interrupt_executor_stalls_for_good);
    tcase_add_test(tests, with_no_doorbell_a_thread_executor_is_still_woken);
    tcase_add_test(tests, with_no_doorbell_the_world_is_still_heard);
    tcase_add_test(tests, with_no_doorbell_an_executor_that_is_running_loses_nothing);
    tcase_add_loop_test(tests, the_doorbell_preempts_work_and_pends_by_tier, 0, 2);
    tcase_add_test(tests, a_core_can_wake_the_worlds_task);
    tcase_add_test(tests, sections_exclude_each_other_and_no_core_is_kept_out);
    tcase_add_test(tests, a_core_that_waits_for_a_section_is_masked_but_others_are_not);
    tcase_add_test(tests, eight_cores_work_side_by_side_and_ties_go_in_order);
}
