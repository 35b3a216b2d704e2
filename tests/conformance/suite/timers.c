// The clock, the alarm and sleep.
#include "tests/conformance/conformance.h"

// Far more than the runtime takes, and far less than a lost alarm would cost.
#define SLACK wk_us(500)

static void check_time_is(wk_time due) {
    const wk_time now = wk_now();
    wk_check(now >= due && now < due + SLACK);
}

// More than the timer queue's list holds, so its tree is used too. They are due in pairs.
static WK_ASYNC_ON(fire_in_order, trial, self) {
    enum { PAIRS = 12, STRIDE = 5 };
    for (uint32_t i = 0; i < 2 * PAIRS; i++) {
        const uint32_t place = i * STRIDE % PAIRS;
        const char letter = (char)((i < PAIRS ? 'a' : 'A') + place);
        wk_note_on(&wk_lines.low, letter, self->began + wk_ms(20 + place));
    }
    WK_AWAIT(wk_sleep(wk_ms(40)));
}
WK_END

static wk_poll count_poll(struct trial *trial) {
    trial->count++;
    return WK_PENDING;
}

static WK_ASYNC_ON(cancel_timer, trial, self) {
    WK_AWAIT(wk_select(self->arms, wk_sleep(wk_ms(1)), wk_yield()));
    wk_note((char)('0' + wk_winner(self->arms)));
    WK_AWAIT(wk_select(self->arms, count_poll(self), wk_sleep(wk_ms(5))));
    wk_note((char)('0' + self->count));
}
WK_END

static WK_ASYNC_ON(keep_the_beat, trial, self) {
    wk_ticker_start(&self->ticker, wk_ms(1));
    while (++self->count <= 30) {
        WK_AWAIT(wk_tick(&self->ticker));
        check_time_is(self->began + wk_ms(self->count));
        wk_work(wk_us(100));
    }
    wk_note('t');
}
WK_END

// One tick longer each time, so that the alarm falls on every step of setting it and going to
// sleep.
static WK_ASYNC_ON(sleep_briefly, trial, self) {
    for (; self->count < 600; self->count++) {
        self->began = wk_after(self->count);
        WK_AWAIT(wk_sleep_until(self->began));
        check_time_is(self->began);
    }
    wk_note('s');
}
WK_END

// Several laps of a 32-bit counter at 16 MHz or more.
static WK_ASYNC_ON(sleep_long, trial, self) {
    enum { SECONDS = 1000 };
    self->value = wk_machine_under_test->centiseconds();
    WK_AWAIT(wk_sleep(wk_seconds(SECONDS)));
    check_time_is(self->began + wk_seconds(SECONDS));
    self->value = wk_machine_under_test->centiseconds() - self->value;
    wk_check(self->value >= 100 * SECONDS - 1 && self->value <= 100 * SECONDS + 1);
    wk_note('s');
}
WK_END

const wk_trial wk_timer_trials[] = {
    {"timers fire by due time, then as armed", fire_in_order, "aAbBcCdDeEfFgGhHiIjJkKlL"},
    {"a cancelled timer wakes nobody", cancel_timer, "12"},
    {"a ticker does not drift", keep_the_beat, "t"},
    {"no alarm is lost on the way to sleep", sleep_briefly, "s"},
    {"the clock outlasts its counter", sleep_long, "s"},
    {0},
};
