// The workloads that Embassy was measured on.
#include "tests/bench/bench.h"

struct yielder {
    wk_frame frame;
    wk_trial *trial;
};

static WK_ASYNC(yielder, self) {
    for (;;) {
        wk_trial_count(self->trial);
        WK_AWAIT(wk_yield());
    }
}
WK_END

void wk_bench_yield(wk_executor *executor, wk_trial *trial) {
    WK_TASK(yielder) *const tasks = wk_trial_room(trial, sizeof *tasks);
    for (uint32_t i = 0; i < trial->size; i++)
        WK_SPAWN(executor, &tasks[i], yielder, .trial = trial);
    wk_trial_begin(trial);
    wk_executor_run(executor);
}

struct signal_relay {
    wk_frame frame;
    wk_trial *trial;
    wk_signal *in, *out;
    uint32_t number;
};

static WK_ASYNC(signal_relay, self) {
    for (;;) {
        WK_AWAIT(wk_signal_recv(self->in, &self->number));
        wk_trial_count_message(self->trial, &self->number);
        wk_signal_send(self->out, &self->number);
    }
}
WK_END

void wk_bench_signal(wk_executor *executor, wk_trial *trial) {
    wk_signal signals[2] = {WK_SIGNAL(uint32_t), WK_SIGNAL(uint32_t)};
    WK_TASK(signal_relay) tasks[2] = {};
    for (int i = 0; i < 2; i++) {
        WK_SPAWN(executor, &tasks[i], signal_relay, .trial = trial, .in = &signals[i],
                 .out = &signals[1 - i]);
    }
    wk_signal_send(&signals[0], &(uint32_t){});
    wk_trial_begin(trial);
    wk_executor_run(executor);
}

struct channel_relay {
    wk_frame frame;
    wk_trial *trial;
    wk_channel *in, *out;
    uint32_t number;
};

static WK_ASYNC(channel_relay, self) {
    for (;;) {
        WK_AWAIT(wk_channel_recv(self->in, &self->number));
        wk_trial_count_message(self->trial, &self->number);
        WK_AWAIT(wk_channel_send(self->out, &self->number));
    }
}
WK_END

void wk_bench_channel(wk_executor *executor, wk_trial *trial) {
    wk_channel channels[2] = {WK_CHANNEL(uint32_t, 1, WK_FULL_WAIT),
                              WK_CHANNEL(uint32_t, 1, WK_FULL_WAIT)};
    WK_TASK(channel_relay) tasks[2] = {};
    for (int i = 0; i < 2; i++) {
        WK_SPAWN(executor, &tasks[i], channel_relay, .trial = trial, .in = &channels[i],
                 .out = &channels[1 - i]);
    }
    wk_channel_post(&channels[0], &(uint32_t){});
    wk_trial_begin(trial);
    wk_executor_run(executor);
}

struct empty {
    wk_frame frame;
    wk_trial *trial;
};

static WK_ASYNC(empty, self) {
    wk_trial_count(self->trial);
}
WK_END

void wk_bench_spawn(wk_executor *executor, wk_trial *trial) {
    WK_TASK(empty) slot = {};
    wk_trial_begin(trial);
    while (WK_SPAWN(executor, &slot, empty, .trial = trial)) wk_executor_poll(executor);
}

struct ticking {
    wk_frame frame;
    wk_trial *trial;
    wk_time period;
    wk_ticker ticker;
};

static WK_ASYNC(ticking, self) {
    wk_ticker_start(&self->ticker, self->period);
    for (;;) {
        WK_AWAIT(wk_tick(&self->ticker));
        if (WK_RARELY(self->trial->ops + 1 == self->trial->wanted))
            self->trial->checksum = wk_now() / wk_us(1);
        wk_trial_count(self->trial);
    }
}
WK_END

void wk_bench_timer(wk_executor *executor, wk_trial *trial) {
    WK_TASK(ticking) *const tasks = wk_trial_room(trial, sizeof *tasks);
    for (uint32_t i = 0; i < trial->size; i++) {
        WK_SPAWN(executor, &tasks[i], ticking, .trial = trial,
                 .period = wk_us(1000 + 37 * (uint64_t)i));
    }
    wk_executor_poll(executor);
    wk_trial_begin(trial);
    wk_executor_run(executor);
}
