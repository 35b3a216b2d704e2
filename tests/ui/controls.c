// The lab under its keys: moving, playing, filtering, acting, saving and reloading.
#include "sim/trace/text.h"
#include "tests/ui/desk.h"

constexpr uint64_t MS = 1'000'000;

#define APP(period, more)                                                              \
    "{'duration': '100ms', 'irqs': [{'name': 'button', 'do': [{'send': 'pressed'}]}]," \
    " 'objects': [{'name': 'pressed', 'kind': 'signal'}]," more                        \
    " 'tasks': [{'name': 'tick', 'do': [{'every': '" period                            \
    "', 'deadline': '2ms', 'do': [{'work': '1ms'}]}]},"                                \
    "           {'name': 'menü', 'do': [{'loop': [{'recv': 'pressed'}, {'work': '15ms'}]}]}]}"

static uint64_t count_of(wk_event_kind kind, const char *who) {
    const wk_recording *recording = wk_the_desk.lab->session->recording;
    const wk_id id = wk_desk_id(who);
    uint64_t count = 0;
    for (uint64_t i = recording->first; i < recording->end; i++) {
        const wk_event *event = wk_recording_event(recording, i);
        count += event->kind == kind && event->who == id;
    }
    return count;
}

static void act(const char *words) {
    wk_desk_press("x");
    wk_desk_type(words);
    wk_desk_press("Return");
}

static void go_to(wk_time time) {
    wk_lab_go_to_time(wk_the_desk.lab, time);
    wk_lab_settle(wk_the_desk.lab);
}

static void save_over(const char *text) {
    g_free(wk_desk_write("app.json", text));
    ck_assert(wk_lab_tick(wk_the_desk.lab, 0));
    wk_lab_settle(wk_the_desk.lab);
}

START_TEST(steps_go_both_ways_and_stop_at_the_ends) {
    const wk_player *player = &wk_desk_open(APP("10ms", ""))->player;
    wk_desk_press("Left");
    ck_assert_uint_eq(wk_player_event(player), 0);
    wk_desk_press("Right Right Right Left");
    ck_assert_uint_eq(wk_player_event(player), 2);
    wk_desk_press("Shift+Right Shift+Right Shift+Right");
    ck_assert_int_eq(wk_desk_event()->kind, WK_EVENT_POLL);
    ck_assert_uint_eq(wk_player_time(player), 10 * MS);
    ck_assert_int_eq(player->state->actors[wk_desk_id("tick")].phase, WK_PHASE_RUNNING);
    wk_desk_press("Shift+Left");
    ck_assert_uint_eq(wk_desk_event()->who, wk_desk_id("menü"));
    ck_assert_int_eq(player->state->actors[wk_desk_id("tick")].phase, WK_PHASE_WAITING);
    wk_desk_press("End Right");
    ck_assert_int_eq(wk_desk_event()->kind, WK_EVENT_END);
    wk_desk_press("Home");
    ck_assert_int_eq(player->state->actors[wk_desk_id("tick")].phase, WK_PHASE_NONE);
}
END_TEST

START_TEST(playing_pauses_at_each_caption_and_at_the_end) {
    wk_lab *lab = wk_desk_open(APP("10ms", "'captions': [{'event': 'job', 'text': 'A job.'}],"));
    wk_desk_press("Space");
    wk_lab_tick(lab, 1);
    ck_assert_uint_eq(wk_player_event(&lab->player), 2);
    wk_lab_tick(lab, 1000);
    ck_assert_int_eq(wk_desk_event()->kind, WK_EVENT_JOB);
    ck_assert_int_eq(wk_lab_activity_of(lab), WK_LAB_IDLE);
    ck_assert(!wk_lab_tick(lab, 1));
    wk_desk_press("Space");
    wk_lab_tick(lab, 1000);
    ck_assert_int_eq(wk_desk_event()->kind, WK_EVENT_END);
    ck_assert(!lab->player.playing);
}
END_TEST

START_TEST(true_time_plays_at_the_pace_shown) {
    wk_lab *lab = wk_desk_open(APP("10ms", ""));
    wk_desk_press("f Right Right t");
    ck_assert_uint_eq(wk_player_event(&lab->player), 2);
    ck_assert_double_eq(wk_player_pace(&lab->player), 10e6);
    wk_desk_press("+ Space");
    wk_lab_tick(lab, 0.25);
    ck_assert_uint_eq(wk_player_time(&lab->player), 5 * MS);
}
END_TEST

START_TEST(zoom_goes_from_nanoseconds_to_days) {
    wk_lab *lab = wk_desk_open("{'duration': '2400h', 'tasks': [{'name': 'a', 'do': [{'every': "
                               "'24h', 'do': [{'work': '3ns'}]}]}]}");
    wk_desk_press("t f End Shift+Left Shift+Left");
    ck_assert_double_ge(lab->player.view.span, 100 * 86400e9);
    for (int i = 0; i < 80; i++) wk_desk_press("w");
    ck_assert_double_eq(lab->player.view.span, 10);
    ck_assert_double_le(lab->player.view.left, lab->player.position);
    ck_assert_double_ge(lab->player.view.left + 10, lab->player.position);
}
END_TEST

START_TEST(acting_in_the_past_reruns_and_can_be_undone) {
    wk_lab *lab = wk_desk_open(APP("10ms", ""));
    go_to(25 * MS);
    act("raise");
    ck_assert_uint_eq(wk_player_time(&lab->player), 25 * MS);
    ck_assert_int_eq(wk_desk_event()->kind, WK_EVENT_PEND);
    ck_assert_uint_eq(count_of(WK_EVENT_RECV, "menü"), 1);
    wk_desk_press("n");
    ck_assert_int_eq(wk_desk_event()->detail, WK_FINDING_DEADLINE_MISS);
    ck_assert_uint_eq(wk_player_time(&lab->player), 41 * MS);
    ck_assert_uint_eq(lab->selected, wk_desk_id("tick"));
    wk_desk_press("End n");
    ck_assert_uint_eq(wk_player_time(&lab->player), 41 * MS);
    wk_desk_press("u");
    ck_assert_uint_eq(count_of(WK_EVENT_RECV, "menü"), 0);
    ck_assert_uint_eq(wk_player_time(&lab->player), 41 * MS);
}
END_TEST

START_TEST(every_action_of_a_system_loads) {
    wk_lab *lab = wk_desk_open(
        "{'duration': '1s', 'irqs': [{'name': 'i\\\\', 'do': []}], 'tasks': [{'name': 't', 'do': "
        "['park']}],"
        " 'objects': [{'name': 'c', 'kind': 'pubsub'}, {'name': 'p', 'kind': 'pin'},"
        "             {'name': 'v', 'kind': 'var'}, {'name': 'r', 'kind': 'resource'}],"
        " 'nodes': [{'name': 'N'}], 'pools': [{'name': 'P', 'min': 1, 'max': 2}]}");
    g_autoptr(GArray) actions = wk_list_actions(wk_lab_scenario(lab), -7);
    ck_assert_uint_eq(actions->len, 40);
    for (guint i = 0; i < actions->len; i++) {
        wk_lab_act(lab, g_array_index(actions, wk_action, i));
        ck_assert_msg(lab->session->acts->len == i + 1, "%s", lab->notice->str);
    }
}
END_TEST

START_TEST(saving_writes_a_new_file_that_runs_the_same) {
    wk_lab *lab = wk_desk_open(APP(
        "10ms",
        "'SEED': 18446744073709551557, 'Events': [{'at': '90ms', 'do': [{'raise': 'button'}]}],"));
    g_free(wk_desk_write("app-2.json", "mine"));
    go_to(25 * MS);
    act("send 42");
    const uint64_t events = lab->session->recording->end;
    wk_desk_press("Ctrl+S");
    g_autofree char *taken = g_build_filename(wk_the_desk.folder, "app-2.json", nullptr);
    g_autofree char *text = nullptr;
    ck_assert(g_file_get_contents(taken, &text, nullptr, nullptr));
    ck_assert_str_eq(text, "mine");
    g_autofree char *saved = g_build_filename(wk_the_desk.folder, "app-3.json", nullptr);
    wk_desk_open_file(saved);
    ck_assert_uint_eq(wk_lab_scenario(lab)->seed, UINT64_C(18'446'744'073'709'551'557));
    ck_assert_uint_eq(wk_lab_scenario(lab)->stimulus_count, 2);
    ck_assert_int_eq(wk_lab_scenario(lab)->stimuli[1].body.steps[0].value.least, 42);
    ck_assert_uint_eq(lab->session->recording->end, events);
}
END_TEST

START_TEST(a_saved_file_reloads_and_keeps_the_view) {
    wk_lab *lab = wk_desk_open(APP("10ms", ""));
    go_to(25 * MS);
    act("raise");
    wk_desk_press("t w w Down");
    const wk_viewport view = lab->player.view;
    g_autofree char *selected = g_strdup(wk_name(wk_lab_scenario(lab), lab->selected));
    save_over(APP("50ms", "'executors': [{'name': 'extra', 'tier': 'P3'}],"));
    ck_assert_uint_eq(count_of(WK_EVENT_JOB, "tick"), 1);
    ck_assert_uint_eq(count_of(WK_EVENT_RECV, "menü"), 1);
    ck_assert_uint_eq(wk_player_time(&lab->player), 25 * MS);
    ck_assert_double_eq_tol(lab->player.view.left, view.left, 1);
    ck_assert_double_eq(lab->player.view.span, view.span);
    ck_assert_str_eq(wk_name(wk_lab_scenario(lab), lab->selected), selected);

    save_over("{'tasks': [{'name': 'alone', 'do': []}]}");
    ck_assert_uint_eq(lab->session->acts->len, 0);
    ck_assert_ptr_nonnull(strstr(lab->notice->str, "without your actions"));
}
END_TEST

START_TEST(a_broken_file_leaves_the_last_good_run) {
    wk_lab *lab = wk_desk_open(APP("10ms", ""));
    save_over(APP("10", ""));
    ck_assert_ptr_nonnull(strstr(lab->error->str, "tasks[0].do[0]"));
    ck_assert_uint_eq(count_of(WK_EVENT_JOB, "tick"), 9);
    act("raise");
    ck_assert_uint_eq(count_of(WK_EVENT_RECV, "menü"), 1);
    save_over(APP("20ms", ""));
    ck_assert_uint_eq(lab->error->len, 0);
    ck_assert_uint_eq(count_of(WK_EVENT_JOB, "tick"), 4);
}
END_TEST

static uint64_t lines_shown(const wk_lab *lab) {
    return wk_filter_lines_before(&lab->filter, lab->session->recording,
                                  lab->session->recording->end);
}

START_TEST(filters_combine_and_escape_clears_them) {
    wk_lab *lab = wk_desk_open(APP("10ms", ""));
    wk_desk_press("e");
    wk_desk_type("poll");
    wk_desk_press("Return");
    ck_assert_uint_eq(lines_shown(lab), count_of(WK_EVENT_POLL, "tick") + 1);
    wk_desk_press("o");
    ck_assert_uint_eq(lines_shown(lab), count_of(WK_EVENT_POLL, "tick"));
    wk_desk_press("o /");
    wk_desk_type("MENÜq");
    wk_lab_press(lab, "Backspace");
    wk_lab_press(lab, "Return");
    wk_lab_settle(lab);
    ck_assert(!lab->quit);
    ck_assert_uint_eq(lines_shown(lab), 1);
    ck_assert_uint_eq(wk_desk_event()->who, wk_desk_id("menü"));
    wk_desk_press("Escape");
    ck_assert_uint_eq(lines_shown(lab), lab->session->recording->end);
    ck_assert(!lab->in_menu);
}
END_TEST

START_TEST(a_long_run_is_simulated_only_as_far_as_it_is_watched) {
    wk_the_desk.lab->options.event_limit = 100'000;
    wk_lab *lab = wk_desk_open(
        "{'duration': '60s', 'tasks': [{'name': 'a', 'do': [{'every': '1ms', 'do': []}]}]}");
    ck_assert(!lab->session->recording->ended);
    ck_assert_uint_eq(lab->session->recording->first, 0);
    ck_assert_int_eq(wk_lab_activity_of(lab), WK_LAB_IDLE);
    wk_desk_press("End");
    ck_assert_uint_eq(wk_player_time(&lab->player), 60000 * MS);
    ck_assert_uint_gt(lab->session->recording->first, 400'000);
    wk_desk_press("Home");
    ck_assert_int_eq(wk_desk_event()->kind, WK_EVENT_SCENARIO);
}
END_TEST

static GString *trace_of(const wk_session *session) {
    const wk_trace_header header = {.scenario = session->recording->scenario,
                                    .seed = 5,
                                    .duration = session->document.duration};
    wk_writer *writer = wk_writer_new(&header);
    GString *trace = g_string_new("");
    for (uint64_t i = 0; i < session->recording->end; i++)
        wk_writer_append(writer, wk_recording_event(session->recording, i), trace);
    wk_writer_free(writer);
    return trace;
}

START_TEST(a_trace_opens_whole_or_up_to_its_cut) {
    wk_lab *lab = wk_desk_open(APP("10ms", ""));
    const uint64_t events = lab->session->recording->end;
    g_autoptr(GString) trace = trace_of(lab->session);
    g_autofree char *path = wk_desk_write("run.jsonl", trace->str);
    wk_desk_open_file(path);
    ck_assert_uint_eq(lab->session->recording->end, events);
    ck_assert_uint_eq(lab->session->damage->len, 0);
    act("raise");
    ck_assert_ptr_nonnull(strstr(lab->notice->str, "recorded"));

    g_free(wk_desk_write("run.jsonl", g_string_truncate(trace, trace->len - 10)->str));
    wk_desk_open_file(path);
    ck_assert_uint_eq(lab->session->recording->end, events - 1);
    ck_assert_uint_gt(lab->session->damage->len, 0);
    wk_desk_press("l");
    ck_assert_uint_eq(lab->session->recording->end, events);
    ck_assert_uint_eq(lab->session->document.seed, 5);

    g_free(wk_desk_write(
        "run.jsonl",
        g_string_truncate(trace, (size_t)(strchr(trace->str, '\n') - trace->str))->str));
    wk_desk_open_file(path);
    ck_assert_uint_eq(lab->session->recording->end, 1);
}
END_TEST

START_TEST(a_live_run_takes_an_action_which_virtual_time_repeats) {
    wk_lab *lab = wk_desk_open("{'duration': '1h', 'nodes': [{'name': 'NET'}]}");
    wk_desk_press("l");
    ck_assert(lab->player.following);
    while (!lab->player.state->nodes[0].ready) wk_lab_tick(lab, 0);
    act("crash");
    while (lab->player.state->nodes[0].state != WK_NODE_EXITED) wk_lab_tick(lab, 0);
    wk_desk_press("l End");
    ck_assert_int_eq(lab->session->source, WK_SOURCE_VIRTUAL);
    ck_assert_int_eq(lab->player.state->nodes[0].state, WK_NODE_EXITED);
}
END_TEST

START_TEST(the_menu_opens_lessons_in_order) {
    wk_lab *lab = wk_the_desk.lab;
    wk_lab_show_menu(lab);
    wk_desk_press("Up Left x Down Return");
    ck_assert(!lab->in_menu);
    ck_assert_ptr_nonnull(strstr(lab->session->path, "lessons/02-"));
    wk_desk_press("Escape Right Return");
    ck_assert_ptr_nonnull(strstr(lab->session->path, "systems/"));
    wk_desk_press("q");
    ck_assert(lab->quit);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, wk_desk_set_up, wk_desk_tear_down);
    tcase_add_test(tests, steps_go_both_ways_and_stop_at_the_ends);
    tcase_add_test(tests, playing_pauses_at_each_caption_and_at_the_end);
    tcase_add_test(tests, true_time_plays_at_the_pace_shown);
    tcase_add_test(tests, zoom_goes_from_nanoseconds_to_days);
    tcase_add_test(tests, acting_in_the_past_reruns_and_can_be_undone);
    tcase_add_test(tests, every_action_of_a_system_loads);
    tcase_add_test(tests, saving_writes_a_new_file_that_runs_the_same);
    tcase_add_test(tests, a_saved_file_reloads_and_keeps_the_view);
    tcase_add_test(tests, a_broken_file_leaves_the_last_good_run);
    tcase_add_test(tests, filters_combine_and_escape_clears_them);
    tcase_add_test(tests, a_long_run_is_simulated_only_as_far_as_it_is_watched);
    tcase_add_test(tests, a_trace_opens_whole_or_up_to_its_cut);
    tcase_add_test(tests, a_live_run_takes_an_action_which_virtual_time_repeats);
    tcase_add_test(tests, the_menu_opens_lessons_in_order);
}
