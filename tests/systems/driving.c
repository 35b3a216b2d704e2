// Driving a run from outside, as the lab does, and what a seed decides.
#include "tests/systems/play.h"

static const char *const busy_system =
    "{'duration':'20ms','machine':{'poll_cost':'1us','irq_cost':'300ns'},"
    "'executors':[{'name':'HIGH','tier':'P2'},{'name':'FAR','core':1}],"
    "'objects':[{'name':'q','kind':'channel','capacity':2},{'name':'m','kind':'mutex'}],"
    "'irqs':[{'name':'adc','every':['100us','900us'],'do':[{'work':'7us'},{'send':'q'}]}],"
    "'tasks':[{'name':'a','executor':'HIGH','do':[{'loop':[{'recv':'q'},{'work':['1us','300us']}]}]"
    "},"
    "{'name':'b','do':[{'every':'1ms','do':[{'lock':'m','do':[{'work':'400us'}]}]}]},"
    "{'name':'c','executor':'FAR','do':[{'loop':[{'sleep':['1us','1ms']},"
    "{'lock':'m','do':[{'critical':[{'work':'50us'},{'send':'q'}]}]}]}]}]}";

static bool same_event(const wk_event *a, const wk_event *b) {
    return a->t == b->t && a->kind == b->kind && a->who == b->who && a->core == b->core &&
           a->object == b->object && a->other == b->other && a->value == b->value &&
           a->detail == b->detail;
}

static bool same_events(const wk_play *a, const wk_play *b) {
    bool same = a->events->len == b->events->len;
    for (guint i = 0; same && i < a->events->len; i++) {
        same = same_event(wk_play_event(a, i), wk_play_event(b, i));
    }
    return same;
}

static const wk_event *last_event(const wk_play *play) {
    return wk_play_event(play, play->events->len - 1);
}

START_TEST(slices_and_a_second_run_in_between_change_nothing) {
    g_autoptr(wk_play) whole = wk_play_new(busy_system, 5);
    g_autoptr(wk_play) sliced = wk_play_new(busy_system, 5);
    g_autoptr(wk_play) other = wk_play_new(busy_system, 6);
    wk_play_to_end(whole);
    for (wk_time until = 0; wk_run_advance(sliced->run, until); until += 50000) {
        ck_assert_uint_eq(wk_run_now(sliced->run), until);
        ck_assert_uint_le(last_event(sliced)->t, until);
        wk_run_advance(other->run, until);
    }
    wk_play_to_end(other);
    ck_assert_uint_gt(whole->events->len, 1000);
    ck_assert(same_events(whole, sliced));
    ck_assert(!same_events(whole, other));
}
END_TEST

START_TEST(an_interrupt_ends_endless_work_with_a_whole_stream) {
    g_autoptr(wk_play) play = wk_play_new("{'tasks':[{'name':'a','do':[{'work':'forever'}]}]}", 0);
    ck_assert(wk_run_advance(play->run, 700));
    wk_run_interrupt(play->run);
    ck_assert(!wk_run_advance(play->run, WK_NEVER));
    ck_assert_int_eq(last_event(play)->kind, WK_EVENT_END);
    ck_assert_int_eq(last_event(play)->detail, WK_END_INTERRUPTED);
    ck_assert_int_eq(wk_play_figure(play, WK_FIGURE_TASK_RUN, "a"), 700);
}
END_TEST

START_TEST(acts_happen_in_order_at_the_present_instant) {
    g_autoptr(wk_play) play =
        wk_play_new("{'duration':'1ms','objects':[{'name':'q','kind':'channel','capacity':4}],"
                    "'tasks':[{'name':'a','do':[{'loop':[{'recv':'q'}]}]}]}",
                    0);
    const wk_id queue = wk_scenario_find(play->scenario, "q", false);
    ck_assert(wk_run_advance(play->run, 300));
    for (int32_t value = 1; value <= 2; value++) {
        wk_run_act(play->run,
                   &(wk_step){.verb = WK_STEP_SEND, .target = queue, .value = {0, value, value}});
    }
    wk_play_to_end(play);
    int64_t received = 0;
    for (guint i = 0; i < play->events->len; i++) {
        const wk_event *event = wk_play_event(play, i);
        if (event->kind != WK_EVENT_RECV) continue;
        ck_assert_int_eq(event->value, ++received);
        ck_assert_uint_eq(event->t, 300);
    }
    ck_assert_int_eq(received, 2);
}
END_TEST

#define GAMBLER(name) "{'name':'" name "','do':[{'loop':[{'work':['1ns','1ms']}],'times':9}]}"

START_TEST(adding_a_task_leaves_the_luck_of_others_alone) {
    g_autoptr(wk_play) alone = wk_play_new("{'tasks':[" GAMBLER("a") "]}", 3);
    g_autoptr(wk_play) beside = wk_play_new("{'tasks':[" GAMBLER("b") "," GAMBLER("a") "]}", 3);
    wk_play_to_end(alone);
    wk_play_to_end(beside);
    const int64_t worked = wk_play_figure(alone, WK_FIGURE_TASK_RUN, "a");
    ck_assert_int_eq(wk_play_figure(beside, WK_FIGURE_TASK_RUN, "a"), worked);
    ck_assert_int_ne(wk_play_figure(beside, WK_FIGURE_TASK_RUN, "b"), worked);
}
END_TEST

START_TEST(a_range_is_uniform_with_both_ends_and_a_chance_is_its_percentage) {
    constexpr int DRAWS = 12000;
    constexpr int SLACK = 250; // five standard deviations
    g_autoptr(wk_play) play = wk_play_new(
        "{'objects':[{'name':'s','kind':'signal'}],'tasks':[{'name':'a','do':[{'times':12000,"
        "'loop':[{'send':'s','value':[-1,2]},{'chance':25,'do':[{'log':'lucky'}]}]}]}]}",
        1);
    wk_play_to_end(play);
    int counts[5] = {};
    for (guint i = 0; i < play->events->len; i++) {
        const wk_event *event = wk_play_event(play, i);
        if (event->kind == WK_EVENT_LOG) counts[4]++;
        if (event->kind != WK_EVENT_SEND) continue;
        if (event->value < -1 || event->value > 2) ck_abort_msg("a value is out of its range");
        counts[event->value + 1]++;
    }
    for (int i = 0; i < 5; i++) ck_assert_int_lt(abs(counts[i] - DRAWS / 4), SLACK);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, slices_and_a_second_run_in_between_change_nothing);
    tcase_add_test(tests, an_interrupt_ends_endless_work_with_a_whole_stream);
    tcase_add_test(tests, acts_happen_in_order_at_the_present_instant);
    tcase_add_test(tests, adding_a_task_leaves_the_luck_of_others_alone);
    tcase_add_test(tests, a_range_is_uniform_with_both_ends_and_a_chance_is_its_percentage);
}
