// The clock, the world, and how a live chip starts, pauses and stops.
#include <glib.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>
#include <uv.h>

#include "tests/live/board.h"

static wk_chip *chip;
static atomic_ulong turns;

static void hang_in_work(void) {
    wk_board_note('H');
    wk_work(WK_NEVER);
}

static void hang_in_c(void) {
    wk_board_note('H');
    for (;;) turns++;
}

static void hang_in_critical_section(void) {
    const wk_key key = wk_critical_enter();
    hang_in_c();
    wk_critical_exit(key);
}

static void hang_in_library(void) {
    static uv_sem_t never_posted;
    if (uv_sem_init(&never_posted, 0) != 0) return;
    wk_board_note('H');
    uv_sem_wait(&never_posted);
}

static void (*const hangs[])(void) = {hang_in_work, hang_in_c, hang_in_critical_section,
                                      hang_in_library};

static void hang_two_cores(wk_time duration, int how) {
    chip = wk_board_new((wk_chip_config){.core_count = 3, .duration = duration});
    wk_board_call(0, WK_TIER_THREAD, hangs[how]);
    wk_board_call(1, 3, hangs[how]);
}

static void assert_nothing_moves(void) {
    const unsigned long turns_at_end = turns;
    const wk_time end = wk_chip_now(chip);
    g_usleep(2000);
    ck_assert(!wk_chip_advance(chip, WK_NEVER));
    ck_assert_uint_eq(turns, turns_at_end);
    ck_assert_uint_eq(wk_chip_now(chip), end);
}

START_TEST(the_duration_ends_any_hang) {
    hang_two_cores(wk_ms(20), _i);
    wk_board_run();
    ck_assert_uint_eq(wk_chip_now(chip), wk_ms(20));
    assert_nothing_moves();
}
END_TEST

START_TEST(a_stop_ends_any_hang) {
    hang_two_cores(WK_NEVER, _i);
    wk_board_run_until('H');
    wk_chip_stop(chip);
    wk_board_run();
    assert_nothing_moves();
}
END_TEST

START_TEST(the_clock_starts_at_the_first_advance) {
    chip = wk_board_new((wk_chip_config){});
    g_usleep(1000);
    ck_assert_uint_eq(wk_chip_now(chip), 0);
    ck_assert(wk_chip_advance(chip, wk_ms(3)));
    ck_assert_uint_ge(wk_chip_now(chip), wk_ms(3));
}
END_TEST

static void pause_chip(void) {
    wk_board_note('P');
    wk_chip_pause(chip);
}

START_TEST(a_pause_ends_an_endless_advance) {
    chip = wk_board_new((wk_chip_config){.patient = _i});
    wk_board_call(0, WK_TIER_THREAD, pause_chip);
    ck_assert(wk_chip_advance(chip, WK_NEVER));
    ck_assert_str_eq(wk_board_diary(), "P");
}
END_TEST

struct metronome {
    wk_frame frame;
    wk_time period;
    char name; // 0 to leave the diary alone
    int beats;
};

static WK_ASYNC(metronome, self) {
    for (self->beats = 1; self->beats <= 3 || !self->name; self->beats++) {
        WK_AWAIT(wk_sleep(self->period));
        if (self->name) wk_board_note(self->name);
    }
}
WK_END

static void add_metronome(wk_executor *executor, wk_time period, char name) {
    struct metronome *task = WK_BOARD_TASK(executor, metronome);
    task->period = period;
    task->name = name;
}

static void stall(void *) {
    g_usleep(20000);
}

START_TEST(a_late_world_keeps_its_order) {
    chip = wk_board_new((wk_chip_config){});
    add_metronome(wk_chip_world(chip), wk_ms(2), 'a');
    add_metronome(wk_chip_world(chip), wk_ms(5), 'b');
    ck_assert(wk_chip_advance(chip, 0));
    wk_chip_as_world(chip, stall, nullptr);
    ck_assert(wk_chip_advance(chip, wk_ms(15)));
    ck_assert_str_eq(wk_board_diary(), "aababb");
}
END_TEST

START_TEST(a_world_that_cannot_keep_up_still_ends) {
    chip = wk_board_new((wk_chip_config){.duration = wk_ms(100)});
    add_metronome(wk_chip_world(chip), 1, 0);
    wk_board_run();
    ck_assert_uint_eq(wk_chip_now(chip), wk_ms(100));
}
END_TEST

struct sleeper {
    wk_frame frame;
    wk_time due;
};

static WK_ASYNC(sleeper, self) {
    WK_AWAIT(wk_sleep_until(self->due));
    wk_board_note(wk_now() >= self->due ? 'S' : '!');
    wk_chip_halt();
}
WK_END

// To look every millisecond would take 200 switches. A slow host adds none of this kind.
START_TEST(an_idle_chip_does_not_poll) {
    chip = wk_board_new((wk_chip_config){.core_count = 2});
    WK_BOARD_TASK(wk_board_executor(1, WK_TIER_THREAD), sleeper)->due = wk_ms(200);
    struct rusage before;
    struct rusage after;
    getrusage(RUSAGE_SELF, &before);
    wk_board_run();
    getrusage(RUSAGE_SELF, &after);
    ck_assert_str_eq(wk_board_diary(), "S");
    ck_assert_int_lt(after.ru_nvcsw - before.ru_nvcsw, 100);
}
END_TEST

static void note_tag(wk_line *line) {
    wk_board_note((char)line->tag);
}

static wk_line *add_tagged(uint8_t core, wk_tier tier, char tag) {
    wk_line *line = wk_board_handler(core, tier, note_tag);
    line->tag = (uint32_t)tag;
    return line;
}

START_TEST(signals_are_caught_from_the_first_chip_on) {
    for (int round = 0; round < 3; round++) {
        chip = wk_board_new((wk_chip_config){.core_count = 2});
        add_tagged(0, 1, '1')->signal = WK_HOST_SIGNAL_USR1;
        add_tagged(1, 2, '2')->signal = WK_HOST_SIGNAL_USR2;
        add_tagged(0, 15, 'x');
        add_tagged(1, 15, 'y');
        kill(getpid(), SIGRTMIN + 7);
        kill(getpid(), SIGUSR2);
        wk_board_run_until('2');
        kill(getpid(), SIGRTMIN + 15);
        wk_board_run_until('x');
        wk_board_run_until('y');
        ck_assert(!wk_board_has('1'));
        wk_board_free();
        kill(getpid(), SIGUSR1);
    }
}
END_TEST

static void stall_and_work(void) {
    g_usleep(5000);
    wk_work(wk_seconds(3600));
    wk_board_note(wk_now() == wk_seconds(3600) ? 'w' : '!');
    wk_chip_halt();
}

START_TEST(a_patient_clock_waits_for_a_stalled_core) {
    chip = wk_board_new((wk_chip_config){.patient = true});
    add_metronome(wk_board_executor(0, 0), wk_us(1), 'a');
    wk_board_call(0, WK_TIER_THREAD, stall_and_work);
    wk_board_run();
    ck_assert_str_eq(wk_board_diary(), "aaaw");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, nullptr, wk_board_free);
    tcase_add_loop_test(tests, the_duration_ends_any_hang, 0, WK_COUNT_OF(hangs) - 1);
    tcase_add_loop_test(tests, a_stop_ends_any_hang, 0, WK_COUNT_OF(hangs));
    tcase_add_test(tests, the_clock_starts_at_the_first_advance);
    tcase_add_loop_test(tests, a_pause_ends_an_endless_advance, 0, 2);
    tcase_add_test(tests, a_late_world_keeps_its_order);
    tcase_add_test(tests, a_world_that_cannot_keep_up_still_ends);
    tcase_add_test(tests, an_idle_chip_does_not_poll);
    tcase_add_test(tests, signals_are_caught_from_the_first_chip_on);
    tcase_add_test(tests, a_patient_clock_waits_for_a_stalled_core);
}
