// Graphs as static tables: frames, hooks and where they run, and what the application supplies.
#include <glib.h>

#include "hal_sim/machine.h"
#include "tests/supervisor/support.h"

static wk_node a, b, members[3];
static wk_executor_slot far;

static void note_place(const char *what) {
    const wk_core *core = wk_this_cpu.core;
    if (core->running == WK_TIER_THREAD) {
        wk_rig_note("%s on thread", what);
    } else {
        wk_rig_note("%s on P%d", what, core->running);
    }
}

struct counter {
    wk_frame frame;
    int from_spawn, from_first_poll, passes;
};

static WK_ASYNC(counter, self) {
    wk_rig_note("body %d %d %d", self->from_spawn, self->from_first_poll, ++self->passes);
    wk_node_set_ready(wk_this_node(), true);
    WK_AWAIT(wk_park());
}
WK_END

static WK_ASYNC_ON(wind_down, counter, self) {
    WK_AWAIT(wk_sleep(5));
    wk_rig_note("cleanup %d", self->passes);
}
WK_END

static void at_spawn(wk_node *node, void *frame) {
    note_place("at_spawn");
    ((struct counter *)frame)->from_spawn = *(const int *)node->spec->context;
}

static void at_first_poll(wk_node *node, void *frame) {
    note_place("at_first_poll");
    ((struct counter *)frame)->from_first_poll = 8 + node->member;
}

static void on_stale(wk_node *node) {
    note_place(node == &a ? "on_stale" : "another's on_stale");
}

static void on_exit_of(wk_node *node) {
    note_place(node == &a ? "on_exit" : "another's on_exit");
}

static bool out_of_memory;

static void *allocate(size_t size) {
    note_place("allocate");
    return out_of_memory ? nullptr : memset(g_malloc(size), 0xAA, size);
}

static void release(void *frame) {
    note_place("release");
    g_free(frame);
}

static int seven = 7;
static wk_resource bus = {.provided = true};

static const wk_node_spec hooked_rows[] = {
    {&a, "A", &seven, WK_RUNS_ALLOCATED(counter), .executor = &far, .at_spawn = at_spawn,
     .at_first_poll = at_first_poll, .on_stale = on_stale, .on_exit = on_exit_of,
     .beat_timeout = 50, WK_RESOURCES(&bus)},
};
static const wk_graph hooked = {WK_ROWS(hooked_rows), .allocate = allocate, .release = release};

static void supervise_hooked(void) {
    wk_rig_new((wk_chip_config){.core_count = 2});
    wk_rig_show("");
    wk_slot_fill(&far, wk_rig_executor("far", 1, 4));
    supervise(&hooked, wk_rig_executor("high", 0, 1));
}

START_TEST(each_hook_runs_on_its_own_tier_and_core) {
    supervise_hooked();
    WK_ASSERT_RUN("allocate on P1, at_spawn on P1, c1:at_first_poll on P4, c1:body 7 8 1, "
                  "@50 on_stale on P1");
    wk_node_inject(&a, WK_INJECT_CRASH, 0);
    WK_ASSERT_RUN("c1:release on P4, on_exit on P1");
}
END_TEST

START_TEST(an_allocator_that_fails_costs_a_fault_and_no_resource) {
    out_of_memory = true;
    supervise_hooked();
    WK_ASSERT_RUN("allocate on P1, A: spawn_failed");
    ck_assert(wk_resource_is_filled(&bus));
    out_of_memory = false;
    ask(WK_OP_START, nullptr);
    ask(WK_OP_TEARDOWN, nullptr);
    WK_ASSERT_RUN("allocate on P1, at_spawn on P1, c1:at_first_poll on P4, c1:release on P4");
    ck_assert(wk_resource_is_filled(&bus));
}
END_TEST

static const wk_node_spec mode_rows[] = {
    {&b, "B", WK_RUNS(counter), .cleanup = wind_down, WK_DEPS({&a, WK_NEED_READY})},
    {&a, "A", WK_RUNS(counter), .cleanup = wind_down, .mode = WK_MODE_PAUSE,
     .at_first_poll = at_first_poll},
};
static const wk_graph modes = {WK_ROWS(mode_rows)};

START_TEST(a_paused_node_keeps_its_frame_and_a_terminated_one_does_not) {
    supervise(&modes, wk_rig_simple("started resumed"));
    WK_ASSERT_RUN("started A, at_first_poll on thread, body 0 8 1, started B, body 0 0 1");
    ask(WK_OP_RESTART, &a);
    WK_ASSERT_RUN("@5 cleanup 1, @10 cleanup 1, resumed A, body 0 8 2, started B, body 0 0 1");
}
END_TEST

static wk_resource product;
static const wk_node_spec own_rows[] = {
    {&a, "A", .on_exit = on_exit_of, WK_PROVIDES(&product)},
    {&b, "B", WK_RUNS(parker), WK_DEPS({&a, WK_NEED_READY})},
};
static const wk_graph own = {WK_ROWS(own_rows)};

START_TEST(the_application_spawns_a_node_and_the_supervisor_stops_it) {
    wk_executor *const main = wk_rig_simple("started stopped");
    supervise(&own, main);
    WK_ASSERT_RUN_TO(20, "");
    static struct counter frame = {.from_spawn = 3};
    ck_assert(wk_node_spawn(&a, main, &frame.frame, counter));
    ck_assert(!wk_node_spawn(&a, main, &frame.frame, counter));
    wk_resource_provide(&product);
    WK_ASSERT_RUN("@20 started A, body 3 0 1, started B");
    ask(WK_OP_TEARDOWN, nullptr);
    ask(WK_OP_START_NODE, &a);
    WK_ASSERT_RUN("stopped B, stopped A");
    ck_assert(!wk_resource_is_filled(&product));
}
END_TEST

START_TEST(each_exit_is_reported_however_late_the_supervisor_looks) {
    wk_executor *const main = wk_rig_simple("");
    adopt(&own);
    static struct errand frame;
    for (int run = 0; run < 2; run++) {
        ck_assert(wk_node_spawn(&a, main, &frame.frame, errand));
        WK_ASSERT_RUN("");
    }
    WK_RIG_SPAWN(main, boss, overseer, .supervisor = &supervisor);
    WK_ASSERT_RUN_TO(1, "on_exit on thread, on_exit on thread");
}
END_TEST

// Wants one member more each 10 ns, and from 100 ns on, none.
static wk_scale by_the_clock(const wk_pool_load *load, wk_time *ask_again) {
    if (load->now >= 100) return WK_SCALE_SHRINK;
    *ask_again = load->now - load->now % 10 + 10;
    return load->running <= load->now / 10 ? WK_SCALE_GROW : WK_SCALE_HOLD;
}

static wk_pool pool = {.min = 1, .max = 3, .policy = by_the_clock};
static wk_resource sockets[3] = {{.provided = true, .members = 3}};
static const wk_node_spec pool_rows[] = {
    {members, "P0", WK_POOL_RUNS(parker, 3), .pool = &pool, WK_RESOURCES(sockets)},
};
static const wk_graph pooled = {WK_ROWS(pool_rows)};

START_TEST(a_pool_follows_its_own_policy_between_min_and_max) {
    supervise(&pooled, wk_rig_simple("started stopped"));
    wk_rig_name(&members[1], "P1");
    wk_rig_name(&members[2], "P2");
    WK_ASSERT_RUN("started P0, @10 started P1, @20 started P2, @100 stopped P2, stopped P1");
    ck_assert(!wk_resource_is_filled(&sockets[0]) && wk_resource_is_filled(&sockets[2]));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_hook_runs_on_its_own_tier_and_core);
    tcase_add_test(tests, an_allocator_that_fails_costs_a_fault_and_no_resource);
    tcase_add_test(tests, a_paused_node_keeps_its_frame_and_a_terminated_one_does_not);
    tcase_add_test(tests, the_application_spawns_a_node_and_the_supervisor_stops_it);
    tcase_add_test(tests, each_exit_is_reported_however_late_the_supervisor_looks);
    tcase_add_test(tests, a_pool_follows_its_own_policy_between_min_and_max);
}
