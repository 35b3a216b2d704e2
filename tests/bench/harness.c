#include <stdlib.h>
#include <uv.h>

#include "tests/bench/bench.h"

void wk_trial_begin(wk_trial *trial) {
    trial->began_ns = uv_hrtime();
}

void wk_trial_end(wk_trial *trial) {
    trial->nanoseconds = uv_hrtime() - trial->began_ns;
    wk_chip_halt();
}

void *wk_trial_room(wk_trial *trial, size_t size_of_each) {
    void *const room = g_malloc0_n(trial->size, size_of_each);
    g_ptr_array_add(trial->storage, room);
    return room;
}

size_t wk_trial_variant(const char *variant, const char *const *names) {
    for (size_t i = 0; names[i]; i++) {
        if (g_str_has_prefix(variant, names[i]) && strchr("/", variant[strlen(names[i])])) return i;
    }
    g_printerr("waken-bench: after the slash, use one of: %s\n", g_strjoinv(" ", (char **)names));
    exit(2);
}

struct enter {
    wk_frame frame;
    wk_workload *workload;
    wk_trial *trial;
};

// It takes the executor over from inside its first poll, and never gives it back.
static WK_ASYNC(enter, self) {
    self->workload(self->frame.task->executor, self->trial);
    wk_chip_halt();
}
WK_END

typedef struct {
    wk_chip_executor thread;
    WK_TASK(enter) entry;
    wk_workload *workload;
    wk_trial *trial;
} stage;

static void boot(void *argument) {
    stage *const set = argument;
    WK_SPAWN(&set->thread.executor, &set->entry, enter, .workload = set->workload,
             .trial = set->trial);
}

void wk_trial_on_chip(wk_trial *trial, wk_workload *workload) {
    stage set = {.workload = workload, .trial = trial};
    wk_chip *const chip = wk_chip_new(&(wk_chip_config){.duration = WK_NEVER});
    wk_chip_add_executor(chip, &set.thread, 0, WK_TIER_THREAD);
    wk_chip_as_world(chip, boot, &set);
    wk_chip_advance(chip, WK_NEVER);
    wk_chip_free(chip);
}
