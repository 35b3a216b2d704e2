// Copies of some pieces of memory, to put back as often as is wanted.
#ifndef WK_SNAPSHOT_H
#define WK_SNAPSHOT_H

#include <glib.h>

// All zeros is empty.
typedef struct {
    GArray *pieces;
} wk_snapshot;

void wk_snapshot_add(wk_snapshot *snapshot, void *start, size_t size);
void wk_snapshot_restore(const wk_snapshot *snapshot);
void wk_snapshot_clear(wk_snapshot *snapshot);

#define WK_SNAPSHOT_ARRAY(snapshot, array, count) \
    wk_snapshot_add(snapshot, array, (count) * sizeof *(array))

// The members of a struct from `first` up to, and not including, `end`.
#define WK_SNAPSHOT_BETWEEN(snapshot, first, end) \
    wk_snapshot_add(snapshot, first, (size_t)((const char *)(end) - (const char *)(first)))

#endif
