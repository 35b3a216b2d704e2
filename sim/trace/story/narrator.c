#include "sim/trace/story/narrator.h"

// How many lines about one actor at one instant are told in any case.
constexpr int LINES_BEFORE_FOLDING = 100;

typedef struct {
    wk_time instant;
    uint64_t lines;
} tally;

struct wk_narrator {
    const wk_scenario *scenario;
    wk_style style;
    tally *tallies;   // by symbol
    GHashTable *told; // of wk_event: the lines at `instant` that are not to be told again
    wk_time instant;
    uint64_t folded;
};

static guint hash_line(gconstpointer line) {
    const wk_event *event = line;
    return (event->who * 1'000'003 + event->object) * WK_EVENT_KIND_COUNT + event->kind;
}

// Lines that differ only in their numbers are alike, or a loop that counts would never fold.
static gboolean same_line(gconstpointer left, gconstpointer right) {
    const wk_event *a = left;
    const wk_event *b = right;
    return a->kind == b->kind && a->who == b->who && a->object == b->object &&
           a->detail == b->detail;
}

wk_narrator *wk_narrator_new(const wk_scenario *scenario, wk_style style) {
    wk_narrator *narrator = g_new(wk_narrator, 1);
    *narrator = (wk_narrator){
        .scenario = scenario,
        .style = style,
        .tallies = g_new0(tally, scenario->symbol_count),
        .told = g_hash_table_new_full(hash_line, same_line, g_free, nullptr),
    };
    return narrator;
}

void wk_narrator_free(wk_narrator *narrator) {
    g_hash_table_unref(narrator->told);
    g_free(narrator->tallies);
    g_free(narrator);
}

static bool is_repeat(wk_narrator *narrator, const wk_event *event) {
    tally *actor = &narrator->tallies[event->who];
    if (actor->instant != event->t) *actor = (tally){.instant = event->t};
    if (++actor->lines <= LINES_BEFORE_FOLDING) return false;

    if (narrator->instant != event->t) g_hash_table_remove_all(narrator->told);
    narrator->instant = event->t;
    if (g_hash_table_contains(narrator->told, event)) return true;
    g_hash_table_add(narrator->told, g_memdup2(event, sizeof *event));
    return false;
}

static void put_fold(wk_narrator *narrator, GString *out) {
    wk_put_ink(out, narrator->style, WK_INK_DIM);
    wk_put_clock(out, narrator->instant);
    wk_put(out, "       ... ");
    wk_put_count(out, narrator->folded, "more line");
    wk_put(out, " like those above");
    wk_put_ink(out, narrator->style, WK_INK_OFF);
    wk_put(out, "\n");
    narrator->folded = 0;
}

void wk_narrator_append(wk_narrator *narrator, const wk_event *event, GString *out) {
    if (is_repeat(narrator, event)) {
        narrator->folded++;
        return;
    }
    if (narrator->folded > 0) put_fold(narrator, out);
    wk_story_append_line(narrator->scenario, event, narrator->style, out);
    wk_put(out, "\n");
}
