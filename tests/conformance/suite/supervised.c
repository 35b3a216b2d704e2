// A graph across tiers, and across cores where there are two. A node notes a small letter once it
// is ready, and a capital as it stops.
#include "tests/conformance/conformance.h"

struct serve {
    wk_frame frame;
};

static char initial_of(const wk_node *node) {
    return node->spec->name[0];
}

static WK_ASYNC(serve, self) {
    WK_AWAIT(wk_sleep(wk_ms(1)));
    wk_note((char)(initial_of(wk_this_node()) - 'A' + 'a'));
    wk_node_set_ready(wk_this_node(), true);
    WK_AWAIT(wk_park());
}
WK_END

static WK_ASYNC_ON(wind_down, serve, self) {
    WK_AWAIT(wk_sleep(wk_ms(1)));
    wk_note(initial_of(wk_this_node()));
}
WK_END

static wk_node app, net, bus;
static wk_executor_slot high, farthest;
static wk_supervisor supervisor;

static const wk_node_spec rows[] = {
    {&app, "APP", WK_RUNS(serve), .cleanup = wind_down, WK_DEPS({&net, WK_NEED_READY})},
    {&net, "NET", WK_RUNS(serve), .cleanup = wind_down, WK_DEPS({&bus, WK_NEED_READY}),
     .executor = &farthest},
    {&bus, "BUS", WK_RUNS(serve), .cleanup = wind_down, .executor = &high, .mode = WK_MODE_PAUSE},
};
static const wk_graph graph = {WK_ROWS(rows)};

struct supervise {
    wk_frame frame;
    wk_fault fault;
};

static WK_ASYNC(supervise, self) {
    for (;;) {
        WK_AWAIT(wk_supervise(&supervisor, &self->fault));
        wk_note('f');
    }
}
WK_END

static WK_ASYNC_ON(start, trial, self) {
    static WK_TASK(supervise) task;
    wk_slot_fill(&high, &wk_lines.high.executor);
    wk_slot_fill(&farthest, wk_machine_under_test->core_count > 1 ? &wk_lines.far_high.executor
                                                                  : &wk_lines.low.executor);
    wk_check(wk_supervisor_init(&supervisor, &graph).flaw == WK_GRAPH_OK);
    wk_capture_graph(&supervisor, &task.task);
    WK_SPAWN(&wk_lines.main.executor, &task, supervise);
    WK_AWAIT(wk_sleep(wk_ms(20)));
}
WK_END

static WK_ASYNC_ON(restart, trial, self) {
    WK_AWAIT(wk_ask(&supervisor, WK_OP_RESTART, &net));
    WK_AWAIT(wk_sleep(wk_ms(20)));
}
WK_END

static WK_ASYNC_ON(stop, trial, self) {
    WK_AWAIT(wk_ask(&supervisor, WK_OP_TEARDOWN, NULL));
    WK_AWAIT(wk_sleep(wk_ms(20)));
    wk_check(wk_node_read(&net).state == WK_NODE_DOWN);
    wk_check(wk_node_read(&bus).state == WK_NODE_PARKED);
}
WK_END

const wk_trial wk_supervisor_trials[] = {
    {"a graph starts in dependency order", start, "bna"},
    {"a restart takes a node's dependents with it", restart, "ANna"},
    {"a graph stops in reverse", stop, "ANB"},
    {0},
};
