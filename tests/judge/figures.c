#include "tests/judge/stream.h"

#define ASSERT_FIGURE(path, value) ck_assert_int_eq(wk_test_figure(path), value)

static const char machine[] =
    "{'executors':[{'name':'HIGH','tier':'P2'},{'name':'FAR','core':1}],"
    " 'irqs':[{'name':'adc','do':[]}],"
    " 'tasks':[{'name':'a','do':['park']},{'name':'b','do':['park']},"
    "          {'name':'fast','executor':'HIGH','do':[]},{'name':'far','executor':'FAR','do':[]}]}";

START_TEST(nested_runs_are_billed_only_their_own_time) {
    wk_test_judge(machine, "0 spawn a executor=main; 0 spawn far executor=FAR;"
                           "0 poll a executor=main; 5 poll far executor=FAR core=1;"
                           "8 spawn fast executor=HIGH; 8 pend HIGH; 10 irq_enter HIGH;"
                           "11 poll fast executor=HIGH; 12 pend adc; 13 pend adc coalesced=true;"
                           "15 irq_enter adc; 22 irq_exit adc; 30 exit fast; 32 irq_exit HIGH;"
                           "45 exit far core=1; 50 pending a on=park; 100 end world");
    ASSERT_FIGURE("tasks.a.run_ns", 28);
    ASSERT_FIGURE("tasks.a.max_poll_ns", 28);
    ASSERT_FIGURE("tasks.fast.run_ns", 12);
    ASSERT_FIGURE("tasks.fast.max_latency_ns", 3);
    ASSERT_FIGURE("tasks.far.run_ns", 40);
    ASSERT_FIGURE("executors.HIGH.run_ns", 12);
    ASSERT_FIGURE("executors.HIGH.polls", 1);
    ASSERT_FIGURE("irqs.HIGH.run_ns", 3);
    ASSERT_FIGURE("irqs.adc.run_ns", 7);
    ASSERT_FIGURE("irqs.adc.runs", 1);
    ASSERT_FIGURE("irqs.adc.max_latency_ns", 3);
    ASSERT_FIGURE("irqs.adc.coalesced", 1);
    ASSERT_FIGURE("end_ns", 100);
}
END_TEST

START_TEST(what_is_open_at_the_end_counts_up_to_it) {
    const wk_judged *run = wk_test_judge(
        machine, "0 spawn a executor=main; 0 poll a executor=main; 10 spawn b executor=main;"
                 "20 core_sleep core1 core=1; 60 irq_enter adc; 100 end world");
    ASSERT_FIGURE("tasks.a.run_ns", 60);
    ASSERT_FIGURE("irqs.adc.run_ns", 40);
    ASSERT_FIGURE("tasks.b.max_latency_ns", 90);
    ASSERT_FIGURE("cores.1.idle_ns", 80);
    ASSERT_CONTAINS(run->summary->str, "a has been in one poll since ");
    ASSERT_CONTAINS(run->summary->str, "b has been queued on main since 10ns\n");
}
END_TEST

START_TEST(cancel_and_exit_leave_the_queue_with_no_poll) {
    wk_test_judge(machine, "0 spawn a executor=main; 0 poll a executor=main; 0 wake a by=a;"
                           "1 exit a; 2 spawn b executor=main; 9 cancel b;"
                           "10 spawn a executor=main; 10 wake a by=world coalesced=true;"
                           "10 poll a executor=main; 10 exit a; 100 end world");
    ASSERT_FIGURE("executors.main.max_queue", 1);
    ASSERT_FIGURE("tasks.a.max_latency_ns", 0);
    ASSERT_FIGURE("tasks.b.polls", 0);
}
END_TEST

START_TEST(cores_count_sleep_alarms_and_load) {
    const wk_judged *run = wk_test_judge(
        machine, "0 core_sleep core0; 10 core_wake core0; 10 irq_enter alarm; 10 irq_exit alarm;"
                 "10 irq_enter doorbell core=1; 10 irq_exit doorbell core=1;"
                 "30 core_sleep core0; 30 end world");
    ASSERT_CONTAINS(run->report->str,
                    "{\"idle_ns\": 10, \"load_percent\": 66.67, \"alarms\": 1, \"wakeups\": 1}");
    ASSERT_FIGURE("cores.1.alarms", 0);

    wk_test_judge(machine, "4320000000000000 core_sleep core0; 8640000000000000 end world");
    ASSERT_FIGURE("cores.0.load_percent", 50);
}
END_TEST

START_TEST(queues_and_signals_are_counted) {
    wk_test_judge("{'objects':[{'name':'q','kind':'channel','capacity':2},"
                  "{'name':'s','kind':'signal'},{'name':'x','kind':'var','value':7}],"
                  "'tasks':[{'name':'a','do':[]}]}",
                  "0 send a object=q value=1 length=1; 0 send a object=q value=2 length=2;"
                  "0 drop a object=q value=3 length=2 oldest=false;"
                  "0 recv a object=q value=1 length=1; 0 send a object=s value=4 length=1;"
                  "0 send a object=s value=5 length=1; 0 clear a object=s;"
                  "0 send a object=s value=-6 length=1; 1 end world");
    ASSERT_FIGURE("objects.q.sent", 2);
    ASSERT_FIGURE("objects.q.received", 1);
    ASSERT_FIGURE("objects.q.dropped", 1);
    ASSERT_FIGURE("objects.q.length", 1);
    ASSERT_FIGURE("objects.q.max_length", 2);
    ASSERT_FIGURE("objects.s.overwritten", 1);
    ASSERT_FIGURE("objects.s.value", -6);
    ASSERT_FIGURE("objects.x.value", 7);
}
END_TEST

START_TEST(each_permit_is_timed_and_its_holder_named) {
    const wk_judged *run = wk_test_judge(
        "{'objects':[{'name':'s','kind':'semaphore','permits':2}],"
        "'tasks':[{'name':'a','do':[]},{'name':'b','do':[]},{'name':'c','do':[]}]}",
        "0 spawn a executor=main; 0 poll a executor=main; 0 lock a object=s; 5 lock b object=s;"
        "6 waker_stored c object=s; 20 unlock a object=s; 21 lock c object=s;"
        "22 waker_stored a object=s; 22 pending a on=s; 30 end world");
    ASSERT_FIGURE("objects.s.max_hold_ns", 25);
    ASSERT_FIGURE("objects.s.max_wait_ns", 15);
    ASSERT_CONTAINS(run->summary->str, "a waits for semaphore s (held by b, c)\n");
}
END_TEST

START_TEST(nodes_and_resources_keep_their_state) {
    const wk_judged *run = wk_test_judge(
        "{'objects':[{'name':'r','kind':'resource'},{'name':'each','kind':'resource'},"
        "{'name':'late','kind':'resource','provided':false}],"
        "'nodes':[{'name':'P','mode':'pause'},{'name':'T'},{'name':'D','disabled':true}],"
        "'pools':[{'name':'W','min':1,'max':2,'resources':['each']}]}",
        "0 started P; 0 started T; 1 stopping P; 1 stopped P; 2 resumed P; 3 stopped P;"
        "3 stopped T; 4 started T; 5 exited T; 5 marks T disabled=false held=true;"
        "6 slot world object=each filled=false member=1;"
        "6 slot world object=each filled=false member=0;"
        "7 slot world object=each filled=true member=0; 9 end world");
    ASSERT_CONTAINS(run->report->str, "\"P\": {\"state\": \"parked\", \"starts\": 1,");
    ASSERT_CONTAINS(run->report->str, "\"T\": {\"state\": \"exited\", \"starts\": 2,");
    ASSERT_FIGURE("nodes.T.held", true);
    ASSERT_FIGURE("nodes.D.disabled", true);
    ASSERT_FIGURE("objects.r.filled", true);
    ASSERT_FIGURE("objects.each.filled", false);
    ASSERT_FIGURE("objects.late.filled", false);
}
END_TEST

START_TEST(tables_line_up_in_any_script) {
    const wk_judged *run =
        wk_test_judge("{'tasks':[{'name':'温度計','do':[]},{'name':'é','do':[]}]}", "0 end world");
    ASSERT_CONTAINS(run->summary->str, "\ntasks   polls  run  max poll");
    ASSERT_CONTAINS(run->summary->str, "\n温度計      0    0         0");
    ASSERT_CONTAINS(run->summary->str, "\né           0    0         0");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, nested_runs_are_billed_only_their_own_time);
    tcase_add_test(tests, what_is_open_at_the_end_counts_up_to_it);
    tcase_add_test(tests, cancel_and_exit_leave_the_queue_with_no_poll);
    tcase_add_test(tests, cores_count_sleep_alarms_and_load);
    tcase_add_test(tests, queues_and_signals_are_counted);
    tcase_add_test(tests, each_permit_is_timed_and_its_holder_named);
    tcase_add_test(tests, nodes_and_resources_keep_their_state);
    tcase_add_test(tests, tables_line_up_in_any_script);
}
