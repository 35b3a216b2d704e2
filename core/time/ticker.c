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

void wk_ticker_end_job(wk_ticker *ticker) {
    if (ticker->in_job) wk_trace(WK_TRACE_JOB, ticker);
    ticker->in_job = false;
    ticker->due.time = WK_NEVER;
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
static void announce_deadline(wk_ticker *ticker, wk_frame *frame) {
    ticker->due.time = wk_time_add(ticker->next_tick, ticker->deadline);
    if (ticker->listed.link) return;
    ticker->due.next = frame->task->dues;
    frame->task->dues = &ticker->due;
    wk_cleanup_push(frame, &ticker->listed, withdraw_deadline);
}

static wk_time following_tick(const wk_ticker *ticker) {
    const wk_time on_time = wk_time_add(ticker->next_tick, ticker->period);
    if (ticker->missed == WK_MISSED_BURST) return on_time;
    const wk_time now = wk_now();
    if (now < on_time) return on_time;
    if (ticker->missed == WK_MISSED_DELAY) return wk_time_add(now, ticker->period);
    return first_on_grid(on_time, ticker->period, now + 1);
}

wk_poll wk_poll_tick(wk_frame *frame, wk_ticker *ticker) {
    if (!wk_frame_is_waiting(frame)) {
        WK_REQUIRE(ticker->period, "a ticker must be started before it is awaited");
        wk_ticker_end_job(ticker);
        ticker->task = frame->task;
        if (ticker->deadline != WK_NEVER) announce_deadline(ticker, frame);
        return wk_timer_arm(frame, ticker->next_tick);
    }
    if (wk_timer_check(frame) == WK_PENDING) return WK_PENDING;
    ticker->in_job = true;
    ticker->last_tick = ticker->next_tick;
    ticker->next_tick = following_tick(ticker);
    return WK_READY;
}
