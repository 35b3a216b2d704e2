#include "sim/judge/report/summary.h"
#include "tests/judge/stream.h"

static const char events[] =
    "0 spawn a executor=main; 0 poll a executor=main; 10 set a object=x value=1;"
    "10 set a object=y value=5; 20 set a object=x value=2; 20 log a text=hello;"
    "30 set b object=x value=3; 30 job a response_ns=7; 30 pending a on=park step=tasks[0].do[1];"
    "40 end world";

static char *scenario_expecting(const char *expectation) {
    return g_strconcat("{'objects':[{'name':'x','kind':'var'},"
                       "{'name':'y','kind':'var','value':-2}],"
                       "'tasks':[{'name':'a','do':[{'log':'hello'},'park']},{'name':'b','do':[]}],"
                       "'expect':[",
                       expectation, "]}", nullptr);
}

static const struct {
    const char *expectation;
    const char *failure; // null if it holds
} verdicts[] = {
    {"{'event':'set'}", nullptr},
    {"{'event':'end','reason':'duration'}", nullptr},
    {"{'event':'log','text':'hello'}", nullptr},
    {"{'event':'log','text':'bye'}", "wanted a match, but saw none"},
    {"{'event':'pending','step':'tasks[0].do[1]'}", nullptr},
    {"{'event':'pending','step':'tasks[0].do[0]'}", "wanted a match, but saw none"},
    {"{'event':'job','response_ns':'7ns'}", nullptr},
    {"{'event':'set','who':'a','object':'x','count':2}", nullptr},
    {"{'event':'exit','count':0}", nullptr},
    {"{'event':'set','who':'b','count':0}", "wanted 0 matches, but saw 1, at 30ns"},
    {"{'event':'set','object':'x','count':[1,2]}",
     "wanted 1 to 2 matches, but saw 3, at 10ns, 20ns, 30ns"},
    {"{'event':'set','at':['10ns','10ns','20ns','30ns']}", nullptr},
    {"{'event':'exit','at':[]}", nullptr},
    {"{'event':'set','object':'x','at':['10ns','21ns','30ns']}",
     "wanted match 2 at 21ns, but it came at 20ns"},
    {"{'event':'set','object':'x','at':['10ns','20ns']}", "wanted no match 3, but it came at 30ns"},
    {"{'event':'log','at':['20ns','25ns']}", "wanted match 2 at 25ns, but saw 1, at 20ns"},
    {"{'event':'set','first':['5ns','10ns']}", nullptr},
    {"{'event':'log','first':'10ns'}", "wanted the first match at 10ns, but saw 1, at 20ns"},
    {"{'event':'exit','first':0}", "wanted the first match at 0, but saw none"},
    {"{'order':[{'event':'set','who':'a'},{'event':'log'},{'event':'set','object':'x'}]}", nullptr},
    {"{'order':[{'event':'log','who':'a'},{'event':'log'}]}",
     "wanted a match of order[1] (log) after the one before it, at 20ns, but saw none"},
    {"{'report':'tasks.a.run_ns','is':['1ns','30ns']}", nullptr},
    {"{'report':'tasks.a.run_ns','is':'1.5us'}", "wanted 1.5us, but saw 30ns"},
    {"{'report':'tasks.a.polls','is':'tasks.a.jobs'}", nullptr},
    {"{'report':'tasks.a.polls','is':'tasks.b.polls'}", "wanted 0, but saw 1"},
    {"{'report':'cores.0.load_percent','is':[0,50]}", "wanted 0.00% to 50.00%, but saw 100.00%"},
    {"{'always':'x <= 3'}", nullptr},
    {"{'always':'x < 2'}", "it came to 2 < 2 at 20ns, when a set x to 2"},
    {"{'always':'x > 0'}", "it came to 0 > 0 at the start"},
    {"{'always':'y <= x'}", "it came to 5 <= 1 at 10ns, when a set y to 5"},
};

START_TEST(each_form_holds_or_says_what_it_saw) {
    g_autofree char *scenario = scenario_expecting(verdicts[_i].expectation);
    const wk_judged *run = wk_test_judge(scenario, events);
    ck_assert_msg(wk_judge_ok(run->judge) == !verdicts[_i].failure, "%s", run->summary->str);
    ASSERT_CONTAINS(run->summary->str, verdicts[_i].failure ? verdicts[_i].failure : "Passed");
    ck_assert(verdicts[_i].failure || run->failures->len == 0);
}
END_TEST

START_TEST(a_live_run_skips_times_and_says_so) {
    g_autofree char *scenario = scenario_expecting(
        "{'event':'log','at':['1ms']},{'report':'end_ns','is':'1ms'},{'event':'log'}");
    const wk_judged *run = wk_test_judge_live(scenario, events);
    ck_assert(wk_judge_ok(run->judge));
    ASSERT_CONTAINS(run->summary->str, "1 of 1 expectation held (2 skipped");
}
END_TEST

START_TEST(only_a_matching_pattern_excuses_a_finding) {
    const char *miss = "5 finding a kind=deadline_miss amount_ns=3; 9 end world";
    g_autofree char *foreseen =
        scenario_expecting("{'order':[{'event':'finding','who':'a'},{'event':'end'}]}");
    ck_assert(wk_judge_ok(wk_test_judge(foreseen, miss)->judge));

    g_autofree char *timed = scenario_expecting("{'event':'finding','amount_ns':'1ms'}");
    ck_assert(wk_judge_ok(wk_test_judge_live(timed, miss)->judge));

    g_autofree char *other = scenario_expecting("{'event':'finding','who':'b','count':0}");
    const wk_judged *run = wk_test_judge(other, miss);
    ck_assert(!wk_judge_ok(run->judge));
    ASSERT_CONTAINS(run->failures->str, "unexpected at 5ns: FINDING deadline_miss: A job of a");
}
END_TEST

START_TEST(even_a_quiet_summary_owns_up_to_lost_events) {
    g_autofree char *scenario = scenario_expecting("");
    const wk_judged *run = wk_test_judge_live(scenario, events);
    wk_summary_append_failures(run->judge, &(wk_summary_options){.lost_events = 12}, run->failures);
    ASSERT_CONTAINS(run->failures->str, "lack 12 events");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, even_a_quiet_summary_owns_up_to_lost_events);
    tcase_add_loop_test(tests, each_form_holds_or_says_what_it_saw, 0, WK_COUNT_OF(verdicts));
    tcase_add_test(tests, a_live_run_skips_times_and_says_so);
    tcase_add_test(tests, only_a_matching_pattern_excuses_a_finding);
}
