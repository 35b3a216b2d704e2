// What the views draw, and what the mouse does to it, with no window.
#include "tests/ui/desk.h"
#include "ui/shell/screen.h"
#include "ui/view/wording.h"

static const char busy[] =
    "{'duration': '40ms', 'executors': [{'name': 'main', 'order': 'priority'}],"
    " 'objects': [{'name': 'bus', 'kind': 'mutex'}, {'name': 'box', 'kind': 'channel', 'capacity': "
    "4}],"
    " 'spans': [{'name': 'trip', 'from': {'event': 'lock'}, 'to': {'event': 'unlock'}}],"
    " 'tasks': [{'name': 'holder', 'do': [{'send': 'box', 'value': 77}, {'lock': 'bus', 'do': "
    "[{'sleep': '20ms'}]}]},"
    "           {'name': 'waiter', 'do': [{'lock': 'bus', 'do': []}]},"
    "           {'name': 'low', 'priority': 1, 'start': '2ms', 'do': [{'log': 'hello'}]},"
    "           {'name': 'high', 'priority': 9, 'start': '3ms', 'do': []},"
    "           {'name': 'hog', 'start': '1ms', 'do': [{'work': '9ms'}]}]}";

static void draw(void) {
    wk_frame_draw(&wk_the_desk.frame, wk_the_desk.lab, WK_LEAST_WIDTH, 1000,
                  wk_the_desk.pointer.at);
}

static const wk_shape *shape_at(const wk_frame *frame, guint index) {
    return &g_array_index(frame->canvas.shapes, wk_shape, index);
}

// The last such text that is drawn inside the box.
static const wk_shape *find_in(wk_box box, const char *text) {
    draw();
    for (guint i = wk_the_desk.frame.canvas.shapes->len; i--;) {
        const wk_shape *shape = shape_at(&wk_the_desk.frame, i);
        if (shape->text && strcmp(shape->text, text) == 0 && wk_holds(box, wk_middle(shape->box)))
            return shape;
    }
    return nullptr;
}

static wk_point place_in(wk_box box, const char *text) {
    const wk_shape *shape = find_in(box, text);
    ck_assert_msg(shape, "\"%s\" is not shown", text);
    return wk_middle(shape->box);
}

static wk_point place_of(const char *text) {
    return place_in((wk_box){0, 0, WK_LEAST_WIDTH, 1000}, text);
}

static void move_to(wk_point at) {
    wk_pointer_move(&wk_the_desk.pointer, wk_the_desk.lab, at);
    draw();
}

static void drag(wk_point from, wk_point to, wk_mouse_button button) {
    move_to(from);
    wk_pointer_press(&wk_the_desk.pointer, wk_the_desk.lab, &wk_the_desk.frame, button);
    move_to(to);
    wk_pointer_release(&wk_the_desk.pointer, wk_the_desk.lab);
    move_to(wk_nowhere);
}

static void click(wk_point at) {
    drag(at, at, WK_BUTTON_MAIN);
}

static wk_point on_lane(const char *name, wk_time time) {
    draw();
    const wk_player *player = &wk_the_desk.lab->player;
    const double share =
        (wk_position_of_time(player->recording, player->view.axis, time) - player->view.left) /
        player->view.span;
    for (guint i = 0;; i++) {
        ck_assert_uint_lt(i, wk_the_desk.frame.regions->len);
        const wk_region *region = &g_array_index(wk_the_desk.frame.regions, wk_region, i);
        if (region->kind == WK_REGION_LANE && region->argument == wk_desk_id(name)) {
            return (wk_point){region->box.x + (float)share * region->box.w,
                              wk_middle(region->box).y};
        }
    }
}

START_TEST(the_panes_show_the_state_at_the_cursor) {
    wk_lab_go_to_time(wk_desk_open(busy), 5'000'000);
    const wk_box queues = {0, place_of("Run queues").y, 310, 1000};
    ck_assert(place_in(queues, "hog").x < place_in(queues, "high").x);
    ck_assert(place_in(queues, "high").x < place_in(queues, "low").x);
    ck_assert_float_eq(place_in(queues, "held by").y, place_in(queues, "bus").y);
    ck_assert_float_eq(place_in(queues, "to wake").y, place_in(queues, "waiter").y);
    ck_assert_float_eq(place_in(queues, "77").y, place_in(queues, "box").y);
    ck_assert_float_eq(place_in(queues, "in 15ms").y, place_in(queues, "holder").y);
    const wk_box gutter = {0, 0, 400, queues.y};
    ck_assert_float_eq(place_in(gutter, "waits for bus").y, place_in(gutter, "waiter").y);
    ck_assert_float_eq(place_in(gutter, "80%").y, place_in(gutter, "hog").y);
    wk_desk_press("m Right");
    ck_assert_float_eq(place_in(queues, "woke").y, place_in(queues, "waiter").y);
    ck_assert_float_eq(place_in(gutter, "8ms").y, place_in(gutter, "low").y);
}
END_TEST

START_TEST(the_suspended_step_is_marked) {
    wk_lab_go_to_time(wk_desk_open(busy), 5'000'000);
    click(place_of("holder"));
    const wk_point step = place_of("sleep 20ms");
    uint32_t marks = 0;
    for (guint i = 0; i < wk_the_desk.frame.canvas.shapes->len; i++) {
        const wk_shape *shape = shape_at(&wk_the_desk.frame, i);
        if (shape->kind != WK_SHAPE_TRIANGLE || shape->box.y < place_of("SCRIPT").y) continue;
        ck_assert_float_eq(wk_middle(shape_at(&wk_the_desk.frame, i)->box).y, step.y);
        marks++;
    }
    ck_assert_uint_eq(marks, 1);
}
END_TEST

START_TEST(clicks_move_the_cursor_and_choose) {
    wk_lab *lab = wk_desk_open(busy);
    click(place_of("main polls holder"));
    ck_assert_int_eq(wk_desk_event()->kind, WK_EVENT_POLL);
    click(place_of("True time"));
    click(on_lane("hog", 6'000'000));
    ck_assert_uint_eq(lab->selected, wk_desk_id("hog"));
    ck_assert_double_eq_tol((double)wk_player_time(&lab->player), 6e6, 1e4);
    wk_desk_press("m");
    ck_assert_uint_eq(wk_desk_event()->who, wk_desk_id("trip"));
    click(place_of("trip"));
    const wk_box figures = {1040, place_of("WHO RAN IN THE LAST ONE?").y, 240, 100};
    ck_assert_float_eq(place_in(figures, "9ms").y, place_in(figures, "hog").y);
    drag(on_lane("low", 30'000'000), on_lane("low", 30'000'000), WK_BUTTON_OTHER);
    click(place_of("spawn low"));
    wk_lab_settle(lab);
    ck_assert_int_eq(wk_desk_event()->kind, WK_EVENT_SPAWN);
    ck_assert_double_eq_tol((double)wk_desk_event()->t, 30e6, 1e4);
}
END_TEST

START_TEST(dragging_measures_between_events_and_hovering_tells) {
    wk_lab *lab = wk_desk_open(busy);
    wk_desk_press("t");
    wk_point from = on_lane("high", 3'000'000);
    from.x -= 3;
    drag(from, on_lane("high", 10'100'000), WK_BUTTON_MAIN);
    ck_assert_double_eq(lab->measure_to - lab->measure_from, 7e6);
    place_of("7ms");
    move_to(on_lane("low", 6'000'000));
    ck_assert_str_eq(wk_the_desk.frame.tip, "low: queued\nfor 8ms, from 2ms");
}
END_TEST

START_TEST(the_wheel_zooms_about_the_pointer) {
    wk_lab *lab = wk_desk_open(busy);
    wk_desk_press("t");
    const wk_point at = on_lane("hog", 10'000'000);
    const double span = lab->player.view.span;
    move_to(at);
    wk_pointer_wheel(&wk_the_desk.pointer, lab, &wk_the_desk.frame, (wk_point){0, 5});
    ck_assert_double_lt(lab->player.view.span, span / 4);
    ck_assert_float_eq_tol(on_lane("hog", 10'000'000).x, at.x, 0.1F);
    drag(at, (wk_point){at.x + 100, at.y}, WK_BUTTON_OTHER);
    ck_assert_float_eq_tol(on_lane("hog", 10'000'000).x, at.x + 100, 0.1F);
}
END_TEST

START_TEST(the_graph_follows_dependencies_and_names_gates) {
    wk_lab *lab =
        wk_desk_open("{'nodes': [{'name': 'APP', 'deps': ['NET ready', 'PWR']},"
                     " {'name': 'NET', 'deps': ['PWR'], 'do': ['park']}, {'name': 'PWR'}]}");
    wk_lab_go_to_time(lab, 50'000'000);
    const wk_box graph = {0, place_of("Supervisor").y, 830, 1000};
    ck_assert(place_in(graph, "PWR").x < place_in(graph, "NET").x);
    ck_assert(place_in(graph, "NET").x < place_in(graph, "APP").x);
    ck_assert(place_in(graph, "gate: NET ready").x > place_in(graph, "NET").x + 100);
    wk_desk_press("n");
    ck_assert_int_eq(find_in(graph, "ready dep timeout")->ink.colour, WK_ALARMS);
    place_of("WHAT WENT WRONG");
}
END_TEST

START_TEST(one_click_finds_who_made_a_job_late) {
    wk_desk_open("{'duration': '20ms', 'objects': [{'name': 'bus', 'kind': 'mutex'}], 'tasks': ["
                 " {'name': 'motor', 'do': [{'every': '10ms', 'deadline': '2ms', 'do': [{'lock': "
                 "'bus', 'do': []}]}]},"
                 " {'name': 'logger', 'do': [{'lock': 'bus', 'do': [{'sleep': '11ms'}, {'work': "
                 "'6ms'}]}]}]}");
    click(place_of("1 problem"));
    const wk_box below = {830, place_of("WHO ELSE RAN IN THIS JOB?").y, 210, 100};
    ck_assert_float_eq(place_in(below, "6ms").y, place_in(below, "logger").y);
}
END_TEST

START_TEST(every_event_has_a_meaning) {
    const wk_scenario *scenario = wk_lab_scenario(wk_desk_open(busy));
    for (int kind = 0; kind < WK_EVENT_KIND_COUNT; kind++) {
        ck_assert_msg(wk_say_meaning(scenario, &(wk_event){.kind = (uint8_t)kind}), "%s has none",
                      wk_event_names[kind]);
    }
}
END_TEST

static wk_box ink_of(const wk_shape *text) {
    return wk_overlap(wk_inset(text->box, 0.5F, 4), text->clip);
}

static void check_tidy(const wk_frame *frame, const char *path) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (guint i = 0; i < frame->canvas.shapes->len; i++) {
        const wk_shape *shape = shape_at(frame, i);
        if (!shape->text) continue;
        if (shape->box.x < 0 || wk_right(shape->box) > frame->canvas.whole.w)
            ck_abort_msg("%s: \"%s\" leaves the window", path, shape->text);
        for (guint j = 0; j < texts->len; j++) {
            const wk_shape *other = texts->pdata[j];
            if (wk_is_empty(wk_overlap(ink_of(shape), ink_of(other)))) continue;
            ck_abort_msg("%s: \"%s\" overlaps \"%s\"", path, shape->text, other->text);
        }
        g_ptr_array_add(texts, (void *)shape);
    }
    ck_assert_uint_gt(texts->len, 20);
}

// With the system's own fonts, at the smallest size.
START_TEST(no_text_overlaps_another_in_any_scenario) {
    static const char *const moves[] = {"Home", "c c Shift+Right", "n g", "t f", "End"};
    wk_screen screen;
    ck_assert(wk_screen_init(&screen, wk_the_desk.lab->error));
    wk_the_desk.lab->options.event_limit = 200'000;
    g_autoptr(GPtrArray) paths = wk_every_scenario();
    for (guint i = 0; i < paths->len; i++) {
        const wk_lab *lab = wk_desk_open_file(paths->pdata[i]);
        for (size_t move = 0; move < WK_COUNT_OF(moves) - !lab->session->recording->ended; move++) {
            wk_desk_press(moves[move]);
            wk_frame_draw(&screen.frame, lab, WK_LEAST_WIDTH, WK_LEAST_HEIGHT, wk_nowhere);
            check_tidy(&screen.frame, paths->pdata[i]);
        }
    }
    wk_desk_press("Ctrl+O");
    wk_frame_draw(&screen.frame, wk_the_desk.lab, WK_LEAST_WIDTH, WK_LEAST_HEIGHT, wk_nowhere);
    check_tidy(&screen.frame, "the menu");
    wk_screen_clear(&screen);
}
END_TEST

START_TEST(a_dense_display_gets_the_same_layout_in_more_pixels) {
    wk_lab_go_to_time(wk_desk_open(busy), 5'000'000);
    wk_screen screen;
    ck_assert(wk_screen_init(&screen, wk_the_desk.lab->error));
    ck_assert_float_eq(wk_choose_scale(2560, 1440, 2, 0), 2);
    ck_assert_float_eq(wk_choose_scale(1280, 720, 2, 5), 1);
    wk_screen_draw(&screen, wk_the_desk.lab, 2560, 1440, 2, wk_nowhere);
    uint32_t bars = 0;
    for (guint i = 0; i < screen.frame.canvas.shapes->len && !bars; i++) {
        const wk_shape *shape = shape_at(&screen.frame, i);
        if (shape->ink.colour != WK_POLLS) continue;
        const wk_point at = wk_middle(shape->box);
        const uint32_t *row =
            (const uint32_t *)screen.surface->pixels + (ptrdiff_t)(2 * at.y) * screen.surface->w;
        ck_assert_uint_eq(row[(int)(2 * at.x)], wk_colour_value(WK_POLLS, false));
        bars++;
    }
    ck_assert_uint_eq(bars, 1);
    wk_screen_clear(&screen);
}
END_TEST

// Random keys and drags, on a file with awkward names: the cursor and view stay within the run.
START_TEST(no_use_puts_the_lab_out_of_order) {
    wk_lab *lab = wk_desk_open("{'duration': '50ms', 'title': 'a\\tb\\u0007', 'irqs': [{'name': "
                               "'مقاطعة', 'every': '7ms', 'do': [{'send': '队列'}]}],"
                               " 'objects': [{'name': '队列', 'kind': 'channel'}],"
                               " 'nodes': [{'name': 'प्रेषक', 'do': [{'loop': [{'recv': '队列'}, "
                               "{'work': '1ms'}]}]}, {'name': '%s%n', 'deps': ['प्रेषक']}]}");
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    for (int i = 0; i < 1500; i++) {
        const wk_control control = (wk_control)g_rand_int_range(random, WK_DO_PLAY, WK_DO_QUIT);
        wk_point points[2];
        for (int j = 0; j < 2; j++)
            points[j] = (wk_point){(float)g_rand_int_range(random, 0, WK_LEAST_WIDTH),
                                   (float)g_rand_int_range(random, 48, 970)};
        if (control != WK_DO_SAVE && control != WK_DO_SWITCH_LIVE) wk_lab_do(lab, control, 0);
        lab->in_menu = false;
        drag(points[0], points[i % 2], i % 5 ? WK_BUTTON_MAIN : WK_BUTTON_OTHER);
        wk_lab_tick(lab, 0.3);
        const wk_player *player = &lab->player;
        const wk_time now = wk_player_time(player);
        ck_assert(isfinite(player->view.left) && player->view.span > 0);
        ck_assert(wk_desk_event()->t <= now && now <= player->recording->now);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, wk_desk_set_up, wk_desk_tear_down);
    tcase_add_test(tests, the_panes_show_the_state_at_the_cursor);
    tcase_add_test(tests, the_suspended_step_is_marked);
    tcase_add_test(tests, clicks_move_the_cursor_and_choose);
    tcase_add_test(tests, dragging_measures_between_events_and_hovering_tells);
    tcase_add_test(tests, the_wheel_zooms_about_the_pointer);
    tcase_add_test(tests, the_graph_follows_dependencies_and_names_gates);
    tcase_add_test(tests, one_click_finds_who_made_a_job_late);
    tcase_add_test(tests, every_event_has_a_meaning);
    tcase_add_test(tests, no_text_overlaps_another_in_any_scenario);
    tcase_add_test(tests, a_dense_display_gets_the_same_layout_in_more_pixels);
    tcase_add_loop_test(tests, no_use_puts_the_lab_out_of_order, 0, 3);
}
