// One node under a supervisor.
#include <wk_start.h>

struct idle {
    wk_frame frame;
    wk_fault fault;
};

static wk_chip_executor thread;
static wk_supervisor supervisor;
static wk_node node;

static WK_ASYNC(idle, self) {
    WK_AWAIT(wk_sleep(wk_ms(500)));
    WK_AWAIT(wk_ask(&supervisor, WK_OP_RESTART, &node));
}
WK_END

static WK_ASYNC_ON(supervise, idle, self) {
    for (;;) WK_AWAIT(wk_supervise(&supervisor, &self->fault));
}
WK_END

static const wk_node_spec rows[] = {{&node, "IDLE", WK_RUNS(idle)}};
static const wk_graph graph = {WK_ROWS(rows)};

static void boot(void) {
    static WK_TASK(idle) task;
    wk_add_executor(&thread, "main", 0, WK_TIER_THREAD);
    if (wk_supervisor_init(&supervisor, &graph).flaw) return;
    if (!wk_task_claim(&task.task, &thread.executor)) return;
    wk_task_launch(&task.task, &thread.executor, &task.self.frame, supervise);
}

int main(void) {
    wk_start(boot);
}
