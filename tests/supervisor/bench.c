// The `supervisor` workload: a chain of nodes is started, polled once and torn down, over and over.
// The checksum is the number of polls that the nodes' bodies had.
#include <glib.h>

#include "tests/bench/bench.h"

typedef struct {
    uint32_t size;
    uint64_t wanted, began_ns;
    wk_bench_result result;
    wk_supervisor supervisor;
    wk_node *nodes, *last;
    wk_node_spec *rows;
    wk_dep *deps;
    struct chained *frames;
} trial;

// The clock starts and stops at this same point of a round, so that whole rounds are timed.
static void end_round(trial *run) {
    if (!run->began_ns) {
        run->result.checksum = 0;
        run->began_ns = wk_bench_clock_ns();
    } else {
        run->result.ops += run->size;
    }
    if (run->result.ops >= run->wanted) {
        run->result.nanoseconds = wk_bench_clock_ns() - run->began_ns;
        wk_chip_halt();
    }
    WK_REQUIRE(wk_try_ask(&run->supervisor, WK_OP_TEARDOWN, NULL) &&
                   wk_try_ask(&run->supervisor, WK_OP_START, NULL),
               "the last round's requests are still in the mailbox");
}

struct chained {
    wk_frame frame;
};

static WK_ASYNC(chained, self) {
    {
        const wk_node *node = wk_node_of(&self->frame);
        trial *const run = node->spec->context;
        run->result.checksum++;
        if (node == run->last) end_round(run);
    }
    WK_AWAIT(wk_park());
}
WK_END

struct supervise {
    wk_frame frame;
    trial *run;
    wk_fault fault;
};

static WK_ASYNC(supervise, self) {
    WK_AWAIT(wk_supervise(&self->run->supervisor, &self->fault));
    wk_port_panic("a node of the chain has faulted");
}
WK_END

static void run_chain(wk_executor *executor, void *argument) {
    trial *const run = argument;
    for (uint32_t i = 0; i < run->size; i++) {
        if (i) run->deps[i].node = &run->nodes[i - 1];
        run->rows[i] = (wk_node_spec){.node = &run->nodes[i],
                                      .context = run,
                                      .run = chained,
                                      .frames = &run->frames[i],
                                      .frame_size = sizeof(struct chained),
                                      .deps = &run->deps[i],
                                      .dep_count = i > 0};
    }
    run->last = &run->nodes[run->size - 1];
    const wk_graph graph = {.rows = run->rows, .row_count = run->size};
    WK_REQUIRE(!wk_supervisor_init(&run->supervisor, &graph).flaw, "a chain is a sound graph");
    WK_TASK(supervise) task = {0};
    WK_SPAWN(executor, &task, supervise, .run = run);
    wk_executor_run(executor);
}

wk_bench_result wk_bench_supervisor(uint32_t size, uint64_t ops) {
    trial run = {.size = size,
                 .wanted = ops,
                 .nodes = g_new0(wk_node, size),
                 .rows = g_new(wk_node_spec, size),
                 .deps = g_new0(wk_dep, size),
                 .frames = g_new(struct chained, size)};
    wk_bench_on_chip(run_chain, &run);
    g_free(run.nodes);
    g_free(run.rows);
    g_free(run.deps);
    g_free(run.frames);
    return run.result;
}
