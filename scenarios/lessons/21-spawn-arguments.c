// A graph that is declared in C. Two nodes
// get their arguments in two ways.
#include <stdio.h>
#include <wk_board.h>

static wk_board_executor high = WK_EXECUTOR(1);
static wk_board_executor thread = WK_EXECUTOR(WK_TIER_THREAD);
WK_NAME_AS(high, "HIGH");
WK_NAME_AS(thread, "THREAD");

struct worker {
    wk_frame frame;
    int offset;
};

// It runs on the tier of whoever calls it.
static void calibrate(wk_node *node, void *frame) {
    printf("calibrating for %s\n", node->spec->name);
    wk_work(wk_us(500));
    ((struct worker *)frame)->offset = 7;
}

static WK_ASYNC(worker, self) {
    printf("my offset is %d\n", self->offset);
    WK_AWAIT(wk_park());
}
WK_END

static wk_node eager, lazy;
static const wk_node_spec rows[] = {
    {&eager, "EAGER", WK_RUNS(worker), .at_spawn = calibrate},
    {&lazy, "LAZY", WK_RUNS(worker), .at_first_poll = calibrate},
};
static const wk_graph graph = {WK_ROWS(rows), .default_executor = &thread.slot};
static wk_supervisor supervisor;

struct supervise {
    wk_frame frame;
    wk_fault fault;
};

static WK_ASYNC(supervise, self) {
    for (;;) WK_AWAIT(wk_supervise(&supervisor, &self->fault));
}
WK_END

static WK_TASK(supervise) supervising;
WK_NAME_GRAPH(graph, supervisor, supervising, &high);

void wk_boot(void) {
    if (wk_supervisor_init(&supervisor, &graph).flaw != WK_GRAPH_OK) return;
    WK_SPAWN(wk_executor_of(&high), &supervising, supervise);
}
