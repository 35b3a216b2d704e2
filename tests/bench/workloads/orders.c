// N tasks tick at the same instants, and the executor sorts them. An operation is one job.
#include "tests/bench/bench.h"

static const char *const orders[] = {WK_ORDERS(WK_WORD_TEXT) nullptr};
static wk_time last_rank;

struct ranked {
    wk_frame frame;
    wk_trial *trial;
    wk_time deadline, rank; // the lowest rank should go first
    wk_ticker ticker;
};

static WK_ASYNC(ranked, self) {
    wk_ticker_start(&self->ticker, wk_seconds(1));
    self->ticker.deadline = self->deadline;
    for (;;) {
        WK_AWAIT(wk_tick(&self->ticker));
        wk_trial_count_if(self->trial, wk_now() + self->rank >= last_rank);
        last_rank = wk_now() + self->rank;
    }
}
WK_END

void wk_bench_order(wk_executor *executor, wk_trial *trial) {
    const wk_order order = (wk_order)wk_trial_variant(trial->variant, orders);
    wk_ranking ranking;
    wk_executor_set_order(executor, &ranking, order);
    WK_TASK(ranked) *const tasks = wk_trial_room(trial, sizeof *tasks);
    for (uint32_t i = 0; i < trial->size; i++) {
        const uint32_t scattered = i * 2'654'435'761U >> 8;
        const wk_time ranks[] = {[WK_ORDER_FIFO] = i,
                                 [WK_ORDER_PRIORITY] = UINT8_MAX - (scattered >> 16),
                                 [WK_ORDER_DEADLINE] = scattered};
        tasks[i].task.priority = (uint8_t)(scattered >> 16);
        WK_SPAWN(executor, &tasks[i], ranked, .trial = trial, .rank = ranks[order],
                 .deadline = order == WK_ORDER_DEADLINE ? scattered : WK_NEVER);
    }
    wk_executor_poll(executor);
    wk_trial_begin(trial);
    wk_executor_run(executor);
}
