// Memory that is handed out in small pieces and freed all together.
#ifndef WK_ARENA_H
#define WK_ARENA_H

#include <glib.h>

// All zeros is an empty arena.
typedef struct {
    GSList *chunks;
    char *free_space;
    size_t free_bytes, total_bytes;
} wk_arena;

// Returns memory that is not zeroed, or null if there is no more.
void *wk_arena_allocate(wk_arena *arena, size_t size);
void wk_arena_clear(wk_arena *arena);

#endif
