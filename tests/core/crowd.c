// 50,000 waiters on one object are served in order, at two polls each.
#include <glib.h>

#include "tests/core/actors.h"

constexpr int CROWD = 50000;
constexpr int CANCELLED_EVERY = 7;
typedef enum { CHANNEL, MUTEX, WATCH, TIMER, OBJECT_COUNT } object;

static wk_channel channel = WK_CHANNEL(int, 1, WK_FULL_WAIT);
static wk_mutex mutex;
static wk_watch watch = WK_WATCH(int);
static int served, last_served = -1, polls;

struct member {
    wk_frame frame;
    object object;
    int number, value;
    wk_watch_reader reader;
};

static WK_ASYNC(member, self) {
    if (self->object == CHANNEL) {
        WK_AWAIT(wk_channel_recv(&channel, &self->value));
        wk_channel_post(&channel, &self->value);
    }
    if (self->object == MUTEX) WK_AWAIT(wk_mutex_lock(&mutex));
    if (self->object == WATCH) WK_AWAIT(wk_watch_recv(&watch, &self->reader, &self->value));
    if (self->object == TIMER) WK_AWAIT(wk_sleep(1));
    HOLDS(self->number > last_served && self->number % CANCELLED_EVERY != 0);
    last_served = self->number;
    served++;
}
WK_END

static void count_poll(void *context, int kind, const void *task, const void *none,
                       uint64_t value) {
    (void)context, (void)kind, (void)task, (void)none, (void)value;
    polls++;
}

START_TEST(a_crowd_is_served_in_order_with_no_needless_poll) {
    static WK_TASK(member) crowd[CROWD];
    wk_executor *const thread = wk_rig_simple("");
    wk_rig_spy(WK_TRACE_POLL, count_poll);
    ck_assert(wk_mutex_try_lock(nullptr, &mutex));
    for (int i = 0; i < CROWD; i++) {
        WK_SPAWN(thread, &crowd[i], member, .object = (object)_i, .number = i);
    }
    wk_rig_run(0);
    int cancelled = 0;
    for (int i = 0; i < CROWD; i += CANCELLED_EVERY, cancelled++) wk_task_cancel(&crowd[i].task);
    wk_channel_post(&channel, &(int){1});
    wk_mutex_unlock(&mutex);
    wk_watch_send(&watch, &(int){1});
    wk_rig_run(WK_NEVER);
    ck_assert_int_eq(served, CROWD - cancelled);
    ck_assert_int_eq(polls, CROWD + served);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_crowd_is_served_in_order_with_no_needless_poll, 0, OBJECT_COUNT);
}
