// The recording, and the state that is folded from it. The judge and the executor itself are the
// oracles: the fold must agree with their figures, and foretell each poll.
#include "tests/ui/desk.h"
#include "ui/record/query.h"

static const char relay[] =
    "{'duration': '100ms', 'machine': {'poll_cost': '3us'},"
    " 'executors': [{'name': 'fast', 'tier': 'P2'}],"
    " 'objects': [{'name': 'jobs', 'kind': 'channel', 'capacity': 3}, {'name': 'done', 'kind': "
    "'signal'}],"
    " 'tasks': ["
    "  {'name': 'source', 'executor': 'fast', 'do': [{'every': '1ms', 'do': [{'send': 'jobs', "
    "'value': [1, 9]}]}]},"
    "  {'name': 'worker', 'do': [{'loop': [{'recv': 'jobs'}, {'work': ['100us', '1900us']}, "
    "{'send': 'done'}]}]},"
    "  {'name': 'sink', 'do': [{'loop': [{'recv': 'done'}, {'critical': [{'work': '50us'}]}]}]}]}";

static void check_figure(const char *path, wk_figure figure, wk_id subject, int64_t folded) {
    const wk_session *session = wk_the_desk.lab->session;
    const wk_figure_ref ref = {figure, subject};
    if (!wk_figure_applies(session->recording->scenario, ref)) return;
    const int64_t judged = wk_judge_figure(wk_run_judge(session->run), ref);
    ck_assert_msg(folded == judged, "%s: %s of %s is %ld, but the judge says %ld", path,
                  wk_figures[figure].name, wk_name(session->recording->scenario, subject),
                  (long)folded, (long)judged);
}

static void check_final_figures(const char *path, const wk_state *state, wk_time end) {
    const wk_scenario *scenario = state->scenario;
    for (uint32_t i = 0; i < scenario->task_count; i++) {
        const wk_task_decl *task = &scenario->tasks[i];
        const wk_actor *actor = &state->actors[task->id];
        check_figure(path, WK_FIGURE_TASK_RUN, task->id, (int64_t)wk_actor_ran(actor, end));
        check_figure(path, WK_FIGURE_TASK_MAX_LATENCY, task->id,
                     (int64_t)wk_actor_worst_latency(actor, end));
        if (task->kind != WK_TASK_NODE) continue;
        check_figure(path, WK_FIGURE_NODE_STATE, task->id, state->nodes[task->node].state);
        check_figure(path, WK_FIGURE_NODE_DISABLED, task->id, state->nodes[task->node].disabled);
        check_figure(path, WK_FIGURE_NODE_HELD, task->id, state->nodes[task->node].held);
    }
    for (uint32_t i = 0; i < scenario->object_count; i++) {
        const wk_object_decl *object = &scenario->objects[i];
        const wk_actor *actor = &state->actors[object->id];
        check_figure(path, WK_FIGURE_OBJECT_LENGTH, object->id, actor->length);
        check_figure(path, WK_FIGURE_OBJECT_FILLED, object->id, actor->value);
        if (object->kind == WK_OBJECT_PIN || (object->kind == WK_OBJECT_VAR && !object->per_task)) {
            check_figure(path, WK_FIGURE_OBJECT_VALUE, object->id, actor->value);
        }
    }
}

static void check_before_event(const char *path, const wk_state *state, const wk_event *event) {
    const char *who = wk_name(state->scenario, event->who);
    if (event->kind == WK_EVENT_POLL) {
        g_autoptr(GArray) queued = wk_list_queued(state);
        const wk_line line = wk_line_of(queued, event->object);
        if (line.count && line.at[0].who == event->who) return;
        ck_abort_msg("%s: %s is polled at %lu, but is not first in line", path, who,
                     (unsigned long)event->t);
    }
    const wk_tie *oldest = wk_state_tie(state, state->actors[event->object].ties);
    const wk_object_decl *object = wk_object_of(state->scenario, event->object);
    if (event->kind == WK_EVENT_RECV && object && object->kind == WK_OBJECT_CHANNEL &&
        (!oldest || oldest->value != event->value)) {
        ck_abort_msg("%s: %s receives what the channel was not shown to hold", path, who);
    }
    if (event->kind == WK_EVENT_END && state->ties->len > 500)
        ck_abort_msg("%s: ties pile up", path);
    if (event->kind == WK_EVENT_EXIT && state->actors[event->who].ties) {
        const wk_tie *tie = wk_state_tie(state, state->actors[event->who].ties);
        ck_abort_msg("%s: %s exits with a tie of kind %d left", path, who, tie->kind);
    }
}

START_TEST(the_fold_agrees_with_every_run) {
    g_autoptr(GPtrArray) paths = wk_every_scenario();
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        wk_the_desk.lab->options.event_limit = 200'000;
        const wk_recording *recording = wk_desk_open_file(path)->session->recording;
        wk_state *state = wk_state_new(recording->scenario);
        while (state->seen < recording->end) {
            const wk_event *event = wk_recording_event(recording, state->seen);
            check_before_event(path, state, event);
            wk_state_apply(state, event);
        }
        if (recording->ended) check_final_figures(path, state, recording->now);
        wk_state_free(state);
    }
}
END_TEST

static void check_same(const wk_state *a, const wk_state *b) {
    ck_assert_uint_eq(a->seen, b->seen);
    for (wk_lane lane = 0; lane < wk_lane_count(a->scenario); lane++) {
        const wk_actor *x = &a->actors[lane];
        const wk_actor *y = &b->actors[lane];
        if (x->phase != y->phase || x->ran != y->ran || x->since != y->since ||
            x->length != y->length || x->ties != y->ties) {
            ck_abort_msg("lane %u differs after %lu events", lane, (unsigned long)a->seen);
        }
    }
}

// Copies the events into a recording that is too small for them.
START_TEST(a_full_recording_drops_its_oldest_and_still_seeks) {
    const wk_recording *whole = wk_desk_open(relay)->session->recording;
    wk_recording *small = wk_recording_new(whole->scenario, 400);
    for (uint64_t i = 0; i < whole->end; i++) {
        wk_recording_add(small, wk_recording_event(whole, i));
        ck_assert_uint_le(small->end - small->first, 400);
    }
    ck_assert_uint_gt(small->first, 1000);
    ck_assert_uint_ge(small->end - small->first, 350);
    ck_assert_uint_le(small->checkpoints->len, 9);
    for (wk_lane lane = 0; lane < wk_lane_count(whole->scenario); lane++) {
        ck_assert_uint_le(wk_marks_before(wk_recording_marks(small, lane), small->first), 1);
    }
    wk_state *sought = nullptr;
    for (uint64_t seen = small->end; seen > small->first + 37; seen -= 37) {
        wk_state *folded = wk_state_new(whole->scenario);
        while (folded->seen < seen) wk_state_apply(folded, wk_recording_event(whole, folded->seen));
        wk_recording_seek(small, &sought, seen);
        check_same(sought, folded);
        wk_state_free(folded);
    }
    wk_state_free(sought);
    wk_recording_free(small);
}
END_TEST

START_TEST(a_recording_keeps_its_own_copy_of_each_text) {
    wk_recording *small = wk_recording_new(wk_lab_scenario(wk_desk_open(relay)), 40);
    g_autoptr(GString) text = g_string_new("");
    for (int i = 0; i < 100; i++) {
        g_string_printf(text, "line %d", i);
        wk_recording_add(small, &(wk_event){.kind = WK_EVENT_LOG,
                                            .who = WK_ID_WORLD,
                                            .text = text->str,
                                            .has_text = true});
    }
    ck_assert_str_eq(wk_recording_event(small, 70)->text, "line 70");
    ck_assert_uint_eq(small->texts, small->end - small->first);
    wk_recording_free(small);
}
END_TEST

START_TEST(lost_events_leave_nobody_running_for_ever) {
    const wk_recording *whole = wk_desk_open(relay)->session->recording;
    wk_state *state = wk_state_new(whole->scenario);
    for (uint64_t i = 0; i < whole->end; i++) {
        if (i > whole->end / 2 || i % 7 > 2) wk_state_apply(state, wk_recording_event(whole, i));
    }
    ck_assert_uint_eq(state->stacks[0].depth, whole->head->stacks[0].depth);
    for (uint32_t i = 0; i < whole->scenario->task_count; i++) {
        const wk_id id = whole->scenario->tasks[i].id;
        ck_assert_int_eq(state->actors[id].phase, whole->head->actors[id].phase);
    }
    wk_state_free(state);
}
END_TEST

START_TEST(positions_and_times_convert_both_ways) {
    const wk_recording *recording = wk_desk_open(relay)->session->recording;
    for (wk_time time = 0; time <= recording->now; time += 77777) {
        const double position = wk_position_of_time(recording, WK_AXIS_STRETCHED, time);
        ck_assert_uint_eq(wk_time_at(recording, WK_AXIS_STRETCHED, position), time);
    }
    for (uint64_t i = 0; i < recording->end; i++) {
        const double position = wk_position_of_event(recording, WK_AXIS_STRETCHED, i);
        ck_assert_uint_eq(wk_events_upto(recording, WK_AXIS_STRETCHED, position), i + 1);
    }
}
END_TEST

static bool shows_work_at(const GArray *slices, float x) {
    for (guint i = 0; i < slices->len; i++) {
        const wk_slice *slice = &g_array_index(slices, wk_slice, i);
        if (wk_phase_is_busy(slice->phase) && slice->left - 2 <= x && x <= slice->right + 2)
            return true;
    }
    return false;
}

START_TEST(no_poll_vanishes_at_any_zoom_and_slices_are_few) {
    const wk_recording *recording = wk_desk_open(relay)->session->recording;
    const wk_id source = wk_desk_id("source");
    g_autoptr(GArray) slices = g_array_new(false, false, sizeof(wk_slice));
    for (wk_time span = 200'000'000; span > 2'000'000; span /= 3) {
        const wk_viewport view = {WK_AXIS_TRUE, 12345, (double)span};
        g_auto(wk_grid) grid = wk_grid_make(recording, view, 10, 300);
        wk_slice_lane(&grid, source, slices);
        ck_assert_uint_le(slices->len, 151);
        for (uint64_t i = grid.events_before[0]; i < grid.events_before[grid.cell_count]; i++) {
            const wk_event *event = wk_recording_event(recording, i);
            if (event->kind == WK_EVENT_POLL && event->who == source)
                ck_assert(shows_work_at(slices, wk_grid_event_x(&grid, i)));
        }
        if (span < 30'000'000) ck_assert(!shows_work_at(slices, wk_grid_x(&grid, 1'500'000)));
    }
}
END_TEST

START_TEST(causes_lead_back_to_the_timer) {
    wk_lab *lab = wk_desk_open(relay);
    const wk_recording *recording = lab->session->recording;
    const uint64_t first = wk_next_poll(recording, wk_desk_id("sink"), 0, true);
    const uint64_t second = wk_next_poll(recording, wk_desk_id("sink"), first, true);
    uint64_t chain[8];
    ck_assert_uint_eq(wk_trace_causes(recording, wk_desk_id("sink"), second + 1, chain, 8), 3);
    ck_assert_uint_eq(wk_recording_event(recording, chain[0])->other, wk_desk_id("worker"));
    ck_assert_uint_eq(wk_recording_event(recording, chain[1])->other, wk_desk_id("source"));
    ck_assert_uint_eq(wk_recording_event(recording, chain[2])->other, WK_ID_TIMER);
    ck_assert_uint_eq(wk_recording_event(recording, chain[2])->t, 1'003'000);
    ck_assert_uint_eq(wk_trace_causes(recording, wk_desk_id("sink"), 1, chain, 8), 0);
}
END_TEST

START_TEST(delays_name_whoever_had_the_core) {
    wk_lab *lab = wk_desk_open(
        "{'duration': '20ms', 'irqs': [{'name': 'isr', 'do': [{'work': '1ms'}]}],"
        " 'events': [{'at': '8ms', 'do': [{'raise': 'isr'}]}],"
        " 'tasks': [{'name': 'late', 'do': [{'sleep': '2ms'}, {'work': '3ms'}, 'park']},"
        "           {'name': 'hog', 'do': [{'work': '7ms'}, {'sleep': '8ms'}, {'work': '2ms'}]}]}");
    const wk_recording *recording = lab->session->recording;
    uint64_t cause;
    ck_assert_uint_eq(wk_trace_causes(recording, wk_desk_id("late"), recording->end, &cause, 1), 1);
    g_autoptr(GArray) delays =
        wk_list_delays(recording, wk_desk_id("late"), cause, recording->end, recording->now);
    ck_assert_uint_eq(delays->len, 2);
    ck_assert_uint_eq(g_array_index(delays, wk_delay, 0).by, wk_desk_id("hog"));
    ck_assert_uint_eq(g_array_index(delays, wk_delay, 0).length, 5'000'000);
    ck_assert_uint_eq(g_array_index(delays, wk_delay, 1).by, wk_desk_id("isr"));
    ck_assert_uint_eq(g_array_index(delays, wk_delay, 1).length, 1'000'000);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, wk_desk_set_up, wk_desk_tear_down);
    tcase_add_test(tests, the_fold_agrees_with_every_run);
    tcase_add_test(tests, a_full_recording_drops_its_oldest_and_still_seeks);
    tcase_add_test(tests, a_recording_keeps_its_own_copy_of_each_text);
    tcase_add_test(tests, lost_events_leave_nobody_running_for_ever);
    tcase_add_test(tests, positions_and_times_convert_both_ways);
    tcase_add_test(tests, no_poll_vanishes_at_any_zoom_and_slices_are_few);
    tcase_add_test(tests, causes_lead_back_to_the_timer);
    tcase_add_test(tests, delays_name_whoever_had_the_core);
}
