// The lock is held wherever it must be, and never for long. On this port, shared state is in pages
// that can be written only under the lock, so a missing mask is a crash and not a rare race.
#include <stdlib.h>
#include <sys/mman.h>

#include "core/waken.h"
#include "tests/support/suite.h"

constexpr int LARGEST_PAGE = 65536;
constexpr int SLEEPERS = 20;

struct waiter {
    wk_frame frame;
    int item;
    wk_permit permit;
    wk_watch_reader reader;
    wk_subscriber subscriber;
    WK_ARMS(6) arms;
};

static struct {
    alignas(LARGEST_PAGE) wk_executor executor;
    wk_timer_queue timers;
    wk_channel empty, full;
    wk_signal signal;
    wk_watch watch;
    wk_pubsub pubsub;
    wk_semaphore taken, spare;
    wk_permit permit;
    WK_TASK(waiter) waiter, sleepers[SLEEPERS];
    wk_executor_slot slot;
    wk_resource resource;
    wk_supervisor supervisor;
    wk_node node;
} shared = {
    .empty = WK_CHANNEL(int, 1, WK_FULL_WAIT),
    .full = WK_CHANNEL(int, 1, WK_FULL_WAIT),
    .signal = WK_SIGNAL(int),
    .watch = WK_WATCH(int),
    .pubsub = WK_PUBSUB(int, 1, WK_FULL_DROP_OLDEST),
    .taken = WK_SEMAPHORE(1),
    .spare = WK_SEMAPHORE(1),
};

static struct {
    wk_key masked;
    bool is_strict;
    wk_time now;
    unsigned locks, wakes, wakes_in_a_row, most_wakes_in_a_row;
} board;

static void set_mask(wk_key masked) {
    board.masked = masked;
    if (!masked) board.wakes_in_a_row = 0;
    const int access = masked || !board.is_strict ? PROT_READ | PROT_WRITE : PROT_READ;
    if (mprotect(&shared, sizeof shared, access) != 0) abort();
}

wk_key wk_port_lock(void) {
    const wk_key before = board.masked;
    board.locks++;
    set_mask(1);
    return before;
}

void wk_port_unlock(wk_key key) {
    set_mask(key);
}

void wk_port_trace(wk_trace_kind kind, const void *, const void *, uint64_t) {
    if (kind != WK_TRACE_WAKE) return;
    board.wakes++;
    if (++board.wakes_in_a_row > board.most_wakes_in_a_row) board.most_wakes_in_a_row++;
}

wk_time wk_port_now(void) {
    return board.now;
}

wk_timer_queue *wk_port_timers(void) {
    return &shared.timers;
}

void wk_port_between_polls(wk_key) {
}

void wk_port_pend(wk_port_line) {
}

void wk_port_set_alarm(wk_time) {
}

void wk_port_sleep(wk_key) {
    abort();
}

void wk_port_busy_wait(wk_time) {
    abort();
}

void wk_port_panic(const char *complaint) {
    ck_abort_msg("%s", complaint);
    abort();
}

static WK_ASYNC(waiter, self) {
    wk_subscribe(&self->frame, &self->subscriber, &shared.pubsub);
    WK_AWAIT(wk_select(self->arms, wk_channel_recv(&shared.empty, &self->item),
                       wk_channel_send(&shared.full, &self->item),
                       wk_signal_recv(&shared.signal, &self->item),
                       wk_watch_recv(&shared.watch, &self->reader, &self->item),
                       wk_pubsub_recv(&self->subscriber, &self->item),
                       wk_semaphore_acquire(&shared.taken, &self->permit)));
}
WK_END

static WK_ASYNC_ON(sleeper, waiter, self) {
    WK_AWAIT(wk_sleep(5));
}
WK_END

static int item;

// One task waits on every object, and a node is running.
static void set_up(void) {
    static const wk_node_spec rows[] = {{.node = &shared.node, .name = "NODE"}};
    static const wk_graph graph = {WK_ROWS(rows)};
    wk_executor_init(&shared.executor, 0);
    ck_assert(wk_channel_post(&shared.full, &item));
    ck_assert(wk_semaphore_try_acquire(nullptr, &shared.taken, &shared.permit));
    ck_assert(WK_SPAWN(&shared.executor, &shared.waiter, waiter));
    ck_assert(!wk_supervisor_init(&shared.supervisor, &graph).flaw);
    ck_assert(
        wk_node_spawn(&shared.node, &shared.executor, &shared.sleepers[0].self.frame, sleeper));
    wk_executor_poll(&shared.executor);
}

// Each call that a handler may make, and how many tasks it wakes here.
// clang-format off
#define CALLS(X) \
    X(1, wk_wake((wk_waker){&shared.waiter.task})) \
    X(1, wk_task_cancel(&shared.waiter.task)) \
    X(0, wk_task_is_alive(&shared.waiter.task)) \
    X(0, ck_assert(wk_task_claim(&shared.sleepers[1].task, &shared.executor))) \
    X(1, wk_channel_post(&shared.empty, &item)) \
    X(1, wk_channel_try_send(&shared.empty, &item)) \
    X(1, wk_channel_try_recv(&shared.full, &item)) \
    X(1, wk_channel_clear(&shared.full)) \
    X(0, wk_channel_length(&shared.full)) \
    X(1, wk_signal_send(&shared.signal, &item)) \
    X(1, wk_watch_send(&shared.watch, &item)) \
    X(0, wk_watch_clear(&shared.watch)) \
    X(1, wk_pubsub_post(&shared.pubsub, &item)) \
    X(1, wk_pubsub_try_send(&shared.pubsub, &item)) \
    X(0, wk_pubsub_clear(&shared.pubsub)) \
    X(0, ck_assert(wk_semaphore_try_acquire(nullptr, &shared.spare, &(wk_permit){}))) \
    X(1, wk_permit_release(&shared.permit)) \
    X(0, wk_slot_fill(&shared.slot, &shared.executor)) \
    X(0, wk_resource_provide(&shared.resource)) \
    X(0, ck_assert(wk_try_ask(&shared.supervisor, WK_OP_TEARDOWN, nullptr))) \
    X(0, wk_node_set_ready(&shared.node, true)) \
    X(0, wk_node_set_busy(&shared.node, true)) \
    X(0, wk_node_beat(&shared.node)) \
    X(0, wk_node_detach(&shared.node)) \
    X(1, wk_node_inject(&shared.node, WK_INJECT_CRASH, 0))
// clang-format on

#define WAKES(wakes, call) wakes,
static const unsigned wakes[] = {CALLS(WAKES)};

START_TEST(a_call_from_a_handler_writes_only_under_the_lock) {
    set_up();
    board.is_strict = true;
    board.locks = board.wakes = 0;
    set_mask(0);
    int place = 0;
#define MAKE(wakes, call) \
    if (place++ == _i) (void)(call);
    CALLS(MAKE)
    ck_assert(board.locks && !board.masked);
    ck_assert_uint_eq(board.wakes, wakes[_i]);
}
END_TEST

START_TEST(an_alarm_lets_interrupts_in_between_its_timers) {
    wk_executor_init(&shared.executor, 0);
    for (int i = 0; i < SLEEPERS; i++) {
        ck_assert(wk_task_claim(&shared.sleepers[i].task, &shared.executor));
        wk_task_launch(&shared.sleepers[i].task, &shared.executor, &shared.sleepers[i].self.frame,
                       sleeper);
    }
    wk_executor_poll(&shared.executor);
    board.is_strict = true;
    board.now = 5;
    set_mask(0);
    wk_alarm_handler();
    ck_assert_uint_eq(board.wakes, SLEEPERS);
    ck_assert_uint_eq(board.most_wakes_in_a_row, 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_call_from_a_handler_writes_only_under_the_lock, 0,
                        WK_COUNT_OF(wakes));
    tcase_add_test(tests, an_alarm_lets_interrupts_in_between_its_timers);
}
