// N nodes are taken down and brought up again, over and over. An operation is one node's round, and
// the checksum is the number of polls that the nodes' bodies had. With no variant, a chain is torn
// down and started; `supervisor/restart/dense` names the operation and the graph's shape.
#include "tests/bench/bench.h"

// Each operation that starts nodes, and the one that stops them first.
static const struct {
    wk_operation down, up;
    wk_mode mode;
} rounds[] = {
    {WK_OP_TEARDOWN, WK_OP_START, WK_MODE_TERMINATE},
    {WK_OP_TEARDOWN_CONTINUE, WK_OP_RESPAWN_TERMINATE, WK_MODE_TERMINATE},
    {WK_OP_TEARDOWN, WK_OP_RESUME_PAUSABLE, WK_MODE_PAUSE},
    {WK_OP_STOP_NODE, WK_OP_START_NODE, WK_MODE_TERMINATE},
    {WK_OP_STOP_NODE, WK_OP_RESUME_NODE, WK_MODE_PAUSE},
    {WK_OP_DEACTIVATE, WK_OP_ACTIVATE, WK_MODE_TERMINATE},
    {WK_OP_RESTART, WK_OP_RESTART, WK_MODE_TERMINATE},
};
static const char *const round_names[] = {
    "start",       "respawn_terminate", "resume_pausable", "start_node",
    "resume_node", "activate",          "restart",         nullptr};

// A node depends on the one before, on the first, or on the 16 before.
typedef enum { CHAIN, FAN, DENSE } shape;
static const char *const shapes[] = {"chain", "fan", "dense", nullptr};
constexpr int MOST_DEPS = 16;

typedef struct {
    wk_trial *trial;
    wk_operation down, up;
    wk_node *target;
    uint32_t per_round, awaited;
    wk_supervisor supervisor;
} plan;

// The clock starts and stops at this same point of a round, so that whole rounds are timed.
static void end_round(plan *run) {
    wk_trial *const trial = run->trial;
    if (trial->began_ns) {
        trial->ops += run->per_round;
    } else {
        trial->checksum = 0;
        wk_trial_begin(trial);
    }
    if (trial->ops >= trial->wanted) wk_trial_end(trial);
    run->awaited = run->per_round;
    WK_REQUIRE((run->down == run->up || wk_try_ask(&run->supervisor, run->down, run->target)) &&
                   wk_try_ask(&run->supervisor, run->up, run->target),
               "the last round's requests are still in the mailbox");
}

struct counted {
    wk_frame frame;
};

static WK_ASYNC(counted, self) {
    {
        wk_node *const node = wk_node_of(&self->frame);
        plan *const run = node->spec->context;
        if (node->spec->pool) wk_node_set_busy(node, true);
        run->trial->checksum++;
        if (--run->awaited == 0) end_round(run);
    }
    WK_AWAIT(wk_park());
}
WK_END

struct supervise {
    wk_frame frame;
    wk_supervisor *supervisor;
    wk_fault fault;
};

static WK_ASYNC(supervise, self) {
    WK_AWAIT(wk_supervise(self->supervisor, &self->fault));
    wk_port_panic("a node has faulted");
}
WK_END

static void run_graph(wk_executor *executor, plan *run, const wk_node_spec *rows, uint32_t count) {
    const wk_graph graph = {.rows = rows, .row_count = count};
    WK_REQUIRE(!wk_supervisor_init(&run->supervisor, &graph).flaw, "the graph must be sound");
    run->awaited = run->trial->size;
    WK_TASK(supervise) task = {};
    WK_SPAWN(executor, &task, supervise, .supervisor = &run->supervisor);
    wk_executor_run(executor);
}

// Row i's dependencies are a stretch of `deps`, which names every node in order.
static void add_deps(wk_node_spec *row, const wk_dep *deps, uint32_t i, shape form) {
    row->dep_count = MIN(i, form == DENSE ? MOST_DEPS : 1U);
    row->deps = form == FAN ? deps : &deps[i - row->dep_count];
}

void wk_bench_supervisor(wk_executor *executor, wk_trial *trial) {
    const char *variant = *trial->variant ? trial->variant : "start";
    const char *slash = strchr(variant, '/');
    const size_t round = wk_trial_variant(variant, round_names);
    const shape form = slash ? (shape)wk_trial_variant(slash + 1, shapes) : CHAIN;

    wk_node *const nodes = wk_trial_room(trial, sizeof *nodes);
    wk_node_spec *const rows = wk_trial_room(trial, sizeof *rows);
    wk_dep *const deps = wk_trial_room(trial, sizeof *deps);
    struct counted *const frames = wk_trial_room(trial, sizeof *frames);
    plan run = {.trial = trial,
                .down = rounds[round].down,
                .up = rounds[round].up,
                .target = rounds[round].up >= WK_OP_START_NODE ? nodes : nullptr,
                .per_round = rounds[round].down == WK_OP_STOP_NODE ? 1 : trial->size};
    for (uint32_t i = 0; i < trial->size; i++) {
        deps[i].node = &nodes[i];
        rows[i] = (wk_node_spec){.node = &nodes[i],
                                 .context = &run,
                                 .mode = rounds[round].mode,
                                 .run = counted,
                                 .frames = &frames[i],
                                 .frame_size = sizeof *frames};
        add_deps(&rows[i], deps, i, form);
    }
    run_graph(executor, &run, rows, trial->size);
}

// Every member is busy, so the pool grows to N, one by one, after each start.
void wk_bench_pool(wk_executor *executor, wk_trial *trial) {
    plan run = {
        .trial = trial, .down = WK_OP_TEARDOWN, .up = WK_OP_START, .per_round = trial->size};
    wk_pool pool = {.min = 1, .max = (uint16_t)trial->size};
    const wk_node_spec row = {.node = wk_trial_room(trial, sizeof(wk_node)),
                              .context = &run,
                              .pool = &pool,
                              .run = counted,
                              .frames = wk_trial_room(trial, sizeof(struct counted)),
                              .frame_size = sizeof(struct counted)};
    run_graph(executor, &run, &row, 1);
}
