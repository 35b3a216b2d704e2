// The lab with C: what it shows, and what happens at a save, a rerun and a crash.
#include <string.h>

#include "tests/ui/desk.h"

static const char scenario[] =
    "{'duration': '10ms', 'objects': [{'name': 'led', 'kind': 'pin'}],"
    " 'irqs': [{'name': 'tick', 'run': 'on_tick'}], 'tasks': [{'name': 'T', 'run': 'count'}]}";

// The await is on line 10.
static void write_c(const char *statement) {
    g_autofree char *text = g_strdup_printf("#include <stdio.h>\n"
                                            "#include <wk_board.h>\n"
                                            "#include 'period.h'\n"
                                            "wk_pin own; WK_NAME(own);\n"
                                            "int total; int *volatile nowhere;\n"
                                            "void on_tick(void) {}\n"
                                            "struct count { _Alignas(256) wk_frame frame; };\n"
                                            "WK_ASYNC(count, self) {\n"
                                            "  for (;;) {\n"
                                            "\tWK_AWAIT(wk_sleep(wk_ms(PERIOD)));\n"
                                            "    %s;\n"
                                            "  }\n"
                                            "} WK_END\n",
                                            statement);
    g_free(wk_desk_write("app.c", text));
}

static wk_lab *open_with_c(const char *path) {
    wk_lab *lab = wk_the_desk.lab;
    g_autofree char *c_file = g_build_filename(wk_the_desk.folder, "app.c", nullptr);
    const bool opened = wk_lab_open_with(lab, path, (const char *[]){c_file, nullptr});
    ck_assert_msg(opened, "%s", lab->error->str);
    wk_lab_settle(lab);
    return lab;
}

static wk_lab *open_counter(void) {
    g_free(wk_desk_write("period.h", "#define PERIOD 2\n"));
    write_c("printf('total %d\\n', ++total)");
    g_autofree char *path = wk_desk_write("app.json", scenario);
    return open_with_c(path);
}

static bool shows(const char *text) {
    wk_frame_draw(&wk_the_desk.frame, wk_the_desk.lab, 1920, 1080, wk_nowhere);
    const GArray *shapes = wk_the_desk.frame.canvas.shapes;
    for (guint i = 0; i < shapes->len; i++) {
        const wk_shape *shape = &g_array_index(shapes, wk_shape, i);
        if (shape->kind == WK_SHAPE_TEXT && strstr(shape->text, text)) return true;
    }
    return false;
}

static const char *last_log(void) {
    const wk_recording *recording = wk_the_desk.lab->session->recording;
    for (uint64_t i = recording->end; i-- > 0;) {
        const wk_event *event = wk_recording_event(recording, i);
        if (event->kind == WK_EVENT_LOG) return event->text;
    }
    return "";
}

static void notice_save(void) {
    ck_assert(wk_lab_tick(wk_the_desk.lab, 0));
    wk_lab_settle(wk_the_desk.lab);
}

START_TEST(the_source_is_shown_at_the_await_with_the_frames_size) {
    wk_lab *lab = open_counter();
    ck_assert(shows("app.c:8"));
    wk_lab_go_to_time(lab, 3'000'000);
    ck_assert(shows("app.c:10"));
    ck_assert(shows("    WK_AWAIT(wk_sleep(wk_ms(PERIOD)));"));
    ck_assert(shows("frame: 256 bytes"));
    wk_lab_do(lab, WK_DO_SELECT, wk_desk_id("tick"));
    ck_assert(shows("app.c:6") && !shows("frame:"));
}
END_TEST

START_TEST(each_run_starts_with_fresh_globals) {
    wk_lab *lab = open_counter();
    ck_assert_str_eq(last_log(), "total 5");
    wk_desk_press("r");
    ck_assert_str_eq(last_log(), "total 5");
    wk_desk_press("l");
    ck_assert_int_eq(lab->session->source, WK_SOURCE_LIVE);
    wk_desk_press("l");
    ck_assert_str_eq(last_log(), "total 5");
}
END_TEST

START_TEST(a_saved_file_or_header_is_run_again) {
    open_counter();
    write_c("printf('twice %d\\n', total += 2)");
    notice_save();
    ck_assert_str_eq(last_log(), "twice 10");
    g_free(wk_desk_write("period.h", "#define PERIOD 5\n"));
    notice_save();
    ck_assert_str_eq(last_log(), "twice 4");
}
END_TEST

START_TEST(a_compile_error_keeps_the_last_good_run) {
    wk_lab *lab = open_counter();
    write_c("totl++");
    notice_save();
    ck_assert(shows("app.c:11:") && shows("last good run") && shows("++total"));
    wk_desk_press("r");
    ck_assert_str_eq(last_log(), "total 5");
    write_c("puts('mended')");
    notice_save();
    ck_assert_uint_eq(lab->error->len, 0);
    ck_assert_str_eq(last_log(), "mended");
}
END_TEST

START_TEST(a_crash_or_a_loop_is_explained_and_the_lab_goes_on) {
    open_counter();
    write_c("*nowhere = 1");
    notice_save();
    wk_desk_press("r End");
    ck_assert(shows("T used a null pointer, at app.c:11"));
    write_c("for (;;) {}");
    notice_save();
    wk_desk_press("End");
    ck_assert(shows("T is in a loop that neither waits nor works"));
    write_c("puts('mended')");
    notice_save();
    ck_assert_str_eq(last_log(), "mended");
}
END_TEST

START_TEST(a_scenario_saved_with_actions_loads_beside_the_same_c) {
    wk_lab *lab = open_counter();
    wk_lab_go_to_time(lab, 3'000'000);
    wk_desk_press("x");
    wk_desk_type("own");
    wk_desk_press("Return Ctrl+S");
    g_autofree char *saved = g_build_filename(wk_the_desk.folder, "app-2.json", nullptr);
    ck_assert_uint_eq(wk_lab_scenario(open_with_c(saved))->stimulus_count, 1);
}
END_TEST

START_TEST(only_a_shipped_lesson_brings_its_own_c) {
    wk_lab *lab = open_counter();
    g_autofree char *path = g_strdup(lab->session->path);
    ck_assert(!wk_lab_open(lab, path));
    ck_assert(strstr(lab->error->str, "C runs only if you name it"));

    wk_lab_show_menu(lab);
    while (!strstr(g_array_index(lab->books, wk_book, lab->book).path, "21-spawn-arguments"))
        wk_desk_press("Down");
    wk_desk_press("Return");
    ck_assert_str_eq(wk_lab_scenario(lab)->title,
                     g_array_index(lab->books, wk_book, lab->book).title);
    ck_assert_str_eq(last_log(), "my offset is 7");
}
END_TEST

START_TEST(a_replay_is_shown_exactly_and_cannot_be_changed) {
    wk_lab *lab = wk_the_desk.lab;
    lab->options.replay = SOURCE_ROOT "/tests/formats/1/replay.json";
    ck_assert(wk_lab_open(lab, SOURCE_ROOT "/tests/formats/1/scenario.json"));
    wk_desk_press("r n");
    ck_assert(shows("the write by tick is lost"));
    wk_desk_press("l");
    ck_assert_int_eq(lab->session->source, WK_SOURCE_VIRTUAL);
    ck_assert(shows("A replay is exact only in virtual time"));

    ck_assert(wk_lab_open(lab, SOURCE_ROOT "/tests/formats/1/scenario.json"));
    wk_desk_press("n");
    ck_assert(!shows("the write by tick is lost"));
}
END_TEST

START_TEST(a_replay_of_changed_sources_says_so) {
    wk_the_desk.lab->options.replay = SOURCE_ROOT "/tests/formats/1/replay.json";
    open_counter();
    ck_assert(shows("the scenario has changed since"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, wk_desk_set_up, wk_desk_tear_down);
    tcase_add_test(tests, the_source_is_shown_at_the_await_with_the_frames_size);
    tcase_add_test(tests, each_run_starts_with_fresh_globals);
    tcase_add_test(tests, a_saved_file_or_header_is_run_again);
    tcase_add_test(tests, a_compile_error_keeps_the_last_good_run);
    tcase_add_test(tests, a_crash_or_a_loop_is_explained_and_the_lab_goes_on);
    tcase_add_test(tests, a_scenario_saved_with_actions_loads_beside_the_same_c);
    tcase_add_test(tests, a_replay_is_shown_exactly_and_cannot_be_changed);
    tcase_add_test(tests, a_replay_of_changed_sources_says_so);
    tcase_add_test(tests, only_a_shipped_lesson_brings_its_own_c);
}
