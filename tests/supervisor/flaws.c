// A bad graph is refused before anything starts, and so is misuse.
#include "tests/supervisor/support.h"

static wk_node a, b, c, stranger, members[3];
static wk_pool pool = {.min = 1, .max = 3}, empty_pool, upside_down = {.min = 2, .max = 1};
static wk_resource single, pair[2] = {{.members = 2}}, local = {.local = true};
static wk_executor_slot slot;
static wk_supervisor rival;
static wk_executor_slot rivals_slot = {.gate.supervisor = &rival};

#define ON(node) WK_DEPS({node, WK_NEED_STARTED})
#define ROWS(...)                                 \
    {.rows = (const wk_node_spec[]){__VA_ARGS__}, \
     .row_count = WK_COUNT_OF(((const wk_node_spec[]){__VA_ARGS__}))}

static const struct {
    wk_graph_flaw flaw;
    const char *row, *other;
    wk_graph graph;
} bad_graphs[] = {
    {WK_GRAPH_BAD_NODE, "A", nullptr, ROWS({.name = "A"})},
    {WK_GRAPH_BAD_NODE, "B", nullptr, ROWS({&a, .name = "A"}, {&a, .name = "B"})},
    {WK_GRAPH_BAD_NODE, "B", nullptr,
     ROWS({members, "P", .pool = &pool}, {&members[2], .name = "B"})},
    {WK_GRAPH_NO_FRAME, "A", nullptr, ROWS({&a, "A", WK_RUNS_ALLOCATED(parker)})},
    {WK_GRAPH_NO_FRAME, "A", nullptr, ROWS({&a, "A", .run = parker, .frames = &b})},
    {WK_GRAPH_NO_FRAME, "P", nullptr, ROWS({members, "P", WK_RUNS(parker), .pool = &pool})},
    {WK_GRAPH_BAD_POOL, "P", nullptr, ROWS({members, "P", .pool = &empty_pool})},
    {WK_GRAPH_BAD_POOL, "P", nullptr, ROWS({members, "P", .pool = &upside_down})},
    {WK_GRAPH_BAD_POOL, "Q", nullptr,
     ROWS({members, "P", .pool = &pool}, {&a, "Q", .pool = &pool})},
    {WK_GRAPH_BAD_RESOURCE, "A", nullptr, ROWS({&a, "A", WK_RUNS(parker), WK_RESOURCES(nullptr)})},
    {WK_GRAPH_BAD_RESOURCE, "A", nullptr, ROWS({&a, "A", WK_PROVIDES(nullptr)})},
    {WK_GRAPH_BAD_RESOURCE, "A", nullptr, ROWS({&a, "A", WK_RESOURCES(&single)})},
    {WK_GRAPH_BAD_RESOURCE, "P", nullptr,
     ROWS({members, "P", WK_POOL_RUNS(parker, 3), .pool = &pool, WK_RESOURCES(pair)})},
    {WK_GRAPH_FOREIGN_GATE, "A", nullptr, ROWS({&a, "A", .executor = &rivals_slot})},
    {WK_GRAPH_UNKNOWN_DEP, "A", nullptr, ROWS({&a, "A", ON(&stranger)})},
    {WK_GRAPH_UNKNOWN_DEP, "A", nullptr, ROWS({&a, "A", ON(nullptr)})},
    {WK_GRAPH_CYCLE, "A", "A", ROWS({&a, "A", ON(&a)})},
    {WK_GRAPH_CYCLE, "P", "P", ROWS({members, "P", .pool = &pool, ON(&members[1])})},
    {WK_GRAPH_CYCLE, "C", "A", ROWS({&a, "A", ON(&b)}, {&b, "B", ON(&c)}, {&c, "C", ON(&a)})},
    {WK_GRAPH_LOCAL_SHARED, "B", "A",
     ROWS({&a, "A", WK_PROVIDES(&local)},
          {&b, "B", WK_RUNS(parker), .executor = &slot, WK_RESOURCES(&local)})},
};

START_TEST(a_flaw_is_found_and_placed) {
    wk_rig_simple("spawn started marks");
    const wk_graph_verdict verdict = wk_supervisor_init(&supervisor, &bad_graphs[_i].graph);
    ck_assert_str_eq(wk_graph_flaw_text(verdict.flaw), wk_graph_flaw_text(bad_graphs[_i].flaw));
    ck_assert_str_eq(verdict.row->name, bad_graphs[_i].row);
    ck_assert_pstr_eq(verdict.other ? verdict.other->name : nullptr, bad_graphs[_i].other);
    WK_ASSERT_RUN("");
}
END_TEST

static const wk_graph sound = ROWS({&a, "A", WK_RUNS(parker), WK_RESOURCES(&single)});
static const wk_graph same_resource = ROWS({&b, "B", WK_RUNS(parker), WK_RESOURCES(&single)});
static const wk_graph cyclic = ROWS({&a, "A", ON(&a)});

START_TEST(two_supervisors_cannot_share_a_resource) {
    wk_rig_simple("");
    adopt(&sound);
    ck_assert_int_eq(wk_supervisor_init(&rival, &same_resource).flaw, WK_GRAPH_FOREIGN_GATE);
}
END_TEST

START_TEST(an_empty_graph_is_sound) {
    supervise(&(wk_graph){}, wk_rig_simple("pending"));
    ask(WK_OP_TEARDOWN, nullptr);
    WK_ASSERT_RUN("pending boss");
}
END_TEST

static wk_executor *executor;

static void run_supervisor(void) {
    WK_RIG_SPAWN(executor, boss, overseer, .supervisor = &supervisor);
    wk_rig_run(WK_NEVER);
}

static void spawn_a(void) {
    static struct parker frame;
    ck_assert(wk_node_spawn(&a, executor, &frame.frame, parker));
}

static void ask_about_a_stranger(void) {
    ask(WK_OP_RESTART, &stranger);
}

static void ask_about_nobody(void) {
    ask(WK_OP_RESTART, nullptr);
}

START_TEST(a_refused_graph_cannot_be_used) {
    executor = wk_rig_simple("");
    ck_assert_int_eq(wk_supervisor_init(&supervisor, &cyclic).flaw, WK_GRAPH_CYCLE);
    wk_assert_panics(run_supervisor, "sound graph before it runs");
    wk_assert_panics(ask_about_nobody, "sound graph before it is asked");
    wk_assert_panics(spawn_a, "be sound");
}
END_TEST

START_TEST(misuse_of_a_sound_graph_is_caught) {
    executor = wk_rig_simple("");
    adopt(&sound);
    wk_assert_panics(spawn_a, "the supervisor's to spawn");
    wk_assert_panics(ask_about_a_stranger, "a node of this graph");
    wk_assert_panics(ask_about_nobody, "a node of this graph");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_flaw_is_found_and_placed, 0, WK_COUNT_OF(bad_graphs));
    tcase_add_test(tests, two_supervisors_cannot_share_a_resource);
    tcase_add_test(tests, an_empty_graph_is_sound);
    tcase_add_test(tests, a_refused_graph_cannot_be_used);
    tcase_add_test(tests, misuse_of_a_sound_graph_is_caught);
}
