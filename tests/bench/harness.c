#include <uv.h>

#include "tests/bench/bench.h"

uint64_t wk_bench_clock_ns(void) {
    return uv_hrtime();
}

struct enter {
    wk_frame frame;
    void (*body)(wk_executor *executor, void *argument);
    void *argument;
};

// It takes the executor over from inside its first poll, and never gives it back.
static WK_ASYNC(enter, self) {
    self->body(self->frame.task->executor, self->argument);
    wk_chip_halt();
}
WK_END

typedef struct {
    wk_chip_executor thread;
    WK_TASK(enter) entry;
    struct enter arguments;
} stage;

static void boot(void *argument) {
    stage *const set = argument;
    WK_SPAWN(&set->thread.executor, &set->entry, enter, .body = set->arguments.body,
             .argument = set->arguments.argument);
}

void wk_bench_on_chip(void (*body)(wk_executor *, void *), void *argument) {
    stage set = {.arguments = {.body = body, .argument = argument}};
    wk_chip *const chip = wk_chip_new(&(wk_chip_config){.duration = WK_NEVER});
    wk_chip_add_executor(chip, &set.thread, 0, WK_TIER_THREAD);
    wk_chip_as_world(chip, boot, &set);
    wk_chip_advance(chip, WK_NEVER);
    wk_chip_free(chip);
}
