// Numbered messages among tiers and cores, and exclusion between them.
#include "tests/live/board.h"

typedef struct {
    uint8_t core;
    wk_tier tier;
} place;

// One stage of a pipeline. The first has no input, and the last no output.
struct stage {
    wk_frame frame;
    wk_channel *in, *out;
    uint32_t count, next, number, misplaced;
};

static WK_ASYNC(stage, self) {
    for (; self->next < self->count; self->next++) {
        self->number = self->next;
        if (self->in) WK_AWAIT(wk_channel_recv(self->in, &self->number));
        self->misplaced += self->number != self->next;
        if (self->out) WK_AWAIT(wk_channel_send(self->out, &self->number));
    }
    if (!self->out) wk_chip_halt();
}
WK_END

#define WIDE WK_CHANNEL(uint32_t, 4096, WK_FULL_WAIT)
#define NARROW WK_CHANNEL(uint32_t, 3, WK_FULL_WAIT)

static void run_pipeline(const place *places, size_t length, wk_channel *channels, uint32_t count) {
    struct stage *last = nullptr;
    for (size_t i = 0; i < length; i++) {
        last = WK_BOARD_TASK(wk_board_executor(places[i].core, places[i].tier), stage);
        last->in = i > 0 ? &channels[i - 1] : nullptr;
        last->out = i + 1 < length ? &channels[i] : nullptr;
        last->count = count;
    }
    wk_board_run();
    ck_assert(last && last->next == count);
    ck_assert_uint_eq(last->misplaced, 0);
    for (size_t i = 0; i + 1 < length; i++) ck_assert_uint_eq(channels[i].ring.length, 0);
}

START_TEST(two_million_messages_arrive_once_and_in_order) {
    static const place places[] = {{0, WK_TIER_THREAD}, {0, 3}, {1, 1}, {1, WK_TIER_THREAD}};
    wk_channel channels[] = {NARROW, WIDE, NARROW};
    wk_board_new((wk_chip_config){.core_count = 2});
    run_pipeline(places, WK_COUNT_OF(places), channels, 2'000'000);
}
END_TEST

static void call_on_every_core(void (*body)(void)) {
    for (int i = 0; i < WK_MAX_CORES; i++) wk_board_call((uint8_t)i, WK_TIER_THREAD, body);
}

static void work_for_ever(void) {
    wk_work(WK_NEVER);
}

// Through narrow channels, nearly every message needs a wake; in the second run, of a busy core.
START_TEST(eight_cores_all_make_progress) {
    static const place places[] = {{0, 0}, {1, 1}, {2, 2}, {3, 3}, {4, 4}, {5, 5}, {6, 6}, {7, 7}};
    wk_channel channels[] = {NARROW, NARROW, NARROW, NARROW, NARROW, NARROW, NARROW};
    wk_board_new((wk_chip_config){.core_count = WK_MAX_CORES});
    if (_i) call_on_every_core(work_for_ever);
    run_pipeline(places, WK_COUNT_OF(places), channels, _i ? 30 : 5000);
}
END_TEST

constexpr int SECTIONS_EACH = 2000;
static volatile unsigned guarded_count;
static atomic_uint adders_done;

static void add_in_sections(void) {
    for (int i = 0; i < SECTIONS_EACH; i++) {
        const wk_key key = wk_critical_enter();
        const unsigned before = guarded_count;
        wk_work(1);
        guarded_count = before + 1;
        wk_critical_exit(key);
    }
    if (++adders_done == WK_MAX_CORES) wk_chip_halt();
}

START_TEST(critical_sections_exclude_other_cores) {
    wk_board_new((wk_chip_config){.core_count = WK_MAX_CORES});
    call_on_every_core(add_in_sections);
    wk_board_run();
    ck_assert_uint_eq(guarded_count, (uintmax_t)WK_MAX_CORES * SECTIONS_EACH);
}
END_TEST

static wk_line *storm_lines[WK_TIER_COUNT];
static atomic_uint storm_runs, wrong_nestings;
static _Atomic wk_tier innermost = WK_TIER_THREAD;

static void check_nesting(wk_line *line) {
    const wk_tier preempted = atomic_exchange(&innermost, line->tier);
    wrong_nestings += preempted <= line->tier;
    wk_work(1);
    innermost = preempted;
    storm_runs++;
}

static void raise_storm(void) {
    for (unsigned i = 0; storm_runs < 20000; i += 7) wk_line_raise(storm_lines[i % WK_TIER_COUNT]);
    wk_chip_halt();
}

START_TEST(a_storm_nests_only_by_urgency) {
    wk_board_new((wk_chip_config){.core_count = 2});
    for (int i = 0; i < WK_TIER_COUNT; i++) {
        storm_lines[i] = wk_board_handler(0, (wk_tier)i, check_nesting);
    }
    wk_board_call(1, WK_TIER_THREAD, raise_storm);
    wk_board_run();
    ck_assert_uint_eq(wrong_nestings, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, nullptr, wk_board_free);
    tcase_add_test(tests, two_million_messages_arrive_once_and_in_order);
    tcase_add_loop_test(tests, eight_cores_all_make_progress, 0, 2);
    tcase_add_test(tests, critical_sections_exclude_other_cores);
    tcase_add_test(tests, a_storm_nests_only_by_urgency);
}
