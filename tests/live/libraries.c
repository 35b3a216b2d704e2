// Tiers call malloc and printf on top of code that is doing the same.
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/live/board.h"
#include "tests/live/churn.h"

static const struct {
    const char *path; // null for the test's own copy
    unsigned interrupts;
} builds[] = {{nullptr, 20000}, {PLAIN_CHURN, 5000}, {FORTIFIED_CHURN, 5000}};

static const wk_churn *churn;
static FILE *file;
static unsigned wanted_interrupts;
static atomic_uint lines, interrupts;
constexpr int TIERS = 3;

static void print_line(void) {
    churn->print(file, (int)++lines);
}

static void print_until_done(void) {
    while (interrupts < wanted_interrupts) print_line();
    wk_chip_halt();
}

static void on_interrupt(wk_line *) {
    print_line();
    interrupts++;
}

struct pester {
    wk_frame frame;
    wk_line *lines[TIERS];
    unsigned turn;
};

static WK_ASYNC(pester, self) {
    for (;;) {
        WK_AWAIT(wk_sleep(wk_us(30)));
        wk_line_raise(self->lines[self->turn++ % TIERS]);
    }
}
WK_END

// Each line is whole, and none is missing or there twice.
static void assert_all_printed(void) {
    uint64_t sum = 0;
    unsigned whole = 0;
    ck_assert_int_eq(fseek(file, 0, SEEK_SET), 0);
    for (char line[64]; fgets(line, sizeof line, file);) {
        char *rest = nullptr;
        const long number = strtol(line, &rest, 10);
        whole += strtol(rest, &rest, 10) == -number && *rest == '\n';
        sum += (uint64_t)number;
    }
    ck_assert_uint_eq(whole, lines);
    ck_assert_uint_eq(sum, (uint64_t)whole * (whole + 1) / 2);
}

START_TEST(tiers_may_call_malloc_and_printf) {
    churn = &wk_test_churn;
    if (builds[_i].path) churn = dlsym(dlopen(builds[_i].path, RTLD_LAZY), "wk_test_churn");
    file = tmpfile();
    ck_assert(churn && file);
    wanted_interrupts = builds[_i].interrupts;

    wk_chip *chip = wk_board_new((wk_chip_config){.firmware = churn});
    struct pester *task = WK_BOARD_TASK(wk_chip_world(chip), pester);
    for (size_t i = 0; i < TIERS; i++)
        task->lines[i] = wk_board_handler(0, (wk_tier)i, on_interrupt);
    wk_board_call(0, TIERS, print_until_done);
    wk_board_run();
    assert_all_printed();
    (void)fclose(file);
}
END_TEST

#ifdef __x86_64__
static void note_interrupt(wk_line *) {
    wk_board_note('I');
}

static void pause_for_ever(void) {
    wk_board_note('P');
    for (;;) pause();
}

// The loop is in its own code for a nanosecond after each signal, so only a detour finds it there.
START_TEST(a_tier_starts_when_a_library_call_returns) {
    wk_board_new((wk_chip_config){});
    wk_board_handler(0, 0, note_interrupt);
    wk_board_call(0, WK_TIER_THREAD, pause_for_ever);
    wk_board_run_until('P');
    kill(getpid(), SIGRTMIN);
    wk_board_run_until('I');
    ck_assert_str_eq(wk_board_diary(), "PI");
}
END_TEST
#endif

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, nullptr, wk_board_free);
    tcase_add_loop_test(tests, tiers_may_call_malloc_and_printf, 0, WK_COUNT_OF(builds));
#ifdef __x86_64__
    tcase_add_test(tests, a_tier_starts_when_a_library_call_returns);
#endif
}
