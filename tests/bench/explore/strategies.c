// waken-bench-strategies NAME.json...: how many runs it takes to find the bug of each NAME.c, with
// waken's strategy, with PCT (Burckhardt et al. 2010), and with uniform chance.
#include <stdio.h>

#include "sim/explore/explorer.h"

constexpr int MOST_RUNS = 300'000;
constexpr int ENOUGH_FAILURES = 20;
constexpr int DEEPEST = 3;

typedef struct {
    wk_guide guide;
    wk_random random;
    uint64_t salt, step, most_steps;
    uint64_t change_points[DEEPEST - 1]; // 0 for none
} rival;

static uint64_t up_to(rival *self, uint64_t most) {
    return wk_draw(&self->random, (wk_range){0, most});
}

static uint64_t choose_by_chance(wk_chooser *chooser, const wk_choice *choice) {
    return up_to(WK_CONTAINER_OF(chooser, rival, guide.chooser), choice->last);
}

static uint64_t by_priority(const rival *self, const wk_choice *choice, uint64_t first) {
    uint64_t best = first;
    uint64_t highest = 0;
    for (uint64_t answer = first; answer <= choice->last; answer++) {
        const uint64_t priority =
            wk_random_next(&(wk_random){self->salt ^ choice->runners[answer]});
        if (priority >= highest) best = answer;
        highest = MAX(highest, priority);
    }
    return best;
}

// Whoever has the highest random priority runs, but at a few steps that are picked beforehand. PCT
// knows nothing of time, so ranges and late interrupts are left to chance.
static uint64_t choose_by_pct(wk_chooser *chooser, const wk_choice *choice) {
    rival *const self = WK_CONTAINER_OF(chooser, rival, guide.chooser);
    if (choice->kind == WK_CHOICE_DRAW || choice->kind == WK_CHOICE_LATE)
        return up_to(self, choice->last);
    if (choice->kind != WK_CHOICE_PREEMPT) return by_priority(self, choice, 0);
    self->step++;
    self->most_steps = MAX(self->most_steps, self->step);
    for (size_t i = 0; i < DEEPEST - 1; i++) {
        if (self->change_points[i] == self->step) return by_priority(self, choice, 1);
    }
    return 0;
}

// Each run aims at a depth of 2 or 3.
static void begin(wk_guide *guide, uint64_t) {
    rival *const self = WK_CONTAINER_OF(guide, rival, guide);
    self->salt = wk_random_next(&self->random);
    self->step = 0;
    self->change_points[0] = 1 + up_to(self, self->most_steps - 1);
    self->change_points[1] = up_to(self, 1) * (1 + up_to(self, self->most_steps - 1));
}

static void print_runs_to_a_failure(wk_explorer *explorer, wk_guide *guide) {
    unsigned failures = 0;
    unsigned runs = 0;
    while (runs < MOST_RUNS && failures < ENOUGH_FAILURES)
        failures += !wk_judge_ok(wk_run_again(explorer->run, ++runs, guide));
    if (failures) {
        printf("%10u", runs / failures);
    } else {
        printf("   >%u", runs);
    }
}

static void compare_on(const char *path) {
    g_autofree char *c_file = g_strdup_printf("%.*sc", (int)(strlen(path) - strlen("json")), path);
    g_autoptr(GString) errors = g_string_new(nullptr);
    const wk_firmware_options options = {.sources = (const char *[]){c_file, nullptr}};
    wk_firmware *firmware = wk_firmware_new(&options, errors);
    wk_scenario *scenario = wk_firmware_load_scenario(firmware, path, errors);
    if (!scenario) g_error("%s", errors->str);
    wk_explorer *explorer = wk_explorer_new(scenario, firmware);

    rival pct = {.guide = {.chooser = {choose_by_pct}, .begin = begin}, .most_steps = 1};
    rival chance = {.guide = {.chooser = {choose_by_chance}, .begin = begin}, .most_steps = 1};
    printf("%-28s", basename(c_file));
    print_runs_to_a_failure(explorer, &explorer->strategy->guide);
    print_runs_to_a_failure(explorer, &pct.guide);
    print_runs_to_a_failure(explorer, &chance.guide);
    printf("\n");
    wk_explorer_free(explorer);
    wk_scenario_free(scenario);
    wk_firmware_free(firmware);
}

int main(int argc, char **argv) {
    printf("%-28s%10s%10s%10s\n", "runs for each failure", "waken", "PCT", "chance");
    for (int i = 1; i < argc; i++) compare_on(argv[i]);
}
