// Random systems keep the runtime's rules. One that fails is printed, ready for `waken run`.
#include "sim/run/run.h"
#include "sim/scenario/read/keys.h"
#include "sim/trace/story/story.h"
#include "tests/rules/check/checker.h"
#include "tests/rules/generate/generate.h"
#include "tests/support/seeds.h"

// A system that spins is cut short.
constexpr int MOST_EVENTS = 2000;
constexpr int DEFAULT_SEEDS = 2000;
constexpr int SAMPLE_SEEDS = 600;

static const char *const rule_texts[] = {RULES(WK_WORD_TEXT)};

typedef struct {
    char *text;
    wk_scenario *scenario;
    wk_run *run;
    wk_event events[MOST_EVENTS];
    uint32_t count;
} trial;

static void keep(void *context, const wk_event *event) {
    trial *const t = context;
    if (t->count < MOST_EVENTS) t->events[t->count++] = *event;
    if (t->count == MOST_EVENTS) wk_run_interrupt(t->run);
}

static trial *trial_new(uint32_t seed) {
    trial *const t = g_new(trial, 1);
    g_autoptr(GString) errors = g_string_new(nullptr);
    t->count = 0;
    t->text = wk_random_scenario(seed);
    t->scenario = wk_scenario_parse("random", t->text, strlen(t->text), errors);
    if (!t->scenario) g_error("seed %u: %s%s", seed, errors->str, t->text);
    t->run = wk_run_new(t->scenario,
                        &(wk_run_options){.duration = t->scenario->duration, .sink = {keep, t}});
    while (wk_run_advance(t->run, WK_NEVER)) {
    }
    return t;
}

static void trial_free(trial *t) {
    wk_run_free(t->run);
    wk_scenario_free(t->scenario);
    g_free(t->text);
    g_free(t);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(trial, trial_free)

// Gives RULE_COUNT if they keep every rule. `*checked` is how many events it took.
static rule first_broken(const trial *t, const wk_event *events, uint32_t *checked) {
    checker *const c = wk_checker_new(t->scenario);
    for (*checked = 0; *checked < t->count && c->broken == RULE_COUNT; ++*checked) {
        wk_checker_accept(c, &events[*checked]);
    }
    const rule broken = c->broken;
    wk_checker_free(c);
    return broken;
}

static void try_seed(uint32_t seed) {
    g_autoptr(trial) t = trial_new(seed);
    uint32_t checked;
    const rule broken = first_broken(t, t->events, &checked);
    if (broken == RULE_COUNT) return;
    g_autoptr(GString) story = g_string_new(t->text);
    for (uint32_t i = checked - MIN(checked, 30); i < checked; i++) {
        wk_story_append_line(t->scenario, &t->events[i], WK_STYLE_PLAIN, story);
        g_string_append_c(story, '\n');
    }
    g_printerr("%s", story->str);
    ck_abort_msg("seed %u: %s", seed, rule_texts[broken]);
}

START_TEST(random_systems_keep_the_rules) {
    wk_try_batch_of_seeds(_i, DEFAULT_SEEDS, try_seed);
}
END_TEST

// Notes the first word of each log, each kind of event, and each tier, order and core that runs.
static void note_reach(const trial *t, GHashTable *reached) {
    const wk_scenario *scenario = t->scenario;
    for (const wk_event *event = t->events; event < t->events + t->count; event++) {
        const char *text = wk_name(scenario, event->object);
        g_hash_table_add(reached, g_strconcat("event ", wk_event_names[event->kind], nullptr));
        if (event->kind == WK_EVENT_LOG) {
            g_hash_table_add(reached, g_strndup(text, strcspn(text, " ")));
        }
        if (event->kind != WK_EVENT_POLL) continue;
        const wk_executor_decl *home = &scenario->executors[wk_index(scenario, event->object)];
        g_hash_table_add(reached, g_strdup_printf("tier %d", home->tier));
        g_hash_table_add(reached, g_strdup_printf("order %d", home->order));
        g_hash_table_add(reached, g_strdup_printf("core %d", home->core));
    }
}

static void assert_reached(GHashTable *reached, char *what) {
    ck_assert_msg(g_hash_table_contains(reached, what), "no system reaches %s", what);
    g_free(what);
}

START_TEST(the_generator_reaches_every_step_event_tier_order_and_core) {
    g_autoptr(GHashTable) reached = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (uint32_t seed = 0; seed < SAMPLE_SEEDS; seed++) {
        g_autoptr(trial) t = trial_new(seed);
        note_reach(t, reached);
    }
    for (size_t i = 0; i < wk_step_form_count; i++) {
        if (wk_step_forms[i].verb == WK_STEP_LOG) continue;
        assert_reached(reached, g_strdup(wk_step_forms[i].shape.keys[0].name));
    }
    for (int kind = 0; kind < WK_EVENT_KIND_COUNT; kind++) {
        if (kind == WK_EVENT_LOST || kind == WK_EVENT_SPAN) continue;
        assert_reached(reached, g_strconcat("event ", wk_event_names[kind], nullptr));
    }
    for (int i = 0; i <= WK_TIER_THREAD; i++)
        assert_reached(reached, g_strdup_printf("tier %d", i));
    for (int i = 0; i <= WK_ORDER_DEADLINE; i++) {
        assert_reached(reached, g_strdup_printf("order %d", i));
    }
    for (int i = 0; i < WK_MAX_CORES; i++) assert_reached(reached, g_strdup_printf("core %d", i));
}
END_TEST

// One event is lost, changed, late, replaced by another, or out of place.
static void tamper(wk_event *events, uint32_t count, wk_random *random) {
    wk_event *const one = &events[wk_draw(random, (wk_range){1, count - 2})];
    const wk_event was = *one;
    switch (wk_draw(random, (wk_range){0, 5})) {
    case 0: one->kind = WK_EVENT_LOST; break;
    case 1: one->value++; break;
    case 2: one->detail = !one->detail; break;
    case 3:
        for (wk_event *later = one; later < events + count; later++) later->t++;
        break;
    case 4:
        *one = events[wk_draw(random, (wk_range){1, count - 2})];
        one->t = was.t;
        break;
    default: one[0] = one[1]; one[1] = was;
    }
}

START_TEST(each_rule_can_be_seen_to_break) {
    constexpr int TAMPERINGS = 20;
    uint64_t unseen = (UINT64_C(1) << RULE_COUNT) - 1;
    wk_random random = {};
    for (uint32_t seed = 0; unseen && seed < 10 * SAMPLE_SEEDS; seed++) {
        g_autoptr(trial) t = trial_new(seed);
        for (int i = 0; i < TAMPERINGS; i++) {
            g_autofree wk_event *events = g_memdup2(t->events, t->count * sizeof *events);
            tamper(events, t->count, &random);
            unseen &= ~(UINT64_C(1) << first_broken(t, events, &(uint32_t){}));
        }
    }
    ck_assert_msg(!unseen, "never broken: %s", rule_texts[__builtin_ctzll(unseen)]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, random_systems_keep_the_rules, 0, wk_count_batches(DEFAULT_SEEDS));
    tcase_add_test(tests, the_generator_reaches_every_step_event_tier_order_and_core);
    tcase_add_test(tests, each_rule_can_be_seen_to_break);
}
