// The core on ports/plain, at the clock rate that the build gives: a board in a few lines.
#include <glib.h>

#include "core/waken.h"
#include "tests/support/suite.h"

static struct {
    wk_key masked;
    bool pended;
    wk_time now, alarm;
    wk_timer_queue timers;
} board = {.alarm = WK_NEVER};

wk_key wk_port_lock(void) {
    const wk_key before = board.masked;
    board.masked = 1;
    return before;
}

void wk_port_unlock(wk_key key) {
    board.masked = key;
}

void wk_port_between_polls(wk_key key) {
    ck_assert(board.masked && !key);
}

void wk_port_pend(wk_port_line line) {
    ck_assert(board.masked && line == 5 && !board.pended);
    board.pended = true;
}

void wk_port_sleep(wk_key key) {
    ck_abort_msg("an interrupt executor slept, with key %u", key);
}

wk_time wk_port_now(void) {
    return board.now;
}

wk_timer_queue *wk_port_timers(void) {
    return &board.timers;
}

void wk_port_set_alarm(wk_time due) {
    ck_assert(board.masked);
    board.alarm = due;
}

void wk_port_trace(wk_trace_kind, const void *, const void *, uint64_t) {
}

void wk_port_panic(const char *complaint) {
    ck_abort_msg("%s", complaint);
    abort();
}

struct blink {
    wk_frame frame;
    int blinks;
};

static WK_ASYNC(blink, self) {
    for (; self->blinks < 3; self->blinks++) {
        ck_assert(!board.masked);
        WK_AWAIT(wk_sleep(wk_ms(1)));
    }
}
WK_END

START_TEST(a_task_sleeps_whole_ticks) {
    static WK_TASK(blink) blinker;
    wk_executor executor;
    wk_executor_init(&executor, 5);
    ck_assert(WK_SPAWN(&executor, &blinker, blink));
    while (board.pended) {
        board.pended = false;
        wk_executor_poll(&executor);
        if (board.alarm == WK_NEVER) break;
        board.now = board.alarm;
        wk_alarm_handler();
    }
    ck_assert(!wk_task_is_alive(&blinker.task) && !board.masked);
    ck_assert_uint_eq(board.now, (wk_time)3 * TICKS_IN_A_MILLISECOND);
}
END_TEST

// Exact, except that the last second before the end of time may count as never.
static void check_conversion(wk_time ticks, uint64_t count, uint64_t per_second) {
    typedef unsigned _BitInt(128) wide;
    const wide exact = ((wide)count * WK_TICKS_PER_SECOND + per_second - 1) / per_second;
    if (ticks == exact || (ticks == WK_NEVER && exact > WK_NEVER - WK_TICKS_PER_SECOND)) return;
    ck_abort_msg("%ju / %ju s gave %ju ticks", (uintmax_t)count, (uintmax_t)per_second,
                 (uintmax_t)ticks);
}

START_TEST(conversions_agree_with_exact_arithmetic) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 100'000; i++) {
        const uint64_t high = g_rand_int(random);
        const uint64_t count = (high << 32 | g_rand_int(random)) >> (i % 64);
        check_conversion(wk_ns(count), count, 1'000'000'000);
        check_conversion(wk_us(count), count, 1'000'000);
        check_conversion(wk_ms(count), count, 1000);
        check_conversion(wk_seconds(count), count, 1);
    }
    ck_assert_uint_eq(wk_ns(0), 0);
    ck_assert_uint_eq(wk_ns(1), 1);
    ck_assert_uint_eq(WK_MS(1), TICKS_IN_A_MILLISECOND);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_task_sleeps_whole_ticks);
    tcase_add_test(tests, conversions_agree_with_exact_arithmetic);
}
