#include "tests/bench/bench.h"

#include <signal.h>
#include <stdatomic.h>
#include <uv.h>

#include "hal_sim/chip.h"

typedef struct {
    wk_bench_result result;
    uint64_t start;
    wk_chip_executor thread, tier, other_thread;
    wk_signal there, back;
    // On a cache line of their own, since threads spin on them.
    _Alignas(64) _Atomic uint64_t arrived;
    atomic_bool is_busy, is_over;
} bench;

static void finish(bench *run) {
    run->result.nanoseconds = uv_hrtime() - run->start;
    wk_chip_halt();
}

struct relay {
    wk_frame frame;
    bench *run;
    wk_signal *in, *out;
    uint64_t number;
};

static WK_ASYNC(relay, self) {
    if (self->in == &self->run->back) {
        self->run->start = uv_hrtime();
        wk_signal_send(self->out, &self->number);
    }
    for (;;) {
        WK_AWAIT(wk_signal_recv(self->in, &self->number));
        self->run->result.checksum += self->number++;
        if (self->number == self->run->result.ops) finish(self->run);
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
    run->result.checksum += number;
    atomic_store_explicit(&run->arrived, number + 1, memory_order_release);
}

struct pend {
    wk_frame frame;
    bench *run;
    uint64_t number;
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
    run->start = uv_hrtime();
    for (uint64_t number = 0; number < run->result.ops; number++) {
        wk_signal_send(&run->there, &number);
        while (run->arrived == number) continue;
    }
    finish(run);
    return WK_READY;
}

static void spawn_relays(void *argument) {
    static WK_TASK(relay) low, high;
    bench *const run = argument;
    low.task = high.task = (wk_task){0};
    WK_SPAWN(&run->tier.executor, &high, relay, .run = run, .in = &run->there, .out = &run->back);
    WK_SPAWN(&run->thread.executor, &low, relay, .run = run, .in = &run->back, .out = &run->there);
}

static void spawn_pends(void *argument) {
    static WK_TASK(pend) tasks[3];
    bench *const run = argument;
    wk_poll_fn *const polls[] = {poll_sender, pend, poll_busy};
    wk_chip_executor *const homes[] = {&run->thread, &run->tier, &run->other_thread};
    for (size_t i = 0; i < WK_COUNT_OF(tasks); i++) {
        tasks[i].task = (wk_task){0};
        tasks[i].self = (struct pend){.run = run};
        if (!wk_task_claim(&tasks[i].task, &homes[i]->executor)) continue;
        wk_task_launch(&tasks[i].task, &homes[i]->executor, &tasks[i].self.frame, polls[i]);
    }
}

// The tier is on the last core.
static wk_bench_result run_on_chip(uint64_t ops, uint8_t cores, void (*spawn)(void *)) {
    bench run = {.result.ops = ops, .there = WK_SIGNAL(uint64_t), .back = WK_SIGNAL(uint64_t)};
    if (ops == 0) return run.result;
    wk_chip *chip =
        wk_chip_new(&(wk_chip_config){.live = true, .core_count = cores, .duration = WK_NEVER});
    wk_chip_add_executor(chip, &run.thread, 0, WK_TIER_THREAD);
    wk_chip_add_executor(chip, &run.tier, (uint8_t)(cores - 1), 0);
    if (cores > 1) wk_chip_add_executor(chip, &run.other_thread, 1, WK_TIER_THREAD);
    wk_chip_as_world(chip, spawn, &run);
    wk_chip_advance(chip, WK_NEVER);
    wk_chip_free(chip);
    return run.result;
}

wk_bench_result wk_bench_live_tier(uint32_t size, uint64_t ops) {
    (void)size;
    return run_on_chip(ops, 1, spawn_relays);
}

wk_bench_result wk_bench_live_pend(uint32_t size, uint64_t ops) {
    (void)size;
    return run_on_chip(ops, 2, spawn_pends);
}

static bench *bare;

static void on_bare_signal(int number) {
    (void)number;
    arrive(bare, bare->arrived);
}

wk_bench_result wk_bench_pthread_kill(uint32_t size, uint64_t ops) {
    (void)size;
    static bench run;
    run = (bench){.result.ops = ops};
    bare = &run;
    struct sigaction before;
    sigaction(SIGURG, &(struct sigaction){.sa_handler = on_bare_signal}, &before);
    uv_thread_t receiver;
    WK_REQUIRE(uv_thread_create(&receiver, keep_busy, &run) == 0, "no thread for the yardstick");
    while (!run.is_busy) continue;

    const uint64_t start = uv_hrtime();
    for (uint64_t number = 0; number < ops; number++) {
        pthread_kill(receiver, SIGURG);
        while (run.arrived == number) continue;
    }
    run.result.nanoseconds = uv_hrtime() - start;

    run.is_over = true;
    uv_thread_join(&receiver);
    sigaction(SIGURG, &before, NULL);
    return run.result;
}
