// Making a run again without building it again. Before its first boot, all that it can change is
// copied; what it allocates as it goes is freed, and the copies are put back.
#include "sim/run/stream.h"

static void mark_graph(wk_run *run, wk_snapshot *start) {
    wk_run_graph *const graph = &run->graph;
    const uint32_t nodes = run->scenario->node_count;
    if (!nodes) return;
    WK_SNAPSHOT_ARRAY(start, graph, 1);
    WK_SNAPSHOT_ARRAY(start, graph->nodes, nodes);
    WK_SNAPSHOT_ARRAY(start, graph->pools, run->scenario->group_count);
    wk_snapshot_add(start, (void *)graph->spare_bodies, nodes * sizeof(struct node_body *));
}

// A queue's items mean nothing once it is empty, and a task's frame is cleared at its spawn.
static void mark(wk_run *run) {
    const wk_scenario *scenario = run->scenario;
    wk_snapshot *const start = &run->start;
    WK_SNAPSHOT_ARRAY(start, run->scenes, scenario->core_count);
    WK_SNAPSHOT_ARRAY(start, &run->scenes[WK_WORLD], 1);
    WK_SNAPSHOT_ARRAY(start, &run->world, 1);
    WK_SNAPSHOT_BETWEEN(start, &run->polls, run + 1);
    WK_SNAPSHOT_ARRAY(start, run->executors, scenario->executor_count);
    WK_SNAPSHOT_ARRAY(start, run->handlers, scenario->irq_count);
    WK_SNAPSHOT_ARRAY(start, run->objects, scenario->object_count);
    WK_SNAPSHOT_ARRAY(start, run->resources, run->resource_count);
    WK_SNAPSHOT_ARRAY(start, run->tasks, scenario->task_count);
    mark_graph(run, start);
    wk_outside_mark(run, start);
    wk_judge_mark(run->judge, start);
    wk_chip_mark(run->chip);
    if (run->probe) wk_probe_mark(run->probe);
}

static void rewind_to_mark(wk_run *run) {
    wk_tasks_release(run);
    wk_outside_release(run);
    wk_actor_free(&run->world);
    wk_judge_release(run->judge);
    wk_snapshot_restore(&run->start);
    if (WK_RARELY(run->crash.finding.who)) run->crash = (wk_crash_note){};
    if (run->probe) wk_probe_rewind(run->probe);
}

const wk_judge *wk_run_again(wk_run *run, uint64_t seed, wk_guide *guide) {
    if (!run->start.pieces) mark(run);
    run->options.seed = seed;
    run->options.guide = guide;
    rewind_to_mark(run);
    wk_chip_rewind(run->chip, &guide->chooser);
    while (wk_run_advance(run, WK_NEVER)) {
    }
    return run->judge;
}
