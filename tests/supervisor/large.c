// Graphs of 4,096 nodes keep their order, with a number of polls that is linear in their size.
#include <glib.h>

#include "tests/supervisor/support.h"

constexpr int SIZE = 4096;
constexpr int LAYER = 64;

// Node i depends on the nodes from `first` up to, but not including, `end`. These come later in the
// table, so that the graph's check has the deepest search to make.
typedef struct {
    uint32_t first, end;
} range;

static range chain(uint32_t i) {
    return (range){i + 1, MIN(i + 2, SIZE)};
}

static range fan_out(uint32_t i) {
    return (range){MAX(i + 1, SIZE - 1), SIZE};
}

static range fan_in(uint32_t i) {
    return (range){i ? SIZE : 1, SIZE};
}

// Each layer depends on the whole of the next: a quarter of a million edges, and 64^63 paths.
static range dense(uint32_t i) {
    const uint32_t next = (i / LAYER + 1) * LAYER;
    return (range){next, MIN(next + LAYER, SIZE)};
}

static range (*const shapes[])(uint32_t) = {chain, fan_out, fan_in, dense};
static range (*deps_of)(uint32_t);

static wk_node nodes[SIZE];
static wk_node_spec rows[SIZE];
static wk_dep deps[SIZE];
static uint32_t starts, stops, polls, out_of_order;

struct server {
    wk_frame frame;
};

static WK_ASYNC(server, self) {
    WK_AWAIT(wk_sleep(1));
    wk_node_set_ready(wk_this_node(), true);
    WK_AWAIT(wk_park());
}
WK_END

// From its start to its acknowledgement, all of a node's dependencies are running.
static void watch_order([[maybe_unused]] void *context, int kind, const void *subject,
                        [[maybe_unused]] const void *object, [[maybe_unused]] uint64_t value) {
    *(kind == WK_TRACE_STARTED ? &starts : &stops) += 1;
    const range its = deps_of((uint32_t)((const wk_node *)subject - nodes));
    for (uint32_t i = its.first; i < its.end; i++) {
        out_of_order += wk_node_read(&nodes[i]).state != WK_NODE_RUNNING;
    }
}

static void count_poll([[maybe_unused]] void *context, [[maybe_unused]] int kind,
                       [[maybe_unused]] const void *subject, [[maybe_unused]] const void *object,
                       [[maybe_unused]] uint64_t value) {
    polls++;
}

static void expect(uint32_t new_starts, uint32_t new_stops) {
    starts = stops = polls = 0;
    WK_ASSERT_RUN("");
    ck_assert_uint_eq(starts, new_starts);
    ck_assert_uint_eq(stops, new_stops);
    ck_assert_uint_eq(out_of_order, 0);
    ck_assert_uint_le(polls, 3 * (new_starts + new_stops) + 2);
}

static void supervise_rows(uint32_t count) {
    static wk_graph graph;
    graph = (wk_graph){.rows = rows, .row_count = count};
    supervise(&graph, wk_rig_simple(""));
    wk_rig_spy(WK_TRACE_STARTED, watch_order);
    wk_rig_spy(WK_TRACE_STOPPED, watch_order);
    wk_rig_spy(WK_TRACE_POLL, count_poll);
}

static struct server frames[SIZE];

static wk_node_spec server_row(uint32_t i) {
    return (wk_node_spec){
        .node = &nodes[i], .run = server, .frames = &frames[i], .frame_size = sizeof frames[i]};
}

START_TEST(a_large_graph_goes_up_and_down_in_order) {
    deps_of = shapes[_i];
    for (uint32_t i = 0; i < SIZE; i++) {
        const range its = deps_of(i);
        deps[i] = (wk_dep){&nodes[i], WK_NEED_BOUND};
        rows[i] = server_row(i);
        rows[i].deps = deps + its.first;
        rows[i].dep_count = its.end - its.first;
    }
    supervise_rows(SIZE);
    expect(SIZE, 0);

    wk_node *const root = &nodes[SIZE - 1];
    const uint32_t dependents = (uint32_t[]){SIZE - 1, SIZE - 1, 1, SIZE - LAYER}[_i];
    wk_node_set_ready(root, false);
    expect(0, dependents);
    wk_node_set_ready(root, true);
    expect(dependents, 0);
    ask(WK_OP_DEACTIVATE, root);
    expect(0, dependents + 1);
    ask(WK_OP_ACTIVATE, root);
    expect(dependents + 1, 0);
    ask(WK_OP_TEARDOWN, nullptr);
    expect(0, SIZE);
}
END_TEST

static range unrelated(uint32_t i) {
    return (range){i, i};
}

static wk_scale always_grow([[maybe_unused]] const wk_pool_load *load, wk_time *ask_again) {
    *ask_again = WK_NEVER;
    return WK_SCALE_GROW;
}

START_TEST(a_pool_grows_to_4096_members) {
    static wk_pool pool = {.min = 1, .max = SIZE, .policy = always_grow};
    deps_of = unrelated;
    rows[0] = server_row(0);
    rows[0].pool = &pool;
    supervise_rows(1);
    expect(SIZE, 0);
    ask(WK_OP_DEACTIVATE, &nodes[7]);
    expect(0, SIZE);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_large_graph_goes_up_and_down_in_order, 0, WK_COUNT_OF(shapes));
    tcase_add_test(tests, a_pool_grows_to_4096_members);
}
