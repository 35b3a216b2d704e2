// The events that the judge adds: spans, and the findings that follow from the stream.
#include "tests/judge/stream.h"

static const char system_with_locks[] =
    "{'objects':[{'name':'m','kind':'mutex'},{'name':'n','kind':'mutex'},"
    "{'name':'s','kind':'signal'},{'name':'dog','kind':'watchdog','timeout':'10ns'}],"
    "'irqs':[{'name':'tick','do':[]}],"
    "'tasks':[{'name':'idler','do':[]},{'name':'a','do':[]},{'name':'b','do':[]}]}";

#define BEGIN(task) "0 spawn " task " executor=main; 0 poll " task " executor=main;"
#define HOLD_AND_WAIT(task, held, wanted)                                                         \
    BEGIN(task)                                                                                   \
    "0 lock " task " object=" held "; 0 waker_stored " task " object=" wanted "; 0 pending " task \
    " on=" wanted ";"
#define CYCLE HOLD_AND_WAIT("a", "m", "n") HOLD_AND_WAIT("b", "n", "m")
#define FINISH "99 end world"

static const struct {
    const char *events, *derived;
} hazards[] = {
    {CYCLE BEGIN("idler") "0 waker_stored idler object=m; 0 pending idler on=m;" FINISH,
     "99 deadlock a;99 deadlock b;"},
    {CYCLE "0 timer_armed a due_ns=500;" FINISH, ""},
    {CYCLE "0 timer_armed a due_ns=5; 5 wake a by=timer;" FINISH, ""},
    {CYCLE "0 timer_armed a due_ns=500; 1 timer_disarmed a due_ns=500;" FINISH,
     "99 deadlock a;99 deadlock b;"},
    {CYCLE "1 waker_dropped b object=m;" FINISH, ""},
    {HOLD_AND_WAIT("a", "m", "m") FINISH, "99 deadlock a;"},
    {HOLD_AND_WAIT("a", "m", "m") "0 waker_stored a object=s;" FINISH, ""},
    {BEGIN("a") "0 pending a on=park;" FINISH, ""},
    {BEGIN("a") "0 pending a on=nothing; 1 wake a by=world; 1 poll a executor=main;"
                "1 pending a on=nothing; 2 cancel a; 3 spawn a executor=main;"
                "3 poll a executor=main; 3 pending a on=nothing;" FINISH,
     "0 lost_waker a;3 lost_waker a;"},
    {BEGIN("a") "0 irq_enter tick; 10 feed tick object=dog; 11 feed tick object=dog;"
                "30 feed tick object=dog;" FINISH,
     "11 masked_hang a;"},
    {BEGIN("a") "50 pending a on=park; 50 feed world object=dog;" FINISH, ""},
};

START_TEST(hazards_are_found_and_their_twins_are_not) {
    const wk_judged *run = wk_test_judge(system_with_locks, hazards[_i].events);
    ck_assert_str_eq(run->derived->str, hazards[_i].derived);
    ck_assert(wk_judge_ok(run->judge) == (run->derived->len == 0));
    ck_assert(g_str_has_suffix(run->story->str, "the run ends\n"));
}
END_TEST

static const wk_judged *judge_spans(const char *spans) {
    g_autofree char *scenario =
        g_strconcat("{'objects':[{'name':'in','kind':'var'},{'name':'out','kind':'var'}],"
                    "'tasks':[{'name':'a','do':[]}],'spans':[",
                    spans, "]}", nullptr);
    return wk_test_judge(scenario, "1 set a object=in value=1; 2 set a object=in value=2;"
                                   "4 set a object=in value=2; 10 set a object=out value=2;"
                                   "20 set a object=out value=9; 30 end world");
}

#define IN "{'event':'set','object':'in'}"
#define IN_TO_OUT "'name':'x','from':" IN ",'to':{'event':'set','object':'out'}"

static const struct {
    const char *spans, *derived;
} pairings[] = {
    {"{" IN_TO_OUT "}", "10 span x 9;20 span x 18;"},
    {"{" IN_TO_OUT ",'pair':'value'}", "10 span x 8;"},
    {"{" IN_TO_OUT ",'pair':'all'}", "10 span x 9;10 span x 8;10 span x 6;"},
    {"{" IN_TO_OUT ",'deadline':'9ns'}",
     "10 span x 9;20 span x 18;20 deadline_miss x;30 deadline_miss x;"},
    {"{" IN_TO_OUT ",'deadline':'26ns'}", "10 span x 9;20 span x 18;"},
    {"{'name':'x','from':" IN ",'to':" IN "}", "2 span x 1;4 span x 2;"},
    {"{'name':'x','from':" IN ",'to':{'event':'end'}}", "30 span x 29;"},
    {"{" IN_TO_OUT ",'pair':'value'},{'name':'y','from':{'event':'span'},'to':{'event':'span'}}",
     "10 span x 8;"},
    {"{" IN_TO_OUT "},{'name':'y','from':{'event':'span'},'to':{'event':'span'}}",
     "10 span x 9;20 span x 18;20 span y 10;"},
};

START_TEST(spans_pair_as_they_are_told) {
    ck_assert_str_eq(judge_spans(pairings[_i].spans)->derived->str, pairings[_i].derived);
}
END_TEST

START_TEST(spans_are_in_the_report) {
    ASSERT_CONTAINS(judge_spans("{" IN_TO_OUT "}")->report->str,
                    "{\"count\": 2, \"open\": 1, \"min_ns\": 9, \"mean_ns\": 13, \"max_ns\": 18}");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, hazards_are_found_and_their_twins_are_not, 0, WK_COUNT_OF(hazards));
    tcase_add_loop_test(tests, spans_pair_as_they_are_told, 0, WK_COUNT_OF(pairings));
    tcase_add_test(tests, spans_are_in_the_report);
}
