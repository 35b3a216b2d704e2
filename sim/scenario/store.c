#include "sim/scenario/store.h"

#include <string.h>

wk_scenario *wk_scenario_new(GString *source) {
    wk_scenario *scenario = g_new0(wk_scenario, 1);
    scenario->store = g_new(wk_store, 1);
    *scenario->store = (wk_store){
        .source = source,
        .symbols = g_array_new(false, false, sizeof(wk_symbol)),
        .links = g_array_new(false, false, sizeof(wk_symbol_link)),
        .spellings = g_hash_table_new(g_str_hash, g_str_equal),
        .steps = g_array_new(false, false, sizeof(wk_step_origin)),
    };
    return scenario;
}

void wk_scenario_free(wk_scenario *scenario) {
    if (!scenario) return;
    wk_store *store = scenario->store;
    wk_arena_clear(&store->arena);
    g_string_free(store->source, true);
    g_array_unref(store->symbols);
    g_array_unref(store->links);
    g_hash_table_unref(store->spellings);
    g_array_unref(store->steps);
    g_free(store);
    g_free(scenario);
}

void *wk_store_allocate(wk_store *store, size_t size) {
    void *memory = wk_arena_allocate(&store->arena, size);
    if (!memory) g_error("there is not enough memory for this scenario"); // as g_malloc would
    return memset(memory, 0, size);
}

const char *wk_store_copy(wk_store *store, const char *text) {
    const size_t size = strlen(text) + 1;
    return memcpy(wk_store_allocate(store, size), text, size);
}

wk_id wk_store_spelling(const wk_store *store, const char *text) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(store->spellings, text));
}

wk_id wk_store_namesake(const wk_store *store, wk_id spelling, wk_classes classes) {
    wk_id id = spelling;
    while (id && !(wk_store_link(store, id)->classes & classes))
        id = wk_store_link(store, id)->namesake;
    return id;
}
