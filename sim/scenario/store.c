#include "sim/scenario/store.h"

#include <stdalign.h>
#include <string.h>

enum { CHUNK_BYTES = 32 << 10 };

wk_scenario *wk_scenario_new(GString *source) {
    wk_scenario *scenario = g_new0(wk_scenario, 1);
    scenario->store = g_new(wk_store, 1);
    *scenario->store = (wk_store){
        .chunks = g_ptr_array_new_with_free_func(g_free),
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
    g_ptr_array_unref(store->chunks);
    g_string_free(store->source, true);
    g_array_unref(store->symbols);
    g_array_unref(store->links);
    g_hash_table_unref(store->spellings);
    g_array_unref(store->steps);
    g_free(store);
    g_free(scenario);
}

static void *add_chunk(wk_store *store, size_t size) {
    void *chunk = g_malloc0(size);
    g_ptr_array_add(store->chunks, chunk);
    return chunk;
}

void *wk_store_allocate(wk_store *store, size_t size) {
    size = (size + alignof(uint64_t) - 1) & ~(alignof(uint64_t) - 1);
    if (size > CHUNK_BYTES / 8) return add_chunk(store, size);
    if (size >= store->free_bytes) {
        store->free_space = add_chunk(store, CHUNK_BYTES);
        store->free_bytes = CHUNK_BYTES;
    }
    store->free_space += size;
    store->free_bytes -= size;
    return store->free_space - size;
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
