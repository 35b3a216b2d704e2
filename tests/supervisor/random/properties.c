// Random systems keep the supervisor's rules. WAKEN_SEEDS says how many to try, and
// WAKEN_FIRST_SEED where to begin. A system that fails is printed, ready for `waken run`.
#include "sim/run/run.h"
#include "tests/supervisor/random/generate.h"
#include "tests/supervisor/random/model.h"
#include "tests/support/suite.h"

// Each batch is one test, so that no count of seeds looks like a hang.
enum { BATCH = 500, DEFAULT_SEEDS = 1000 };

static guint32 setting(const char *name, guint32 fallback) {
    const char *text = g_getenv(name);
    guint64 number = fallback;
    if (text && !g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT32, &number, NULL)) {
        g_error("%s must be a whole number", name);
    }
    return (guint32)number;
}

static void try_seed(guint32 seed) {
    guint world_requests = 0;
    g_autofree char *text = wk_generate_system(seed, &world_requests);
    g_autoptr(GString) errors = g_string_new(NULL);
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

static guint32 first_seed, seed_count;

START_TEST(random_systems_keep_the_rules) {
    const guint32 end = MIN(seed_count, (guint32)(_i + 1) * BATCH);
    for (guint32 i = (guint32)_i * BATCH; i < end; i++) try_seed(first_seed + i);
}
END_TEST

void add_tests(TCase *tests) {
    first_seed = setting("WAKEN_FIRST_SEED", 0);
    seed_count = setting("WAKEN_SEEDS", DEFAULT_SEEDS);
    tcase_add_loop_test(tests, random_systems_keep_the_rules, 0,
                        (int)((seed_count + BATCH - 1) / BATCH));
}
