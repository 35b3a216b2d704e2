// Tiers interrupt code that never calls the runtime. A capital in the diary begins something, and
// its small letter ends it.
#include <errno.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#include "tests/live/board.h"

static wk_line *line;

static void raise_line(void *raised) {
    wk_line_raise(raised);
}

static void busy_thread(void) {
    wk_board_note('T');
    wk_board_spin_until('e');
    wk_board_note('t');
    wk_chip_halt();
}

static void busy_tier(wk_line *) {
    wk_board_note('B');
    wk_board_spin_until('u');
    wk_board_note('b');
}

static void equal_tier(wk_line *) {
    wk_board_note('E');
    wk_board_note('e');
}

static void urgent_tier(wk_line *) {
    wk_board_note('U');
    errno = ENOENT;
    wk_board_note('u');
}

START_TEST(tiers_nest_on_busy_loops_and_equal_ones_wait) {
    wk_chip *chip = wk_board_new((wk_chip_config){});
    wk_line *equal = wk_board_handler(0, 5, equal_tier);
    wk_board_handler(0, 5, busy_tier)->signal = WK_HOST_SIGNAL_USR1;
    wk_board_handler(0, 4, urgent_tier);
    wk_board_call(0, WK_TIER_THREAD, busy_thread);

    wk_board_run_until('T');
    kill(getpid(), SIGUSR1);
    wk_board_run_until('B');
    wk_chip_as_world(chip, raise_line, equal);
    wk_chip_as_world(chip, raise_line, equal);
    kill(getpid(), SIGRTMIN + 4);
    wk_board_run();
    ck_assert_str_eq(wk_board_diary(), "TBUubEet");
}
END_TEST

static void mind_errno(void) {
    errno = EDOM;
    wk_board_note('T');
    wk_board_spin_until('u');
    wk_board_note(errno == EDOM ? 't' : '!');
    wk_chip_halt();
}

START_TEST(a_tier_leaves_errno_alone) {
    wk_chip *chip = wk_board_new((wk_chip_config){});
    line = wk_board_handler(0, 0, urgent_tier);
    wk_board_call(0, WK_TIER_THREAD, mind_errno);
    wk_board_run_until('T');
    wk_chip_as_world(chip, raise_line, line);
    wk_board_run();
    ck_assert_str_eq(wk_board_diary(), "TUut");
}
END_TEST

static void hold_section(void) {
    const wk_key key = wk_critical_enter();
    wk_board_note('C');
    wk_board_spin_until('R');
    wk_work(wk_ms(1));
    wk_board_note('c');
    wk_critical_exit(key);
    wk_board_note('t');
    wk_chip_halt();
}

START_TEST(a_critical_section_holds_a_tier_back) {
    wk_chip *chip = wk_board_new((wk_chip_config){});
    line = wk_board_handler(0, 0, urgent_tier);
    wk_board_call(0, WK_TIER_THREAD, hold_section);
    wk_board_run_until('C');
    wk_chip_as_world(chip, raise_line, line);
    wk_board_note('R');
    wk_board_run();
    ck_assert_str_eq(wk_board_diary(), "CRcUut");
}
END_TEST

static wk_time cpu_time(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return wk_seconds((uint64_t)used.tv_sec) + (wk_time)used.tv_nsec;
}

static wk_time tier_time, own_time;

static void costly_tier(wk_line *) {
    const wk_time start = cpu_time();
    wk_work(wk_ms(40));
    tier_time = cpu_time() - start;
}

static void work_briefly(void) {
    const wk_time start = cpu_time();
    wk_board_note('T');
    wk_work(wk_ms(20));
    const wk_key key = wk_critical_enter();
    own_time = cpu_time() - start - tier_time;
    wk_critical_exit(key);
    wk_board_note('t');
}

static void raise_during_work(void) {
    wk_board_spin_until('T');
    wk_line_raise(line);
}

START_TEST(work_does_not_count_the_time_of_a_tier) {
    wk_board_new((wk_chip_config){.core_count = 2});
    line = wk_board_handler(0, 0, costly_tier);
    wk_board_call(0, WK_TIER_THREAD, work_briefly);
    wk_board_call(1, WK_TIER_THREAD, raise_during_work);
    wk_board_run_until('t');
    ck_assert_uint_ge(own_time, wk_ms(20));
}
END_TEST

static wk_signal doorbell_news = WK_SIGNAL(char);

struct listener {
    wk_frame frame;
    char news;
};

static WK_ASYNC(listener, self) {
    WK_AWAIT(wk_signal_recv(&doorbell_news, &self->news));
    wk_board_note(self->news);
}
WK_END

static void work_for_ever(void) {
    wk_board_note('W');
    wk_work(WK_NEVER);
}

// The line is less urgent than the listener, so it would come second if both were pended.
static void send_news(void) {
    wk_board_spin_until('W');
    wk_signal_send(&doorbell_news, &(char){'N'});
    wk_line_raise(line);
}

static void note_lost_pend(void *context, int kind, const void *subject, const void *object,
                           uint64_t value) {
    (void)context, (void)kind, (void)subject, (void)object, (void)value;
    wk_board_note('L');
}

START_TEST(a_wake_from_another_core_needs_the_doorbell) {
    static wk_tracer *const tracers[WK_TRACE_KIND_COUNT] = {[WK_TRACE_PEND_LOST] = note_lost_pend};
    wk_board_new((wk_chip_config){.core_count = 2, .no_doorbell = _i, .tracers = tracers});
    WK_BOARD_TASK(wk_board_executor(1, 0), listener);
    line = wk_board_handler(1, 1, equal_tier);
    wk_board_call(1, WK_TIER_THREAD, work_for_ever);
    wk_board_call(0, WK_TIER_THREAD, send_news);
    wk_board_run_until('e');
    ck_assert_str_eq(wk_board_diary(), _i ? "WLEe" : "WNEe");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, nullptr, wk_board_free);
    tcase_add_test(tests, tiers_nest_on_busy_loops_and_equal_ones_wait);
    tcase_add_test(tests, a_tier_leaves_errno_alone);
    tcase_add_test(tests, a_critical_section_holds_a_tier_back);
    tcase_add_test(tests, work_does_not_count_the_time_of_a_tier);
    tcase_add_loop_test(tests, a_wake_from_another_core_needs_the_doorbell, 0, 2);
}
