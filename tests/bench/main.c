#include <inttypes.h>
#include <stdio.h>

#include "tests/bench/bench.h"

static const struct {
    const char *name;
    wk_workload *on_chip;
    wk_chip_workload *with_own_chip;
} workloads[] = {
    {"yield", .on_chip = wk_bench_yield},
    {"signal", .on_chip = wk_bench_signal},
    {"channel", .on_chip = wk_bench_channel},
    {"spawn", .on_chip = wk_bench_spawn},
    {"timer", .on_chip = wk_bench_timer},
    {"supervisor", .on_chip = wk_bench_supervisor},
    {"pool", .on_chip = wk_bench_pool},
    {"waiters", .on_chip = wk_bench_waiters},
    {"select", .on_chip = wk_bench_select},
    {"timeout", .on_chip = wk_bench_timeout},
    {"cancel", .on_chip = wk_bench_cancel},
    {"sleep", .on_chip = wk_bench_sleep},
    {"order", .on_chip = wk_bench_order},
    {"tiers", .with_own_chip = wk_bench_tiers},
    {"cores", .with_own_chip = wk_bench_cores},
    {"live_tier", .with_own_chip = wk_bench_live_tier},
    {"live_pend", .with_own_chip = wk_bench_live_pend},
    {"pthread_kill", .with_own_chip = wk_bench_pthread_kill},
};

static int usage(void) {
    g_printerr("usage: waken-bench WORKLOAD[/VARIANT] N OPS\n"
               "Prints `ops nanoseconds checksum`. N and OPS are at least 1. The workloads:");
    for (size_t i = 0; i < WK_COUNT_OF(workloads); i++) g_printerr(" %s", workloads[i].name);
    g_printerr("\n");
    return 2;
}

int main(int argc, char **argv) {
    guint64 size = 0;
    guint64 ops = 0;
    if (argc != 4 || !g_ascii_string_to_unsigned(argv[2], 10, 1, UINT32_MAX, &size, nullptr) ||
        !g_ascii_string_to_unsigned(argv[3], 10, 1, UINT64_MAX, &ops, nullptr)) {
        return usage();
    }
    g_auto(GStrv) name = g_strsplit(argv[1], "/", 2);
    g_autoptr(GPtrArray) storage = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < WK_COUNT_OF(workloads); i++) {
        if (g_strcmp0(name[0], workloads[i].name) != 0) continue;
        wk_trial trial = {(uint32_t)size, ops, name[1] ? name[1] : "", .storage = storage};
        if (workloads[i].on_chip) wk_trial_on_chip(&trial, workloads[i].on_chip);
        if (workloads[i].with_own_chip) workloads[i].with_own_chip(&trial);
        printf("%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", trial.ops, trial.nanoseconds,
               trial.checksum);
        return 0;
    }
    return usage();
}
