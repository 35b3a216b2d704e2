#include <glib.h>

#include "tests/bench/bench.h"

typedef struct {
    uint32_t size;
    uint64_t wanted;
    uint64_t began_ns;
    wk_bench_result result;
    void *storage; // freed once the chip has gone
} trial;

static void begin(trial *run) {
    run->began_ns = wk_bench_clock_ns();
}

static void end(trial *run) {
    run->result.nanoseconds = wk_bench_clock_ns() - run->began_ns;
    wk_chip_halt();
}

static void count_op(trial *run) {
    if (WK_RARELY(++run->result.ops == run->wanted)) end(run);
}

static wk_bench_result measure(void (*body)(wk_executor *, void *), uint32_t size, uint64_t ops) {
    trial run = {.size = size, .wanted = ops};
    wk_bench_on_chip(body, &run);
    g_free(run.storage);
    return run.result;
}

struct yielder {
    wk_frame frame;
    trial *run;
};

static WK_ASYNC(yielder, self) {
    for (;;) {
        count_op(self->run);
        WK_AWAIT(wk_yield());
    }
}
WK_END

static void yield_body(wk_executor *executor, void *argument) {
    trial *const run = argument;
    WK_TASK(yielder) *const tasks = run->storage = g_malloc0_n(run->size, sizeof *tasks);
    for (uint32_t i = 0; i < run->size; i++) WK_SPAWN(executor, &tasks[i], yielder, .run = run);
    begin(run);
    wk_executor_run(executor);
}

wk_bench_result wk_bench_yield(uint32_t size, uint64_t ops) {
    return measure(yield_body, size, ops);
}

static void count_message(trial *run, uint32_t *number) {
    run->result.checksum += (*number)++;
    count_op(run);
}

struct signal_relay {
    wk_frame frame;
    trial *run;
    wk_signal *in, *out;
    uint32_t number;
};

static WK_ASYNC(signal_relay, self) {
    for (;;) {
        WK_AWAIT(wk_signal_recv(self->in, &self->number));
        count_message(self->run, &self->number);
        wk_signal_send(self->out, &self->number);
    }
}
WK_END

static void signal_body(wk_executor *executor, void *run) {
    wk_signal signals[2] = {WK_SIGNAL(uint32_t), WK_SIGNAL(uint32_t)};
    WK_TASK(signal_relay) tasks[2] = {0};
    for (int i = 0; i < 2; i++) {
        WK_SPAWN(executor, &tasks[i], signal_relay, .run = run, .in = &signals[i],
                 .out = &signals[1 - i]);
    }
    wk_signal_send(&signals[0], &(uint32_t){0});
    begin(run);
    wk_executor_run(executor);
}

wk_bench_result wk_bench_signal(uint32_t size, uint64_t ops) {
    return measure(signal_body, size, ops);
}

struct channel_relay {
    wk_frame frame;
    trial *run;
    wk_channel *in, *out;
    uint32_t number;
};

static WK_ASYNC(channel_relay, self) {
    for (;;) {
        WK_AWAIT(wk_channel_recv(self->in, &self->number));
        count_message(self->run, &self->number);
        WK_AWAIT(wk_channel_send(self->out, &self->number));
    }
}
WK_END

static void channel_body(wk_executor *executor, void *run) {
    wk_channel channels[2] = {WK_CHANNEL(uint32_t, 1, WK_FULL_WAIT),
                              WK_CHANNEL(uint32_t, 1, WK_FULL_WAIT)};
    WK_TASK(channel_relay) tasks[2] = {0};
    for (int i = 0; i < 2; i++) {
        WK_SPAWN(executor, &tasks[i], channel_relay, .run = run, .in = &channels[i],
                 .out = &channels[1 - i]);
    }
    wk_channel_post(&channels[0], &(uint32_t){0});
    begin(run);
    wk_executor_run(executor);
}

wk_bench_result wk_bench_channel(uint32_t size, uint64_t ops) {
    return measure(channel_body, size, ops);
}

struct empty {
    wk_frame frame;
    trial *run;
};

static WK_ASYNC(empty, self) {
    count_op(self->run);
}
WK_END

static void spawn_body(wk_executor *executor, void *run) {
    WK_TASK(empty) slot = {0};
    begin(run);
    while (WK_SPAWN(executor, &slot, empty, .run = run)) wk_executor_poll(executor);
}

wk_bench_result wk_bench_spawn(uint32_t size, uint64_t ops) {
    return measure(spawn_body, size, ops);
}

struct ticking {
    wk_frame frame;
    trial *run;
    wk_time period;
    wk_ticker ticker;
};

static WK_ASYNC(ticking, self) {
    wk_ticker_start(&self->ticker, self->period);
    for (;;) {
        WK_AWAIT(wk_tick(&self->ticker));
        self->run->result.checksum = wk_now();
        count_op(self->run);
    }
}
WK_END

static void timer_body(wk_executor *executor, void *argument) {
    trial *const run = argument;
    WK_TASK(ticking) *const tasks = run->storage = g_malloc0_n(run->size, sizeof *tasks);
    for (uint32_t i = 0; i < run->size; i++) {
        WK_SPAWN(executor, &tasks[i], ticking, .run = run,
                 .period = wk_us(1000 + 37 * (uint64_t)i));
    }
    wk_executor_poll(executor);
    begin(run);
    wk_executor_run(executor);
}

wk_bench_result wk_bench_timer(uint32_t size, uint64_t ops) {
    wk_bench_result result = measure(timer_body, size, ops);
    result.checksum /= wk_us(1);
    return result;
}
