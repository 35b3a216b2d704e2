// A red-black tree of timers, for the timer queue. The queue is worked on with interrupts masked,
// and a tree's worst case is O(log n) where a pairing heap's is O(n). It also keeps ties in order
// with no counter.
#ifndef WK_TIMER_TREE_H
#define WK_TIMER_TREE_H

#include "../list.h"

// Aligned like a pointer, which saves every frame eight bytes of padding on a 32-bit chip.
typedef wk_time wk_stored_time __attribute__((aligned(sizeof(void *))));

typedef struct wk_timer {
    union {
        struct wk_timer *child[2]; // in a tree: earlier, later
        wk_link link;              // in a list
    };
    uintptr_t parent; // with the colour in its lowest bit, or WK_TIMER_LISTED
    wk_stored_time due;
} wk_timer;

enum { WK_TIMER_LISTED = 2 };

// All zeros is empty.
typedef struct {
    wk_timer *root, *first;
} wk_timer_tree;

// After any that are due at the same time.
void wk_timer_tree_insert(wk_timer_tree *tree, wk_timer *timer);

// Before all the others, none of which may be due earlier.
void wk_timer_tree_prepend(wk_timer_tree *tree, wk_timer *timer);

void wk_timer_tree_remove(wk_timer_tree *tree, wk_timer *timer);

#endif
