// A number goes round a ring of executors. An operation is one hop.
#include "tests/bench/bench.h"

struct hop {
    wk_frame frame;
    wk_trial *trial;
    wk_signal *in, *out;
    uint32_t number;
};

static WK_ASYNC(hop, self) {
    for (;;) {
        WK_AWAIT(wk_signal_recv(self->in, &self->number));
        wk_trial_count_message(self->trial, &self->number);
        wk_signal_send(self->out, &self->number);
    }
}
WK_END

typedef struct {
    wk_trial *trial;
    uint32_t count;
    struct {
        wk_chip_executor home;
        WK_TASK(hop) task;
        wk_signal signal;
        uint32_t item;
    } stops[WK_TIER_COUNT + 1];
} ring;

static void boot(void *argument) {
    ring *const round = argument;
    for (uint32_t i = 0; i < round->count; i++) {
        round->stops[i].signal = (wk_signal)WK_SIGNAL(uint32_t);
        round->stops[i].signal.channel.ring.items = &round->stops[i].item;
        WK_SPAWN(&round->stops[i].home.executor, &round->stops[i].task, hop, .trial = round->trial,
                 .in = &round->stops[i].signal,
                 .out = &round->stops[(i + 1) % round->count].signal);
    }
    wk_signal_send(&round->stops[0].signal, &(uint32_t){});
    wk_trial_begin(round->trial);
}

static void run_ring(wk_trial *trial, uint8_t cores, uint8_t tiers) {
    ring round = {.trial = trial, .count = (uint32_t)cores + tiers};
    wk_chip *const chip = wk_chip_new(&(wk_chip_config){.core_count = cores, .duration = WK_NEVER});
    for (uint8_t i = 0; i < cores; i++)
        wk_chip_add_executor(chip, &round.stops[i].home, i, WK_TIER_THREAD);
    for (uint8_t i = 0; i < tiers; i++)
        wk_chip_add_executor(chip, &round.stops[1 + i].home, 0, (wk_tier)(tiers - 1 - i));
    wk_chip_as_world(chip, boot, &round);
    wk_chip_advance(chip, WK_NEVER);
    wk_chip_free(chip);
}

// Thread mode and N tiers, each of which preempts the one before.
void wk_bench_tiers(wk_trial *trial) {
    run_ring(trial, 1, (uint8_t)MIN(trial->size, WK_TIER_COUNT));
}

void wk_bench_cores(wk_trial *trial) {
    run_ring(trial, (uint8_t)MIN(trial->size, WK_MAX_CORES), 0);
}
