// A supervisor on the rig, and small bodies for its nodes.
#ifndef WK_TEST_SUPERVISOR_SUPPORT_H
#define WK_TEST_SUPERVISOR_SUPPORT_H

#include "tests/core/actors.h"

// Notes each fault that wk_supervise returns, and stays away for `absence` before it goes back in.
struct overseer {
    wk_frame frame;
    wk_supervisor *supervisor;
    wk_time absence;
    wk_fault fault;
};

static inline WK_ASYNC(overseer, self) {
    for (;;) {
        WK_AWAIT(wk_supervise(self->supervisor, &self->fault));
        wk_rig_note("%s: %s", self->fault.node->spec->name, wk_fault_name(self->fault.kind));
        if (self->absence) WK_AWAIT(wk_sleep(self->absence));
    }
}
WK_END

static wk_supervisor supervisor;
static WK_TASK(overseer) boss;

// Checks the graph, and names its nodes for the trace.
static inline void adopt(const wk_graph *graph) {
    ck_assert_int_eq(wk_supervisor_init(&supervisor, graph).flaw, WK_GRAPH_OK);
    for (uint32_t i = 0; i < graph->row_count; i++) {
        if (graph->rows[i].name) wk_rig_name(graph->rows[i].node, graph->rows[i].name);
    }
}

static inline void supervise(const wk_graph *graph, wk_executor *executor) {
    adopt(graph);
    WK_RIG_SPAWN(executor, boss, overseer, .supervisor = &supervisor);
}

static inline void ask(wk_operation operation, wk_node *node) {
    ck_assert(wk_try_ask(&supervisor, operation, node));
}

#endif
