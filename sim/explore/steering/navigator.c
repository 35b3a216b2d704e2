#include "sim/explore/steering/navigator.h"

#include <stdlib.h>
#include <string.h>

static int compare_places(const void *left, const void *right) {
    const wk_turn *a = left;
    const wk_turn *b = right;
    if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
    if (a->who != b->who) return a->who < b->who ? -1 : 1;
    return (a->count > b->count) - (a->count < b->count);
}

static wk_id name_of_runner(const wk_choice *choice, uint64_t answer) {
    const uint8_t runner = choice->runners[answer];
    if (runner < WK_RUNNER_NEXT_DUE) return (wk_id)WK_ID_CORE0 + runner;
    const wk_line *line = wk_choice_line(choice, answer);
    if (!line) return WK_ID_TIMER;
    if (line->kind == WK_LINE_ALARM) return WK_ID_ALARM;
    return line->kind == WK_LINE_DOORBELL ? WK_ID_DOORBELL : line->tag;
}

// A file holds names, which an executor may share, so a turn goes by spellings.
static wk_id spelling_of(const wk_navigator *self, wk_id id) {
    return self->scenario->symbols[id].spelling;
}

static int64_t meaning_of(const wk_navigator *self, const wk_choice *choice, uint64_t answer) {
    if (choice->kind == WK_CHOICE_DRAW) return (int64_t)(choice->least + answer);
    return spelling_of(self, name_of_runner(choice, answer));
}

static wk_turn place_of(const wk_navigator *self, const wk_choice *choice) {
    const wk_id who =
        choice->kind == WK_CHOICE_LATE ? name_of_runner(choice, 0) : choice->point.who;
    wk_turn turn = {.kind = choice->kind,
                    .who = spelling_of(self, who),
                    .count = choice->point.count,
                    .now = choice->now,
                    .site = choice->point.site,
                    .is_time = choice->is_time};
    if (turn.kind != WK_CHOICE_PREEMPT)
        turn.count = self->counts[(size_t)turn.who * WK_CHOICE_KIND_COUNT + turn.kind]++;
    return turn;
}

static uint64_t follow_plan(const wk_navigator *self, const wk_choice *choice,
                            const wk_turn *here) {
    const GArray *plan = self->plan;
    const wk_turn *planned =
        plan->len ? bsearch(here, plan->data, plan->len, sizeof *here, compare_places) : nullptr;
    if (!planned) return choice->usual;
    if (choice->kind == WK_CHOICE_DRAW) {
        const uint64_t answer = (uint64_t)planned->answer - choice->least;
        return answer <= choice->last ? answer : choice->usual;
    }
    for (uint64_t answer = 1; answer <= choice->last; answer++) {
        if (meaning_of(self, choice, answer) == planned->answer) return answer;
    }
    return choice->usual;
}

static uint64_t choose(wk_chooser *chooser, const wk_choice *choice) {
    wk_navigator *const self = WK_CONTAINER_OF(chooser, wk_navigator, guide.chooser);
    wk_turn turn = place_of(self, choice);
    const uint64_t answer = self->adviser
                                ? self->adviser->chooser.choose(&self->adviser->chooser, choice)
                                : follow_plan(self, choice, &turn);
    if (answer == choice->usual) return answer;
    turn.answer = meaning_of(self, choice, answer);
    g_array_append_val(self->taken.turns, turn);
    return answer;
}

static size_t count_counts(const wk_scenario *scenario) {
    return (size_t)scenario->symbol_count * WK_CHOICE_KIND_COUNT;
}

static void begin(wk_guide *guide, uint64_t seed) {
    wk_navigator *const self = WK_CONTAINER_OF(guide, wk_navigator, guide);
    self->taken.seed = seed;
    g_array_set_size(self->taken.turns, 0);
    memset(self->counts, 0, count_counts(self->scenario) * sizeof *self->counts);
    if (self->adviser) self->adviser->begin(self->adviser, seed);
    guide->heeded_sites = self->adviser ? self->adviser->heeded_sites : nullptr;
}

void wk_navigator_init(wk_navigator *navigator, const wk_scenario *scenario) {
    *navigator = (wk_navigator){.guide = {.chooser = {choose}, .begin = begin},
                                .taken = wk_route_new(0),
                                .scenario = scenario,
                                .plan = g_array_new(false, false, sizeof(wk_turn)),
                                .counts = g_new(uint64_t, count_counts(scenario))};
}

void wk_navigator_clear(wk_navigator *navigator) {
    wk_route_clear(&navigator->taken);
    g_array_unref(navigator->plan);
    g_free(navigator->counts);
}

wk_guide *wk_navigator_follow(wk_navigator *navigator, const wk_route *route) {
    g_array_set_size(navigator->plan, 0);
    g_array_append_vals(navigator->plan, route->turns->data, route->turns->len);
    g_array_sort(navigator->plan, compare_places);
    return wk_navigator_record(navigator, nullptr);
}

wk_guide *wk_navigator_record(wk_navigator *navigator, wk_guide *adviser) {
    navigator->adviser = adviser;
    return &navigator->guide;
}
