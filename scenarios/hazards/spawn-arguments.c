// The supervisor is on P1, so at_spawn is too, whichever executor the node is on.
#include <wk_board.h>

#ifndef LOGGER_HOOK
#define LOGGER_HOOK at_spawn
#endif

WK_EXTERN(wk_board_executor, SUP);
WK_EXTERN(wk_board_executor, THREAD);

struct logger {
    wk_frame frame;
    int next_record;
};

static void find_end_of_log(wk_node *node, void *frame) {
    (void)node;
    wk_work(wk_ms(5)); // a scan of the flash
    ((struct logger *)frame)->next_record = 100;
}

static WK_ASYNC(logger, self) {
    for (;; self->next_record++) {
        WK_AWAIT(wk_sleep(wk_ms(5)));
        wk_work(wk_us(200));
    }
}
WK_END

static wk_node node;
static const wk_node_spec rows[] = {
    {&node, "LOGGER", WK_RUNS(logger), .executor = &THREAD.slot, .LOGGER_HOOK = find_end_of_log},
};
static const wk_graph graph = {WK_ROWS(rows)};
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
WK_NAME_GRAPH(graph, supervisor, supervising, &SUP);

void wk_boot(void) {
    if (wk_supervisor_init(&supervisor, &graph).flaw != WK_GRAPH_OK) return;
    WK_SPAWN(wk_executor_of(&SUP), &supervising, supervise);
}
