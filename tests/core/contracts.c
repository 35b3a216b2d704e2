// A broken contract aborts at once, with a message that names it.
#include "tests/core/actors.h"

static wk_executor *thread;
static WK_TASK(parker) p;
static wk_frame frame = {.task = &p.task};
static wk_channel channel = WK_CHANNEL(int, 1, WK_FULL_WAIT);
static wk_pubsub pubsub = WK_PUBSUB(int, 1, WK_FULL_WAIT);
static wk_watch watch = WK_WATCH(int);
static wk_semaphore semaphore = WK_SEMAPHORE(2);
static wk_mutex mutex;
static wk_permit permit;
static wk_subscriber subscriber;
static wk_ticker ticker;
static char small;

static void launch_unclaimed(void) {
    wk_task_launch(&p.task, thread, &p.self.frame, parker);
}

static void launch_with_a_distant_frame(void) {
    wk_frame distant;
    if (wk_task_claim(&p.task, thread)) wk_task_launch(&p.task, thread, &distant, parker);
}

static void resume_nowhere(void) {
    p.self.frame.line = 1;
    ck_assert(parker(&p.self.frame) == WK_PENDING);
}

static void defer_twice(void) {
    static wk_deferred deferred;
    for (int i = 0; i < 2; i++) wk_defer(&frame, &deferred, note_text, "");
}

static void change_what_is_awaited(void) {
    int value = 0;
    if (wk_channel_poll_recv(&frame, &channel, WK_ITEM(&value)) == WK_READY) return;
    ck_assert(wk_mutex_poll_lock(&frame, &mutex) == WK_PENDING);
}

static void nest_in_the_same_arms(void) {
    static WK_ARMS(2) arms;
    wk_frame *WK_HERE = &frame;
    ck_assert(wk_timeout(arms, 5, wk_select(arms, wk_park(), wk_park())) == WK_PENDING);
}

static void send_the_wrong_type(void) {
    wk_channel_post(&channel, &small);
}

static void receive_the_wrong_type(void) {
    (void)wk_channel_try_recv(&channel, &small);
}

static void publish_the_wrong_type(void) {
    wk_pubsub_post(&pubsub, &small);
}

static void read_the_wrong_type(void) {
    wk_subscribe(&frame, &subscriber, &pubsub);
    (void)wk_pubsub_try_recv(&subscriber, &small);
}

static void set_the_wrong_type(void) {
    wk_watch_send(&watch, &small);
}

static void watch_the_wrong_type(void) {
    (void)wk_watch_try_recv(&watch, &(wk_watch_reader){}, &small);
}

static void receive_unsubscribed(void) {
    (void)wk_pubsub_try_recv(&subscriber, &(int){});
}

static void subscribe_twice(void) {
    for (int i = 0; i < 2; i++) wk_subscribe(&frame, &subscriber, &pubsub);
}

static void unlock_unheld(void) {
    wk_mutex_unlock(&mutex);
}

static void use_a_permit_twice(void) {
    while (wk_semaphore_try_acquire(&frame, &semaphore, &permit)) {
    }
}

static void use_a_permit_twice_in_a_handler(void) {
    while (wk_semaphore_try_acquire(nullptr, &semaphore, &permit)) {
    }
}

static void tick_with_no_period(void) {
    wk_ticker_start(&ticker, 0);
}

static void tick_unstarted(void) {
    ck_assert(wk_poll_tick(&frame, &ticker) == WK_PENDING);
}

static void leave_no_section(void) {
    wk_critical_exit(false);
}

static const struct {
    void (*misuse)(void);
    const char *complaint;
} cases[] = {
    {launch_unclaimed, "must be claimed before it is launched"},
    {launch_with_a_distant_frame, "must follow it in the same struct"},
    {resume_nowhere, "a line that has no await"},
    {defer_twice, "in use already"},
    {change_what_is_awaited, "must wait for the same thing"},
    {nest_in_the_same_arms, "needs arms of its own"},
    {send_the_wrong_type, "must have the type"},
    {receive_the_wrong_type, "must have the type"},
    {publish_the_wrong_type, "must have the type"},
    {read_the_wrong_type, "must have the type"},
    {set_the_wrong_type, "must have the type"},
    {watch_the_wrong_type, "must have the type"},
    {receive_unsubscribed, "must subscribe before it receives"},
    {subscribe_twice, "in use already"},
    {unlock_unheld, "released without being held"},
    {use_a_permit_twice, "in use already"},
    {use_a_permit_twice_in_a_handler, "in use already"},
    {tick_with_no_period, "period must not be zero"},
    {tick_unstarted, "must be started before it is awaited"},
    {leave_no_section, "left without being entered"},
};

START_TEST(a_broken_contract_aborts) {
    thread = wk_rig_simple("");
    wk_assert_panics(cases[_i].misuse, cases[_i].complaint);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_broken_contract_aborts, 0, WK_COUNT_OF(cases));
}
