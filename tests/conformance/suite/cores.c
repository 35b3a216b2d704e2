// Wakes and exclusion between two cores.
#include "tests/conformance/conformance.h"

enum { ROUNDS = 100 };

static wk_channel there = WK_CHANNEL(uint32_t, 1, WK_FULL_WAIT);
static wk_channel back = WK_CHANNEL(uint32_t, 1, WK_FULL_WAIT);

struct errand {
    wk_frame frame;
    uint32_t count, value;
};

static WK_ASYNC_ON(echo, errand, self) {
    for (; self->count < ROUNDS; self->count++) {
        WK_AWAIT(wk_channel_recv(&there, &self->value));
        self->value++;
        WK_AWAIT(wk_channel_send(&back, &self->value));
    }
}
WK_END

// Each trial has a task of its own, since the last one's may still be exiting on the other core.
static void send_on_errand(wk_chip_executor *executor, wk_poll_fn *run) {
    static WK_TASK(errand) tasks[4];
    static size_t used;
    WK_REQUIRE(used < WK_COUNT_OF(tasks) && wk_task_claim(&tasks[used].task, &executor->executor),
               "there are more errands than tasks");
    wk_task_launch(&tasks[used].task, &executor->executor, &tasks[used].self.frame, run);
    used++;
}

static WK_ASYNC_ON(rally, trial, self) {
    wk_capture_name(&there, "there");
    wk_capture_name(&back, "back");
    send_on_errand(&wk_lines.far_main, echo);
    for (; self->count < 2 * ROUNDS; self->count++) {
        if (self->count == ROUNDS) send_on_errand(&wk_lines.far_high, echo);
        WK_AWAIT(wk_channel_send(&there, &self->value));
        WK_AWAIT(wk_channel_recv(&back, &self->value));
    }
    wk_check(self->value == 2 * ROUNDS);
    wk_note('r');
}
WK_END

static WK_ASYNC_ON(toil, errand, self) {
    wk_note('w');
    WK_AWAIT(wk_channel_send(&back, &self->value));
    wk_work(wk_ms(2));
    wk_note('W');
    WK_AWAIT(wk_channel_send(&back, &self->value));
}
WK_END

static WK_ASYNC_ON(preempt_far_work, trial, self) {
    send_on_errand(&wk_lines.far_main, toil);
    WK_AWAIT(wk_channel_recv(&back, &self->value));
    wk_note_on(&wk_lines.far_high, 'h', 0);
    WK_AWAIT(wk_channel_recv(&back, &self->value));
}
WK_END

static WK_ASYNC_ON(interleave_alarms, trial, self) {
    wk_note_on(&wk_lines.far_main, 'c', self->began + wk_ms(6));
    wk_note_on(&wk_lines.high, 'b', self->began + wk_ms(4));
    wk_note_on(&wk_lines.far_high, 'a', self->began + wk_ms(2));
    WK_AWAIT(wk_sleep(wk_ms(8)));
}
WK_END

static uint32_t total;

static void add_slowly(void) {
    for (int i = 0; i < ROUNDS; i++) {
        const wk_key key = wk_critical_enter();
        const uint32_t seen = total;
        wk_work(wk_us(5));
        total = seen + 1;
        wk_critical_exit(key);
    }
}

static WK_ASYNC_ON(add_from_afar, errand, self) {
    WK_AWAIT(wk_channel_send(&back, &self->value));
    add_slowly();
    WK_AWAIT(wk_channel_send(&back, &self->value));
}
WK_END

static WK_ASYNC_ON(exclude, trial, self) {
    send_on_errand(&wk_lines.far_main, add_from_afar);
    WK_AWAIT(wk_channel_recv(&back, &self->value));
    add_slowly();
    WK_AWAIT(wk_channel_recv(&back, &self->value));
    wk_check(total == 2 * ROUNDS);
    wk_note('x');
}
WK_END

const wk_trial wk_two_core_trials[] = {
    {"a wake reaches either kind of executor on a sleeping core", rally, "r"},
    {"a wake from the other core preempts work", preempt_far_work, "whW"},
    {"each core has an alarm of its own", interleave_alarms, "abc"},
    {"critical sections exclude each other", exclude, "x"},
    {0},
};
