#include "ticker.h"

// The first of origin + k * period that is not before `earliest`.
static wk_time first_on_grid(wk_time origin, wk_time period, wk_time earliest) {
    if (earliest <= origin) return origin;
    const wk_time past_grid = (earliest - origin) % period;
    return past_grid ? wk_time_add(earliest, period - past_grid) : earliest;
}

static void begin(wk_ticker *ticker, wk_time period) {
    WK_REQUIRE(period > 0, "a ticker's period must not be zero");
    wk_cleanup_run(&ticker->listed);
    ticker->in_job = false;
    ticker->period = period;
    ticker->deadline = WK_NEVER;
    ticker->missed = WK_MISSED_BURST;
}

void wk_ticker_start(wk_ticker *ticker, wk_time period) {
    begin(ticker, period);
    ticker->next_tick = wk_after(period);
}

void wk_ticker_start_from(wk_ticker *ticker, wk_time origin, wk_time period) {
    begin(ticker, period);
    ticker->next_tick = first_on_grid(origin, period, wk_now());
}

void wk_ticker_stop(wk_ticker *ticker) {
    wk_ticker_end_job(ticker);
    wk_cleanup_run(&ticker->listed);
}

static void withdraw_deadline(wk_cleanup *listed) {
    wk_ticker *const ticker = WK_CONTAINER_OF(listed, wk_ticker, listed);
    wk_due **link = &ticker->task->dues;
    while (*link != &ticker->due) link = &(*link)->next;
    *link = ticker->due.next;
}

// The executor must know when the job is due before it polls the task for the tick.
void wk_ticker_announce_deadline(wk_ticker *ticker, wk_frame *frame) {
    ticker->due.time = wk_time_add(ticker->next_tick, ticker->deadline);
    if (ticker->listed.link) return;
    ticker->task = frame->task;
    ticker->due.next = frame->task->dues;
    frame->task->dues = &ticker->due;
    wk_cleanup_push(frame, &ticker->listed, withdraw_deadline);
}

void wk_ticker_pass_missed(wk_ticker *ticker) {
    const wk_time now = wk_now();
    if (now < ticker->next_tick) return;
    ticker->next_tick = ticker->missed == WK_MISSED_DELAY
                            ? wk_time_add(now, ticker->period)
                            : first_on_grid(ticker->next_tick, ticker->period, now + 1);
}
