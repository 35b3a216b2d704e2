#include "sim/snapshot.h"

#include <string.h>

typedef struct {
    void *start, *copy;
    size_t size;
} piece;

static void free_copy(gpointer old) {
    g_free(((piece *)old)->copy);
}

void wk_snapshot_add(wk_snapshot *snapshot, void *start, size_t size) {
    if (!snapshot->pieces) {
        snapshot->pieces = g_array_new(false, false, sizeof(piece));
        g_array_set_clear_func(snapshot->pieces, free_copy);
    }
    const piece added = {start, g_memdup2(start, size), size};
    if (size) g_array_append_val(snapshot->pieces, added);
}

void wk_snapshot_restore(const wk_snapshot *snapshot) {
    for (guint i = 0; i < snapshot->pieces->len; i++) {
        const piece *next = &g_array_index(snapshot->pieces, piece, i);
        memcpy(next->start, next->copy, next->size);
    }
}

void wk_snapshot_clear(wk_snapshot *snapshot) {
    g_clear_pointer(&snapshot->pieces, g_array_unref);
}
