#include "sim/explore/steering/strategy.h"

// In `odds`: a site that the survey says nothing of.
constexpr int STRANGE = UINT8_MAX;

typedef enum { TIES_USUAL, TIES_BY_CHANCE, TIES_BY_RANK } tie_style;
typedef enum { LATE_NEVER, LATE_BY_CHANCE, LATE_BY_LINE, LATE_ALWAYS } lateness;

// A run leans all its draws one way, or each range its own way.
typedef enum { DRAW_FAIR, DRAW_LOW, DRAW_HIGH, DRAW_AN_END, DRAW_AIMED, DRAW_MIXED } draw_style;

static uint64_t below(wk_strategy *self, uint64_t count) {
    return wk_draw(&self->random, (wk_range){0, count - 1});
}

#define ONE_OF(self, table) ((table)[below(self, WK_COUNT_OF(table))])

// The same for one key throughout a run, and new in the next.
static uint64_t whim(const wk_strategy *self, uint64_t key) {
    wk_random random = {self->salt ^ key};
    return wk_random_next(&random);
}

// Preemptions

// A site may fire at every chance, which tries each pass of a loop, or as seldom as once a run.
static void arm(wk_strategy *self, const wk_shared_site *site) {
    const uint64_t rarity = below(self, 2) ? 0 : below(self, g_bit_storage(site->chances) + 1);
    self->odds[site->slot] = (uint8_t)(rarity + 1);
    self->armed[self->armed_count++] = site->slot;
}

static void arm_sites(wk_strategy *self) {
    static const uint8_t depths[] = {1, 1, 2, 2, 2, 3, 3, 3, 4, 6, WK_MOST_ARMED};
    while (self->armed_count) self->odds[self->armed[--self->armed_count]] = 0;
    const GArray *sites = self->survey->sites;
    for (uint32_t left = sites->len ? ONE_OF(self, depths) : 0; left; left--)
        arm(self, &g_array_index(sites, wk_shared_site, below(self, sites->len)));
}

static bool once_in_two_to(wk_strategy *self, unsigned power) {
    return (wk_random_next(&self->random) & ((UINT64_C(1) << power) - 1)) == 0;
}

static uint64_t choose_preemption(wk_strategy *self, const wk_choice *choice) {
    const uint8_t odds = self->odds[choice->point.site % WK_SITE_SLOTS];
    bool preempts = false;
    if (self->roams) {
        preempts = once_in_two_to(self, self->roaming_rarity);
    } else if (odds == STRANGE) {
        preempts = whim(self, choice->point.site) % 3 == 0 && below(self, 4);
    } else {
        preempts = once_in_two_to(self, odds - 1U);
    }
    if (!preempts || self->preemptions == self->most_preemptions) return 0;
    self->preemptions++;
    return 1 + below(self, choice->last);
}

// Ties

static uint64_t choose_by_rank(const wk_strategy *self, const wk_choice *choice) {
    uint64_t best = 0;
    for (uint64_t answer = 1; answer <= choice->last; answer++) {
        if (whim(self, choice->runners[answer]) > whim(self, choice->runners[best])) best = answer;
    }
    return best;
}

static uint64_t break_tie(wk_strategy *self, const wk_choice *choice) {
    if (self->tie_style == TIES_USUAL) return 0;
    return self->tie_style == TIES_BY_RANK ? choose_by_rank(self, choice)
                                           : below(self, choice->last + 1);
}

static bool is_late(wk_strategy *self, const wk_choice *choice) {
    if (self->lateness == LATE_BY_CHANCE) return below(self, 2);
    if (self->lateness == LATE_BY_LINE) return whim(self, choice->runners[0]) >> 32 & 1;
    return self->lateness == LATE_ALWAYS;
}

// Draws

static guint count_instants_before(const GArray *instants, wk_time time) {
    guint low = 0;
    for (guint high = instants->len; low < high;) {
        const guint middle = (low + high) / 2;
        if (g_array_index(instants, wk_time, middle) < time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// An instant in the range at which something happened in a pilot run, or is to in this one.
static wk_time pick_instant(wk_strategy *self, wk_time first, wk_time last) {
    if (self->aim_count && below(self, 2)) {
        const wk_time recent = self->aims[below(self, MIN(self->aim_count, WK_RECENT_AIMS))];
        if (recent >= first && recent <= last) return recent;
    }
    const GArray *instants = self->survey->instants;
    const guint from = count_instants_before(instants, first);
    const guint count = count_instants_before(instants, wk_time_add(last, 1)) - from;
    return count ? g_array_index(instants, wk_time, from + below(self, count)) : WK_NEVER;
}

// Chance alone almost never makes two things coincide, or nearly so.
static uint64_t aim(wk_strategy *self, const wk_choice *choice) {
    constexpr int WIDEST_MISS_BITS = 20;
    if (!choice->is_time) return choice->usual;
    const wk_time first = wk_time_add(choice->now, choice->least);
    const wk_time instant = pick_instant(self, first, wk_time_add(first, choice->last));
    if (instant == WK_NEVER) return choice->usual;
    const uint64_t exact = instant - first;
    if (below(self, 2)) return exact;
    const uint64_t miss = 1 + below(self, UINT64_C(1) << below(self, WIDEST_MISS_BITS));
    const uint64_t near = below(self, 2) ? exact + miss : exact - miss;
    return near <= choice->last ? near : exact;
}

static uint64_t lean(wk_strategy *self, const wk_choice *choice, draw_style style) {
    static const draw_style mix[] = {DRAW_FAIR,   DRAW_FAIR,  DRAW_LOW,   DRAW_HIGH,
                                     DRAW_AN_END, DRAW_AIMED, DRAW_AIMED, DRAW_AIMED};
    const uint64_t range = (choice->least * 31 + choice->last) * 31 + choice->point.who;
    switch (style) {
    case DRAW_LOW: return 0;
    case DRAW_HIGH: return choice->last;
    case DRAW_AN_END: return below(self, 2) ? choice->last : 0;
    case DRAW_AIMED: return aim(self, choice);
    case DRAW_MIXED: return lean(self, choice, mix[whim(self, range) % WK_COUNT_OF(mix)]);
    default: return choice->usual;
    }
}

// Leaning stops after a while, or a loop on a range that starts at 0 would never see time pass.
static uint64_t draw(wk_strategy *self, const wk_choice *choice) {
    if (!self->draws_left) return choice->usual;
    self->draws_left--;
    const uint64_t answer = lean(self, choice, self->draw_style);
    if (choice->is_time)
        self->aims[self->aim_count++ % WK_RECENT_AIMS] = choice->now + choice->least + answer;
    return answer;
}

static uint64_t choose(wk_chooser *chooser, const wk_choice *choice) {
    wk_strategy *const self = WK_CONTAINER_OF(chooser, wk_strategy, guide.chooser);
    if (self->is_plain) return choice->usual;
    switch (choice->kind) {
    case WK_CHOICE_PREEMPT: return choose_preemption(self, choice);
    case WK_CHOICE_DRAW: return draw(self, choice);
    case WK_CHOICE_LATE: return is_late(self, choice);
    default: return break_tie(self, choice);
    }
}

// Some runs roam: they preempt anywhere, in case the survey has missed something.
static void begin(wk_guide *guide, uint64_t seed) {
    constexpr int ROAMING_ODDS = 12;
    constexpr int RAREST_ROAMING = 8;
    static const tie_style ties[] = {TIES_USUAL, TIES_BY_CHANCE, TIES_BY_CHANCE, TIES_BY_RANK};
    static const lateness latenesses[] = {LATE_NEVER,   LATE_BY_CHANCE, LATE_BY_CHANCE,
                                          LATE_BY_LINE, LATE_BY_LINE,   LATE_ALWAYS};
    static const draw_style draws[] = {DRAW_FAIR,  DRAW_FAIR,  DRAW_FAIR,   DRAW_LOW,
                                       DRAW_HIGH,  DRAW_AIMED, DRAW_AN_END, DRAW_AIMED,
                                       DRAW_MIXED, DRAW_MIXED, DRAW_MIXED,  DRAW_MIXED};
    wk_strategy *const self = WK_CONTAINER_OF(guide, wk_strategy, guide);
    self->is_plain = seed == self->plain_seed;
    self->random = (wk_random){seed};
    wk_random_stir(&self->random, 0);
    self->salt = wk_random_next(&self->random);
    self->tie_style = (uint8_t)ONE_OF(self, ties);
    self->lateness = (uint8_t)ONE_OF(self, latenesses);
    self->draw_style = (uint8_t)ONE_OF(self, draws);
    self->draws_left = self->survey ? 2 * self->survey->draws + 16 : 0;
    self->preemptions = self->aim_count = 0;
    self->roams = !self->survey || below(self, ROAMING_ODDS) == 0;
    self->roaming_rarity = (uint8_t)(1 + below(self, RAREST_ROAMING));
    guide->heeded_sites = self->roams ? nullptr : self->odds;
    if (!self->roams) arm_sites(self);
}

wk_strategy *wk_strategy_new(const wk_scenario *scenario, const wk_survey *survey) {
    wk_strategy *const self = g_new0(wk_strategy, 1);
    self->guide = (wk_guide){.chooser = {choose}, .begin = begin};
    self->most_preemptions = UINT32_MAX;
    self->survey = survey;
    self->plain_seed = scenario->seed;
    for (size_t slot = 0; survey && slot < WK_SITE_SLOTS; slot++)
        self->odds[slot] = survey->classes[slot] == WK_SITE_STRANGE ? STRANGE : 0;
    return self;
}
