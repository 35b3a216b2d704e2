#include <glib.h>
#include <inttypes.h>
#include <stdio.h>

#include "tests/bench/bench.h"

static const struct {
    const char *name;
    wk_workload *run;
} workloads[] = {
    {"yield", wk_bench_yield},
    {"signal", wk_bench_signal},
    {"channel", wk_bench_channel},
    {"spawn", wk_bench_spawn},
    {"timer", wk_bench_timer},
    {"supervisor", wk_bench_supervisor},
    {"live_tier", wk_bench_live_tier},
    {"live_pend", wk_bench_live_pend},
    {"pthread_kill", wk_bench_pthread_kill},
};

static int usage(void) {
    g_printerr("usage: waken-bench WORKLOAD N OPS\n"
               "Prints `ops nanoseconds checksum`. N and OPS are at least 1. The workloads:");
    for (size_t i = 0; i < WK_COUNT_OF(workloads); i++) g_printerr(" %s", workloads[i].name);
    g_printerr("\n");
    return 2;
}

int main(int argc, char **argv) {
    guint64 size = 0;
    guint64 ops = 0;
    if (argc != 4 || !g_ascii_string_to_unsigned(argv[2], 10, 1, UINT32_MAX, &size, NULL) ||
        !g_ascii_string_to_unsigned(argv[3], 10, 1, UINT64_MAX, &ops, NULL)) {
        return usage();
    }
    for (size_t i = 0; i < WK_COUNT_OF(workloads); i++) {
        if (!g_str_equal(argv[1], workloads[i].name)) continue;
        const wk_bench_result result = workloads[i].run((uint32_t)size, ops);
        printf("%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", result.ops, result.nanoseconds,
               result.checksum);
        return 0;
    }
    return usage();
}
