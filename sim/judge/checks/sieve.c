#include "sim/judge/checks/sieve.h"

void wk_sieve_init(wk_sieve *sieve, const wk_scenario *scenario, uint32_t listener_count) {
    *sieve = (wk_sieve){
        .scenario = scenario,
        .by_name = g_new0(GArray *, scenario->symbol_count),
        .found = g_new(uint32_t, listener_count),
    };
}

static void free_lists(GArray **lists, size_t count) {
    for (size_t i = 0; i < count; i++) g_clear_pointer(&lists[i], g_array_unref);
}

void wk_sieve_clear(wk_sieve *sieve) {
    free_lists(sieve->by_kind, WK_EVENT_KIND_COUNT);
    free_lists(sieve->by_name, sieve->scenario->symbol_count);
    g_free(sieve->by_name);
    g_free(sieve->found);
}

static GArray **list_for(const wk_sieve *sieve, wk_id name) {
    return &sieve->by_name[sieve->scenario->symbols[name].spelling];
}

void wk_sieve_add(wk_sieve *sieve, uint32_t listener, wk_event_kind kind, wk_id name) {
    GArray **list = name == WK_ID_NONE ? &sieve->by_kind[kind] : list_for(sieve, name);
    sieve->mentioned[kind] = true;
    if (!*list) {
        *list = g_array_new(FALSE, FALSE, sizeof listener);
    } else if (g_array_index(*list, uint32_t, (*list)->len - 1) == listener) {
        return;
    }
    g_array_append_val(*list, listener);
}

void wk_sieve_add_pattern(wk_sieve *sieve, uint32_t listener, const wk_pattern *pattern) {
    wk_id name = WK_ID_NONE;
    for (uint32_t i = 0; i < pattern->constraint_count; i++) {
        const wk_field *field = pattern->constraints[i].field;
        const bool is_object = field->member == WK_MEMBER_OBJECT && field->type == WK_FIELD_NAME;
        if (field->member == WK_MEMBER_WHO || (is_object && name == WK_ID_NONE)) {
            name = (wk_id)pattern->constraints[i].number;
        }
    }
    wk_sieve_add(sieve, listener, pattern->kind, name);
}

uint32_t wk_sieve_find(wk_sieve *sieve, const wk_event *event) {
    if (!sieve->mentioned[event->kind]) return 0;
    constexpr int LISTS = 3;
    const GArray *lists[LISTS] = {sieve->by_kind[event->kind], *list_for(sieve, event->who),
                                  *list_for(sieve, event->object)};
    guint taken[LISTS] = {};
    for (uint32_t count = 0;; count++) {
        uint32_t heads[LISTS];
        uint32_t least = WK_NO_INDEX;
        for (int i = 0; i < LISTS; i++) {
            const bool has_more = lists[i] && taken[i] < lists[i]->len;
            heads[i] = has_more ? g_array_index(lists[i], uint32_t, taken[i]) : WK_NO_INDEX;
            least = MIN(least, heads[i]);
        }
        if (least == WK_NO_INDEX) return count;
        sieve->found[count] = least;
        for (int i = 0; i < LISTS; i++) taken[i] += heads[i] == least;
    }
}
