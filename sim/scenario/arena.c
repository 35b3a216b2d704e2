#include "sim/scenario/arena.h"

#include <stdalign.h>

enum { CHUNK_BYTES = 16 << 10 };

static void *add_chunk(wk_arena *arena, size_t size) {
    void *chunk = g_try_malloc(size);
    if (chunk) arena->chunks = g_slist_prepend(arena->chunks, chunk);
    return chunk;
}

void *wk_arena_allocate(wk_arena *arena, size_t size) {
    size = (size + alignof(guint64) - 1) & ~(alignof(guint64) - 1);
    if (size > CHUNK_BYTES / 8) return add_chunk(arena, size);
    if (size >= arena->free_bytes) {
        char *chunk = add_chunk(arena, CHUNK_BYTES);
        if (!chunk) return NULL;
        arena->free_space = chunk;
        arena->free_bytes = CHUNK_BYTES;
    }
    arena->free_space += size;
    arena->free_bytes -= size;
    return arena->free_space - size;
}

void wk_arena_clear(wk_arena *arena) {
    g_slist_free_full(arena->chunks, g_free);
    *arena = (wk_arena){0};
}
