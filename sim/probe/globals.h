// The firmware's globals: all of its loaded object that can be written.
#ifndef WK_GLOBALS_H
#define WK_GLOBALS_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    void *start;
    size_t size;
} wk_globals;

// Of the object that is loaded at `base`.
wk_globals wk_globals_find(uintptr_t base);

// Gives a copy, for g_free.
void *wk_globals_save(wk_globals globals);
void wk_globals_restore(wk_globals globals, const void *saved);

#endif
