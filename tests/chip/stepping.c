// How the host advances a chip must not show: a random system gives the same trace in one leap,
// where the scheduler takes its short cuts, as a nanosecond at a time, where it cannot.
#include <glib.h>

#include "hal_sim/devices/dma.h"
#include "tests/core/actors.h"

constexpr int TASKS = 6;
constexpr int DURATION = 3000;

struct rover {
    wk_frame frame;
    bool in_world;
    WK_ARMS(2) arms;
};

static struct {
    GRand *random;
    wk_dma dma;
    wk_line *line;
    WK_TASK(rover) tasks[TASKS];
} model;

static int below(int limit) {
    return g_rand_int_range(model.random, 0, limit);
}

static wk_time a_while(void) {
    return (wk_time)below(12);
}

static void work_a_while(wk_line *) {
    wk_work(a_while());
}

static void act(bool in_world) {
    const int choice = below(in_world ? 2 : 4);
    if (choice == 0) wake_task(&model.tasks[below(TASKS)].task);
    if (choice == 1) wk_line_raise(model.line);
    if (choice == 2) wk_work(a_while());
    if (choice == 3) {
        const wk_key key = wk_critical_enter();
        wk_work(a_while());
        wk_critical_exit(key);
    }
}

static WK_ASYNC(rover, self) {
    for (;;) {
        WK_AWAIT(wk_sleep(1 + 5 * a_while()));
        act(self->in_world);
        if (below(4)) continue;
        WK_AWAIT(wk_timeout(self->arms, a_while(), wk_dma_transfer(&model.dma, 5)));
    }
}
WK_END

static char *trace_of(guint32 seed, wk_time stride) {
    memset(&model, 0, sizeof model);
    model.random = g_rand_new_with_seed(seed);
    const int cores = 1 + below(3);
    wk_chip_config config = {.core_count = (uint8_t)cores, .duration = DURATION};
    config.poll_cost = (wk_time)below(2);
    config.irq_cost = (wk_time)below(2);
    wk_chip *const chip = wk_rig_new(config);
    wk_rig_show("wake poll pending pend enter return sleep awake critical transferred timeout");
    wk_dma_init(&model.dma, chip, (uint8_t)below(cores), 4, 1);
    model.line = wk_rig_handler("line", (uint8_t)below(cores), 6, work_a_while);
    for (int i = 0; i < TASKS; i++) {
        const bool in_world = i == TASKS - 1;
        const uint8_t core = (uint8_t)(i % cores);
        const wk_tier tier = (wk_tier)(i < cores ? WK_TIER_THREAD : below(8));
        wk_executor *const executor =
            in_world ? wk_chip_world(chip) : wk_rig_executor("", core, tier);
        wk_rig_name(&model.tasks[i], (char[]){(char)('a' + i), '\0'});
        WK_SPAWN(executor, &model.tasks[i], rover, .in_world = in_world);
    }
    for (wk_time until = stride; wk_chip_advance(chip, until);) until += stride;
    g_rand_free(model.random);
    return g_strdup(wk_rig_take());
}

START_TEST(one_leap_and_small_steps_give_the_same_trace) {
    g_autofree char *leap = trace_of((guint32)_i, DURATION);
    g_autofree char *steps = trace_of((guint32)_i, 1);
    size_t same = 0;
    while (leap[same] && leap[same] == steps[same]) same++;
    ck_assert_msg(leap[same] == steps[same], "%.80s is not %.80s", leap + same, steps + same);
    ck_assert_uint_gt(same, DURATION);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, one_leap_and_small_steps_give_the_same_trace, 0, 40);
}
