#include "sim/trace/story/story.h"

#include "tests/judge/stream.h"

static const char scenario[] =
    "{'title':'A\\u001b[2J\\u009b','objects':[{'name':'dma','kind':'dma','per_byte':'1us'},"
    "{'name':'x','kind':'var'}],'tasks':[{'name':'uart','do':[{'log':'$w%s\\n\\'\\u007f'}]}],"
    "'nodes':[{'name':'N'}]}";

START_TEST(a_line_is_a_time_a_core_and_a_sentence) {
    ck_assert_str_eq(wk_test_judge(scenario, "50000 wake uart by=dma; 1500000 exit uart;"
                                             "2591999000000001 end world")
                         ->story->str,
                     "     50.000us core0 dma wakes uart\n"
                     "      1.500ms core0 uart finishes\n"
                     "2591999.000000001s core0 the run ends\n");
}
END_TEST

static const struct {
    wk_time time;
    const char *text, *clock;
} times[] = {
    {0, "0", "0.000us"},
    {999, "999ns", "0.999us"},
    {1000, "1us", "1.000us"},
    {1'000'001, "1.000001ms", "1.000001ms"},
    {100'000'000, "100ms", "100.000ms"},
    {1'000'010'000, "1.00001s", "1.000010s"},
    {WK_NEVER, "never", "18446744073.709551615s"},
};

START_TEST(times_are_exact) {
    g_autoptr(GString) text = g_string_new(nullptr);
    wk_put_time(text, times[_i].time);
    ck_assert_str_eq(text->str, times[_i].text);
    wk_put_clock(g_string_truncate(text, 0), times[_i].time);
    ck_assert_str_eq(g_strchug(text->str), times[_i].clock);
}
END_TEST

START_TEST(users_text_stays_text) {
    const wk_judged *run =
        wk_test_judge(scenario, "0 scenario world; 0 log uart text=$w%s\n\"\x7f; 0 end world");
    ASSERT_CONTAINS(run->story->str, "the run begins: A\\u001b[2J\\u009b\n");
    ASSERT_CONTAINS(run->story->str, "uart says \"$w%s\\n\\\"\\u007f\"\n");
}
END_TEST

static int count_words(const wk_event_shape *shape) {
    for (uint8_t i = 0; i < shape->field_count; i++) {
        if (shape->fields[i].words) return (int)g_strv_length((char **)shape->fields[i].words);
    }
    return 2;
}

START_TEST(every_event_has_a_sentence) {
    const wk_scenario *loaded = wk_test_judge(scenario, "0 end world")->scenario;
    const wk_id node = wk_scenario_find(loaded, "N", false);
    for (int detail = 0; detail < count_words(&wk_event_shapes[_i]); detail++) {
        const wk_event event = {.kind = (uint8_t)_i, .detail = (uint8_t)detail, .who = node};
        g_autoptr(GString) plain = g_string_new(nullptr);
        g_autoptr(GString) coloured = g_string_new(nullptr);
        wk_story_append_sentence(loaded, &event, plain);
        wk_story_append_line(loaded, &event, WK_STYLE_COLOUR, coloured);
        ck_assert_uint_gt(plain->len, 0);
        ASSERT_CONTAINS(coloured->str, plain->str);
        ck_assert(g_str_has_suffix(coloured->str, WK_INK_OFF));
    }
}
END_TEST

static const char *tell_writes(int count, int time_step, int value_step) {
    g_autoptr(GString) events = g_string_new(nullptr);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(events, "%d set uart object=x value=%d;", i * time_step,
                               i * value_step);
    }
    g_string_append(events, "5000 end world");
    return wk_test_judge(scenario, events->str)->story->str;
}

START_TEST(only_repeats_at_one_instant_are_folded) {
    ASSERT_CONTAINS(tell_writes(200, 0, 0), "... 99 more lines like those above\n");
    ASSERT_CONTAINS(tell_writes(1000, 0, 1), "... 899 more lines like those above\n");
    ck_assert_ptr_null(strstr(tell_writes(100, 0, 0), "..."));
    ck_assert_ptr_null(strstr(tell_writes(1000, 1, 0), "..."));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_line_is_a_time_a_core_and_a_sentence);
    tcase_add_loop_test(tests, times_are_exact, 0, WK_COUNT_OF(times));
    tcase_add_test(tests, users_text_stays_text);
    tcase_add_loop_test(tests, every_event_has_a_sentence, 0, WK_EVENT_KIND_COUNT);
    tcase_add_test(tests, only_repeats_at_one_instant_are_folded);
}
