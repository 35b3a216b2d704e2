// Random systems keep the supervisor's rules. One that fails is printed, ready for `waken run`.
#include "sim/run/run.h"
#include "tests/supervisor/random/generate.h"
#include "tests/supervisor/random/model.h"
#include "tests/support/seeds.h"

constexpr int DEFAULT_SEEDS = 1000;

static void try_seed(guint32 seed) {
    guint world_requests = 0;
    g_autofree char *text = wk_generate_system(seed, &world_requests);
    g_autoptr(GString) errors = g_string_new(nullptr);
    wk_scenario *const scenario = wk_scenario_parse("random", text, strlen(text), errors);
    ck_assert_msg(scenario, "seed %u: %s", seed, errors->str);

    model rules;
    wk_model_init(&rules, scenario);
    wk_run *const run = wk_run_new(scenario, &(wk_run_options){.duration = scenario->duration,
                                                               .seed = scenario->seed,
                                                               .sink = {wk_model_accept, &rules}});
    ck_assert(!wk_run_advance(run, WK_NEVER));
    RULE(&rules, rules.world_requests == world_requests, "no request of the world's is lost");
    if (rules.broken) g_printerr("%s", text);
    ck_assert_msg(!rules.broken, "seed %u, %s", seed, rules.broken);

    wk_run_free(run);
    wk_model_clear(&rules);
    wk_scenario_free(scenario);
}

START_TEST(random_systems_keep_the_rules) {
    wk_try_batch_of_seeds(_i, DEFAULT_SEEDS, try_seed);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, random_systems_keep_the_rules, 0, wk_count_batches(DEFAULT_SEEDS));
}
