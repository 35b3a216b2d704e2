#include "sim/scenario/arena.h"

constexpr int LEAST_CHUNK_BYTES = 16 << 10;

static void *add_chunk(wk_arena *arena, size_t size) {
    void *chunk = g_try_malloc(size);
    if (chunk) arena->chunks = g_slist_prepend(arena->chunks, chunk);
    arena->total_bytes += size;
    return chunk;
}

void *wk_arena_allocate(wk_arena *arena, size_t size) {
    size = (size + alignof(guint64) - 1) & ~(alignof(guint64) - 1);
    // Chunks grow with the arena, so that a large one frees room that others can use.
    const size_t chunk_bytes = MAX(LEAST_CHUNK_BYTES, arena->total_bytes / 2);
    if (size > chunk_bytes / 8) return add_chunk(arena, size);
    if (size >= arena->free_bytes) {
        char *chunk = add_chunk(arena, chunk_bytes);
        if (!chunk) return nullptr;
        arena->free_space = chunk;
        arena->free_bytes = chunk_bytes;
    }
    arena->free_space += size;
    arena->free_bytes -= size;
    return arena->free_space - size;
}

void wk_arena_clear(wk_arena *arena) {
    g_slist_free_full(arena->chunks, g_free);
    *arena = (wk_arena){};
}
