// Periodic work that does not drift: each tick is one period after the last was due, however long
// the work in between took.
//
//     wk_ticker_start(&self->ticker, wk_ms(10));
//     for (;;) {
//         WK_AWAIT(wk_tick(&self->ticker));
//         sample();
//     }
//
// A *job* runs from a tick until the next is awaited, or until wk_ticker_end_job.
#ifndef WK_TICKER_H
#define WK_TICKER_H

#include "../executor/ranking.h"
#include "timer.h"

// Starts as all zeros, as members of a frame do.
typedef struct {
    wk_time period, next_tick;
    wk_time last_tick;
    wk_time deadline; // counted from each tick; WK_NEVER for none. Set it after the start.
    wk_missed missed; // the same
    bool in_job;
    wk_task *task;
    wk_due due;
    wk_cleanup listed; // takes `due` out of the task's list
} wk_ticker;

// The first tick is one period from now.
void wk_ticker_start(wk_ticker *ticker, wk_time period);

// Ticks fall at origin + k * period, starting with the first that is not yet past.
void wk_ticker_start_from(wk_ticker *ticker, wk_time origin, wk_time period);

static inline void wk_ticker_end_job(wk_ticker *ticker) {
    if (ticker->in_job) wk_trace(WK_TRACE_JOB, ticker);
    ticker->in_job = false;
    ticker->due.time = WK_NEVER;
}

// Ends the job, and withdraws the ticker's deadline from its task. The end of the frame that
// awaited it does the latter too.
void wk_ticker_stop(wk_ticker *ticker);

// Awaitable, with a timer's rules. Cancelling it loses no tick.
#define wk_tick(ticker) wk_poll_tick(WK_HERE, ticker)

// The two rarer parts of wk_poll_tick.
void wk_ticker_announce_deadline(wk_ticker *ticker, wk_frame *frame);
void wk_ticker_pass_missed(wk_ticker *ticker);

WK_MUST_USE static inline wk_poll wk_poll_tick(wk_frame *frame, wk_ticker *ticker) {
    if (!wk_frame_is_waiting(frame)) {
        WK_REQUIRE(ticker->period, "a ticker must be started before it is awaited");
        wk_ticker_end_job(ticker);
        if (ticker->deadline != WK_NEVER) wk_ticker_announce_deadline(ticker, frame);
        wk_timer_arm(frame, ticker->next_tick);
        return WK_PENDING;
    }
    if (wk_timer_check(frame) == WK_PENDING) return WK_PENDING;
    ticker->in_job = true;
    ticker->last_tick = ticker->next_tick;
    ticker->next_tick = wk_time_add(ticker->next_tick, ticker->period);
    if (ticker->missed != WK_MISSED_BURST) wk_ticker_pass_missed(ticker);
    return WK_READY;
}

#endif
