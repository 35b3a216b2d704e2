#include "tests/bench/bench.h"

#include <signal.h>
#include <stdatomic.h>
#include <uv.h>

typedef struct {
    wk_trial *trial;
    wk_chip_executor thread, tier, other_thread;
    wk_signal there, back;
    // On a cache line of their own, since threads spin on them.
    alignas(64) _Atomic uint64_t arrived;
    atomic_bool is_busy, is_over;
} bench;

struct relay {
    wk_frame frame;
    bench *run;
    wk_signal *in, *out;
    uint32_t number;
};

static WK_ASYNC(relay, self) {
    if (self->in == &self->run->back) {
        wk_trial_begin(self->run->trial);
        wk_signal_send(self->out, &self->number);
    }
    for (;;) {
        WK_AWAIT(wk_signal_recv(self->in, &self->number));
        wk_trial_count_message(self->run->trial, &self->number);
        wk_signal_send(self->out, &self->number);
    }
}
WK_END

static void keep_busy(void *argument) {
    bench *const run = argument;
    run->is_busy = true;
    while (!run->is_over) continue;
}

static void arrive(bench *run, uint64_t number) {
    run->trial->checksum += number;
    run->trial->ops++;
    atomic_store_explicit(&run->arrived, number + 1, memory_order_release);
}

struct pend {
    wk_frame frame;
    bench *run;
    uint32_t number;
};

static WK_ASYNC(pend, self) {
    for (;;) {
        WK_AWAIT(wk_signal_recv(&self->run->there, &self->number));
        arrive(self->run, self->number);
    }
}
WK_END

static wk_poll poll_busy(wk_frame *frame) {
    keep_busy(((struct pend *)frame)->run);
    return WK_READY;
}

static wk_poll poll_sender(wk_frame *frame) {
    bench *const run = ((struct pend *)frame)->run;
    while (!run->is_busy) continue;
    wk_trial_begin(run->trial);
    const uint64_t count = run->trial->wanted;
    for (uint32_t number = 0; number < count; number++) {
        wk_signal_send(&run->there, &number);
        while (run->arrived == number) continue;
    }
    wk_trial_end(run->trial);
    return WK_READY;
}

static void spawn_relays(void *argument) {
    static WK_TASK(relay) low, high;
    bench *const run = argument;
    low.task = high.task = (wk_task){};
    WK_SPAWN(&run->tier.executor, &high, relay, .run = run, .in = &run->there, .out = &run->back);
    WK_SPAWN(&run->thread.executor, &low, relay, .run = run, .in = &run->back, .out = &run->there);
}

static void spawn_pends(void *argument) {
    static WK_TASK(pend) tasks[3];
    bench *const run = argument;
    wk_poll_fn *const polls[] = {poll_sender, pend, poll_busy};
    wk_chip_executor *const homes[] = {&run->thread, &run->tier, &run->other_thread};
    for (size_t i = 0; i < WK_COUNT_OF(tasks); i++) {
        tasks[i].task = (wk_task){};
        tasks[i].self = (struct pend){.run = run};
        if (!wk_task_claim(&tasks[i].task, &homes[i]->executor)) continue;
        wk_task_launch(&tasks[i].task, &homes[i]->executor, &tasks[i].self.frame, polls[i]);
    }
}

// The tier is on the last core.
static void run_on_chip(wk_trial *trial, uint8_t cores, void (*spawn)(void *)) {
    bench run = {.trial = trial, .there = WK_SIGNAL(uint32_t), .back = WK_SIGNAL(uint32_t)};
    wk_chip *chip =
        wk_chip_new(&(wk_chip_config){.live = true, .core_count = cores, .duration = WK_NEVER});
    wk_chip_add_executor(chip, &run.thread, 0, WK_TIER_THREAD);
    wk_chip_add_executor(chip, &run.tier, (uint8_t)(cores - 1), 0);
    if (cores > 1) wk_chip_add_executor(chip, &run.other_thread, 1, WK_TIER_THREAD);
    wk_chip_as_world(chip, spawn, &run);
    wk_chip_advance(chip, WK_NEVER);
    wk_chip_free(chip);
}

void wk_bench_live_tier(wk_trial *trial) {
    run_on_chip(trial, 1, spawn_relays);
}

void wk_bench_live_pend(wk_trial *trial) {
    run_on_chip(trial, 2, spawn_pends);
}

static bench *bare;

static void on_bare_signal(int) {
    arrive(bare, bare->arrived);
}

void wk_bench_pthread_kill(wk_trial *trial) {
    static bench run;
    run = (bench){.trial = trial};
    bare = &run;
    struct sigaction before;
    sigaction(SIGURG, &(struct sigaction){.sa_handler = on_bare_signal}, &before);
    uv_thread_t receiver;
    WK_REQUIRE(uv_thread_create(&receiver, keep_busy, &run) == 0, "no thread for the yardstick");
    while (!run.is_busy) continue;

    wk_trial_begin(trial);
    for (uint64_t number = 0, count = trial->wanted; number < count; number++) {
        pthread_kill(receiver, SIGURG);
        while (run.arrived == number) continue;
    }
    trial->nanoseconds = uv_hrtime() - trial->began_ns;

    run.is_over = true;
    uv_thread_join(&receiver);
    sigaction(SIGURG, &before, nullptr);
}
