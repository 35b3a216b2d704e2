// wk_supervise returns each fault, and can be entered again, or cancelled, in the middle of a wave.
#include "tests/supervisor/support.h"

static wk_node a, b, c, d;
static wk_executor_slot nowhere;
static wk_resource absent;

static const wk_node_spec faulty_rows[] = {
    {&a, "A", WK_RUNS(parker), .executor = &nowhere, .slot_timeout = 10},
    {&b, "B", WK_RUNS(parker), WK_RESOURCES(&absent), .slot_timeout = 10},
    {&c, "C", WK_RUNS(parker), WK_DEPS({&d, WK_NEED_READY}), .slot_timeout = 10},
    {&d, "D", WK_RUNS(parker), .slot_timeout = WK_AT_ONCE, .ack_timeout = 20,
     .restart_budget = {1, 1000}},
};
static const wk_graph faulty = {WK_ROWS(faulty_rows)};

START_TEST(every_kind_of_fault_is_returned_once) {
    supervise(&faulty, wk_rig_simple(""));
    WK_ASSERT_RUN("@10 A: executor_slot_empty, B: resource_missing, C: ready_dep_timeout");
    ck_assert_ptr_eq(boss.self.fault.dep, &d);
    wk_node_inject(&d, WK_INJECT_WEDGE, 0);
    ask(WK_OP_RESTART, &d);
    ask(WK_OP_RESTART, &d);
    ask(WK_OP_START_NODE, &d);
    ask(WK_OP_START_NODE, &b);
    WK_ASSERT_RUN("@30 D: shutdown_timeout, D: restart_storm, D: spawn_failed, "
                  "@40 B: resource_missing");
    ck_assert_ptr_eq(boss.self.fault.resource, &absent);
}
END_TEST

START_TEST(a_gate_that_opens_while_nobody_supervises_still_counts) {
    wk_executor *const main = wk_rig_simple("started");
    adopt(&faulty);
    WK_RIG_SPAWN(main, boss, overseer, .supervisor = &supervisor, .absence = 100);
    WK_ASSERT_RUN_TO(50, "started D, @10 A: executor_slot_empty");
    wk_resource_provide(&absent);
    WK_ASSERT_RUN("@110 started B, C: ready_dep_timeout");
}
END_TEST

struct sluggish {
    wk_frame frame;
};

static WK_ASYNC(sluggish, self) {
    WK_AWAIT(wk_sleep(2));
    wk_node_set_ready(wk_this_node(), true);
    WK_AWAIT(wk_park());
}
WK_END

static WK_ASYNC_ON(linger, sluggish, self) {
    WK_AWAIT(wk_sleep(2));
}
WK_END

static wk_executor_slot home;
static const wk_node_spec chain_rows[] = {
    {&a, "A", WK_RUNS(sluggish), .cleanup = linger},
    {&b, "B", WK_RUNS(sluggish), .cleanup = linger, WK_DEPS({&a, WK_NEED_READY})},
    {&c, "C", WK_RUNS(sluggish), .cleanup = linger, WK_DEPS({&b, WK_NEED_READY})},
};
static const wk_graph chain = {WK_ROWS(chain_rows), .default_executor = &home};

// At each instant of a boot and a restart, the supervisor moves to another task on another core.
START_TEST(cancelling_it_loses_nothing) {
    wk_rig_new((wk_chip_config){.core_count = 3});
    wk_rig_show("");
    wk_executor *const first = wk_rig_executor("first", 1, WK_TIER_THREAD);
    wk_executor *const second = wk_rig_executor("second", 2, 3);
    wk_slot_fill(&home, wk_rig_executor("home", 0, WK_TIER_THREAD));
    supervise(&chain, first);
    ask(WK_OP_RESTART, &a);
    wk_rig_show("stopped ready");
    wk_rig_run((wk_time)_i);
    wk_task_cancel(&boss.task);
    wk_rig_run((wk_time)_i);
    ck_assert(!wk_task_is_alive(&boss.task));

    static WK_TASK(overseer) heir;
    WK_RIG_SPAWN(second, heir, overseer, .supervisor = &supervisor);
    WK_ASSERT_RUN("@2 ready A, @4 ready B, @6 stopped C, @8 stopped B, @10 stopped A, "
                  "@12 ready A, @14 ready B, @16 ready C");
    ck_assert_uint_eq(wk_now(), 16); // no timer was left armed
}
END_TEST

struct asker {
    wk_frame frame;
    wk_node *node;
};

static WK_ASYNC(asker, self) {
    WK_AWAIT(wk_ask(&supervisor, WK_OP_STOP_NODE, self->node));
}
WK_END

START_TEST(a_request_that_is_cancelled_while_it_waits_is_not_made) {
    wk_executor *const main = wk_rig_simple("stopping");
    wk_slot_fill(&home, main);
    supervise(&chain, main);
    for (int i = 0; i < WK_MAILBOX_DEPTH; i++) ask(WK_OP_START, nullptr);
    ck_assert(!wk_try_ask(&supervisor, WK_OP_TEARDOWN, nullptr));
    static WK_TASK(asker) cancelled;
    static WK_TASK(asker) patient;
    WK_RIG_SPAWN(main, cancelled, asker, .node = &a);
    WK_RIG_SPAWN(main, patient, asker, .node = &b);
    wk_rig_run(1);
    wk_task_cancel(&cancelled.task);
    WK_ASSERT_RUN("@4 stopping B");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_kind_of_fault_is_returned_once);
    tcase_add_test(tests, a_gate_that_opens_while_nobody_supervises_still_counts);
    tcase_add_loop_test(tests, cancelling_it_loses_nothing, 0, 17);
    tcase_add_test(tests, a_request_that_is_cancelled_while_it_waits_is_not_made);
}
