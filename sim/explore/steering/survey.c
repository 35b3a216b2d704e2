#include "sim/explore/steering/survey.h"

#include "sim/explore/steering/strategy.h"

constexpr int MOST_PILOTS = 48;
constexpr int MOST_COST = 1'000'000;
constexpr int MOST_INSTANTS = 1 << 16;

// Pilots take seeds that are unlikely to be anyone's own.
constexpr uint64_t FIRST_PILOT_SEED = 0x70696c6f74000000;

// What has been done to one word of memory in the present run.
typedef struct {
    uint8_t first_context;
    bool is_shared, is_written;
    GArray *slots; // of uint32_t: the sites that did it
} word_use;

typedef struct {
    wk_guide guide;
    wk_survey *survey;
    wk_strategy *strategy;
    GHashTable *words; // from an address to a word_use
    bool is_reached[WK_SITE_SLOTS], conflicts[WK_SITE_SLOTS];
    struct {
        uint64_t pilot; // the latest to get there, counted from 1
        uint32_t chances, most_chances;
    } sites[WK_SITE_SLOTS];
    uint64_t pilots, cost, draws, instants;
    wk_time latest;
} surveyor;

static void begin(wk_guide *guide, uint64_t seed) {
    surveyor *const self = WK_CONTAINER_OF(guide, surveyor, guide);
    self->pilots++;
    self->draws = 0;
    self->latest = WK_NEVER;
    self->strategy->guide.begin(&self->strategy->guide, seed);
}

static void count_chance(surveyor *self, uint32_t slot) {
    if (self->sites[slot].pilot != self->pilots) self->sites[slot].chances = 0;
    self->sites[slot].pilot = self->pilots;
    self->sites[slot].chances++;
    self->sites[slot].most_chances = MAX(self->sites[slot].most_chances, self->sites[slot].chances);
}

static uint64_t choose(wk_chooser *chooser, const wk_choice *choice) {
    surveyor *const self = WK_CONTAINER_OF(chooser, surveyor, guide.chooser);
    if (choice->kind == WK_CHOICE_PREEMPT) count_chance(self, choice->point.site % WK_SITE_SLOTS);
    self->draws += choice->kind == WK_CHOICE_DRAW;
    self->survey->draws = MAX(self->survey->draws, self->draws);
    return self->strategy->guide.chooser.choose(&self->strategy->guide.chooser, choice);
}

static void free_use(gpointer old) {
    g_array_unref(((word_use *)old)->slots);
    g_free(old);
}

static void note_word(surveyor *self, uintptr_t word, const wk_access *access) {
    const uint32_t slot = access->site % WK_SITE_SLOTS;
    gpointer key = GSIZE_TO_POINTER(word); // NOLINT(performance-no-int-to-ptr)
    word_use *use = g_hash_table_lookup(self->words, key);
    if (!use) {
        use = g_new(word_use, 1);
        *use = (word_use){.first_context = access->context,
                          .slots = g_array_new(false, false, sizeof slot)};
        g_hash_table_insert(self->words, key, use);
    }
    use->is_shared |= access->context != use->first_context;
    use->is_written |= access->is_write;
    for (guint i = 0; i < use->slots->len; i++) {
        if (g_array_index(use->slots, uint32_t, i) == slot) return;
    }
    g_array_append_val(use->slots, slot);
}

// The start of a large copy stands for all of it.
static void notice(wk_guide *guide, const wk_access *access) {
    constexpr int WORD = 4;
    constexpr int MOST_BYTES = 256;
    surveyor *const self = WK_CONTAINER_OF(guide, surveyor, guide);
    if (++self->cost > MOST_COST) return;
    self->is_reached[access->site % WK_SITE_SLOTS] = true;
    const uintptr_t last = (access->address + MIN(access->size, MOST_BYTES) - 1) / WORD;
    for (uintptr_t word = access->address / WORD; word <= last; word++)
        note_word(self, word, access);
}

// Addresses on the heap differ between runs, so each run is summed up alone.
static gboolean sum_up_word(gpointer, gpointer word, gpointer context) {
    surveyor *const self = context;
    const word_use *use = word;
    for (guint i = 0; i < use->slots->len && use->is_shared && use->is_written; i++)
        self->conflicts[g_array_index(use->slots, uint32_t, i)] = true;
    return true;
}

// A livelock in C is slow to find, and makes no events meanwhile.
static void accept_event(void *context, const wk_event *event) {
    surveyor *const self = context;
    const bool is_livelock =
        event->kind == WK_EVENT_FINDING && event->detail == WK_FINDING_LIVELOCK;
    self->cost += is_livelock ? MOST_COST : 1;
    if (event->t == self->latest || self->survey->instants->len == MOST_INSTANTS) return;
    self->latest = event->t;
    g_array_append_val(self->survey->instants, event->t);
}

static gint by_time(gconstpointer left, gconstpointer right) {
    const wk_time a = *(const wk_time *)left;
    const wk_time b = *(const wk_time *)right;
    return (a > b) - (a < b);
}

// A site that has chances and no accesses is a call of the runtime, which all contexts share.
static void conclude(const surveyor *self, wk_survey *survey) {
    for (uint32_t slot = 0; slot < WK_SITE_SLOTS; slot++) {
        const wk_shared_site site = {slot, self->sites[slot].most_chances};
        if (self->is_reached[slot] && !self->conflicts[slot]) {
            survey->classes[slot] = WK_SITE_PRIVATE;
        } else if (site.chances) {
            survey->classes[slot] = WK_SITE_LISTED;
            g_array_append_val(survey->sites, site);
        } else {
            survey->classes[slot] = WK_SITE_STRANGE;
        }
    }
    g_array_sort(survey->instants, by_time);
    survey->cost = self->cost / self->pilots + 1;
}

wk_survey *wk_survey_new(const wk_scenario *scenario, wk_firmware *firmware) {
    wk_survey *const survey = g_new0(wk_survey, 1);
    survey->sites = g_array_new(false, false, sizeof(wk_shared_site));
    survey->instants = g_array_new(false, false, sizeof(wk_time));
    g_autofree surveyor *self = g_new0(surveyor, 1);
    self->guide = (wk_guide){.chooser = {choose}, .begin = begin, .notice = notice};
    self->survey = survey;
    self->strategy = wk_strategy_new(scenario, nullptr);
    self->words = g_hash_table_new_full(nullptr, nullptr, nullptr, free_use);

    wk_run *const run = wk_run_new(scenario, &(wk_run_options){.firmware = firmware,
                                                               .duration = scenario->duration,
                                                               .sink = {accept_event, self},
                                                               .guide = &self->guide});
    while (self->pilots < MOST_PILOTS && self->cost < MOST_COST) {
        wk_run_again(run, FIRST_PILOT_SEED + self->pilots, &self->guide);
        g_hash_table_foreach_remove(self->words, sum_up_word, self);
    }
    wk_run_free(run);
    conclude(self, survey);
    g_hash_table_unref(self->words);
    g_free(self->strategy);
    return survey;
}

void wk_survey_free(wk_survey *survey) {
    g_array_unref(survey->sites);
    g_array_unref(survey->instants);
    g_free(survey);
}
