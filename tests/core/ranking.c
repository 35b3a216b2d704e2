// Run queues in priority and deadline order.
#include <glib.h>

#include "tests/core/actors.h"

static wk_ranking ranking;
static WK_TASK(errand) x, y, z;

static wk_executor *ordered(wk_order order, const char *shown) {
    wk_executor *const thread = wk_rig_simple(shown);
    wk_executor_set_order(thread, &ranking, order);
    return thread;
}

START_TEST(the_highest_priority_goes_first_and_ties_stay_in_order) {
    static WK_TASK(yielder) a, b = {.task.priority = 9}, c = {.task.priority = 255},
                               d = {.task.priority = 9};
    wk_executor *const thread = ordered(_i ? WK_ORDER_PRIORITY : WK_ORDER_FIFO, "poll");
    WK_RIG_SPAWN(thread, a, yielder);
    WK_RIG_SPAWN(thread, b, yielder, .times = 1);
    WK_RIG_SPAWN(thread, c, yielder, .times = 1);
    WK_RIG_SPAWN(thread, d, yielder);
    WK_ASSERT_RUN(_i ? "poll c, poll c, poll b, poll d, poll b, poll a"
                     : "poll a, poll b, poll c, poll d, poll b, poll c");
}
END_TEST

START_TEST(priority_does_not_preempt_but_counts_at_the_next_choice) {
    wk_executor *const thread = ordered(WK_ORDER_PRIORITY, "exit");
    z.task.priority = 1;
    WK_RIG_SPAWN(thread, x, errand, .work = 10);
    WK_RIG_SPAWN(thread, y, errand, .work = 10);
    WK_RIG_SPAWN(thread, z, errand, .at = _i ? 10 : 4, .work = 1);
    WK_ASSERT_RUN("@10 exit x, @11 exit z, @21 exit y");
}
END_TEST

struct one_job {
    wk_frame frame;
    wk_time tick, deadline;
    bool in_select, yields;
    wk_ticker ticker;
    WK_ARMS(2) arms;
};

static WK_ASYNC(one_job, self) {
    wk_ticker_start(&self->ticker, self->tick);
    self->ticker.deadline = self->deadline;
    if (self->in_select) {
        WK_AWAIT(wk_select(self->arms, wk_park(), wk_tick(&self->ticker)));
    } else {
        WK_AWAIT(wk_tick(&self->ticker));
    }
    if (self->yields) WK_AWAIT(wk_yield());
}
WK_END

static WK_TASK(one_job) j, k, l, m;

START_TEST(the_job_due_first_goes_first_and_those_with_no_deadline_last) {
    wk_executor *const thread = ordered(WK_ORDER_DEADLINE, "exit");
    WK_RIG_SPAWN(thread, x, errand, .at = 1);
    WK_RIG_SPAWN(thread, j, one_job, .tick = 2, .deadline = WK_NEVER);
    WK_RIG_SPAWN(thread, k, one_job, .tick = 3, .deadline = 47, .in_select = _i);
    WK_RIG_SPAWN(thread, l, one_job, .tick = 4, .deadline = 46);
    WK_RIG_SPAWN(thread, m, one_job, .tick = 5, .deadline = 44, .in_select = _i, .yields = true);
    WK_RIG_SPAWN(thread, y, errand, .work = 10);
    WK_ASSERT_RUN("@10 exit y, exit m, exit k, exit l, exit x, exit j");
    ck_assert(!k.task.dues && !l.task.dues && !m.task.dues);
}
END_TEST

struct two_tickers {
    wk_frame frame;
    wk_ticker tight, loose;
    WK_ARMS(2) arms;
};

static WK_ASYNC(two_tickers, self) {
    wk_ticker_start(&self->tight, 1);
    wk_ticker_start(&self->loose, 1);
    self->tight.deadline = 10;
    self->loose.deadline = 90;
    WK_AWAIT(wk_join(self->arms, wk_tick(&self->loose), wk_tick(&self->tight)));
    wk_rig_note("both");
    wk_ticker_stop(&self->tight);
    WK_AWAIT(wk_yield());
    wk_rig_note("loose");
    wk_ticker_end_job(&self->loose);
    WK_AWAIT(wk_yield());
}
WK_END

START_TEST(a_task_ranks_by_its_earliest_unfinished_job) {
    static WK_TASK(two_tickers) t;
    wk_executor *const thread = ordered(WK_ORDER_DEADLINE, "exit");
    WK_RIG_SPAWN(thread, x, errand, .at = 1);
    WK_RIG_SPAWN(thread, j, one_job, .tick = 1, .deadline = 50);
    WK_RIG_SPAWN(thread, t, two_tickers);
    WK_ASSERT_RUN("@1 both, exit j, loose, exit x, exit t");
}
END_TEST

// The model: a list of the queued tasks, kept sorted by rank and then by arrival.
struct contestant {
    wk_frame frame;
    uint64_t rank, arrival;
    GSequenceIter *queued;
};
typedef WK_TASK(contestant) contestant_task;

static struct {
    contestant_task *tasks;
    int count, wakes_left, polls;
    uint64_t arrivals;
    GSequence *queue;
    GRand *random;
} model;

static int compare(const void *left, const void *right, void *) {
    const struct contestant *a = left;
    const struct contestant *b = right;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    return a->arrival < b->arrival ? -1 : a->arrival > b->arrival;
}

static void arrive(struct contestant *contestant) {
    if (contestant->queued) return;
    contestant->arrival = model.arrivals++;
    contestant->queued = g_sequence_insert_sorted(model.queue, contestant, compare, nullptr);
}

static wk_poll contestant(wk_frame *frame) {
    struct contestant *const self = (struct contestant *)frame;
    if (!self->queued || !g_sequence_iter_is_begin(self->queued)) {
        ck_abort_msg("poll %d is out of order", model.polls);
    }
    g_sequence_remove(self->queued);
    self->queued = nullptr;
    model.polls++;
    for (int n = g_rand_int_range(model.random, 0, 5); n && model.wakes_left; n--) {
        contestant_task *const other = &model.tasks[g_rand_int_range(model.random, 0, model.count)];
        model.wakes_left--;
        arrive(&other->self);
        wake_task(&other->task);
    }
    return WK_PENDING;
}

static uint64_t own_rank(const wk_task *task) {
    return ((const contestant_task *)task)->self.rank;
}

START_TEST(ranking_agrees_with_a_stable_sort) {
    static const int counts[] = {1, 2, 3, 7, 64, 1000, 100'000};
    const bool by_priority = _i % 2;
    model.count = counts[_i / 2];
    model.wakes_left = model.count + 2000;
    model.tasks = g_new0(contestant_task, (gsize)model.count);
    model.queue = g_sequence_new(nullptr);
    model.random = g_rand_new_with_seed((guint32)_i);
    wk_executor *const thread = ordered(WK_ORDER_PRIORITY, "");
    if (!by_priority) wk_executor_set_rank(thread, &ranking, own_rank);

    for (contestant_task *t = model.tasks; t < model.tasks + model.count; t++) {
        t->task.priority = (uint8_t)g_rand_int(model.random);
        const uint64_t rank =
            by_priority ? 255U - t->task.priority : UINT64_MAX - g_rand_int(model.random) % 5000;
        WK_SPAWN(thread, t, contestant, .rank = rank);
        arrive(&t->self);
    }
    wk_rig_run(WK_NEVER);
    ck_assert(g_sequence_is_empty(model.queue));
    ck_assert_int_ge(model.polls, model.count);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_highest_priority_goes_first_and_ties_stay_in_order, 0, 2);
    tcase_add_loop_test(tests, priority_does_not_preempt_but_counts_at_the_next_choice, 0, 2);
    tcase_add_loop_test(tests, the_job_due_first_goes_first_and_those_with_no_deadline_last, 0, 2);
    tcase_add_test(tests, a_task_ranks_by_its_earliest_unfinished_job);
    tcase_add_loop_test(tests, ranking_agrees_with_a_stable_sort, 0, 14);
}
