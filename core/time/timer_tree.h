// Timers in order of their due times, and equal ones in the order inserted: a red-black tree. It is
// worked on with interrupts masked, and a tree's worst case is O(log n) where a pairing heap's is
// O(n). It also keeps ties in order with no counter.
#ifndef WK_TIMER_TREE_H
#define WK_TIMER_TREE_H

#include "../base.h"

// Aligned like a pointer, which saves every frame eight bytes of padding on a 32-bit chip.
typedef wk_time wk_stored_time __attribute__((aligned(sizeof(void *))));

typedef struct wk_timer {
    struct wk_timer *child[2]; // earlier, later
    uintptr_t parent;          // with the colour in its lowest bit; 0 at the root
    wk_stored_time due;
} wk_timer;

// All zeros is empty.
typedef struct {
    wk_timer *root, *first;
} wk_timer_tree;

static inline wk_time wk_timer_due(const wk_timer *timer) {
    return timer ? timer->due : WK_NEVER;
}

// Most trees hold one timer or none, so those cases need no call.

static inline void wk_timer_tree_plant(wk_timer_tree *tree, wk_timer *timer) {
    timer->child[0] = timer->child[1] = NULL;
    timer->parent = 0;
    tree->root = tree->first = timer;
}

static inline bool wk_timer_is_alone(const wk_timer *timer) {
    return !((uintptr_t)timer->child[0] | (uintptr_t)timer->child[1] | timer->parent);
}

// These two serve for every case.
void wk_timer_tree_add_among(wk_timer_tree *tree, wk_timer *timer);
void wk_timer_tree_take_from_among(wk_timer_tree *tree, wk_timer *timer);

static inline void wk_timer_tree_insert(wk_timer_tree *tree, wk_timer *timer) {
    if (WK_SHORT_CUT(!tree->root)) {
        wk_timer_tree_plant(tree, timer);
    } else {
        wk_timer_tree_add_among(tree, timer);
    }
}

static inline void wk_timer_tree_remove(wk_timer_tree *tree, wk_timer *timer) {
    if (WK_SHORT_CUT(wk_timer_is_alone(timer))) {
        tree->root = tree->first = NULL;
    } else {
        wk_timer_tree_take_from_among(tree, timer);
    }
}

bool wk_timer_tree_holds(const wk_timer_tree *tree, const wk_timer *timer);

#endif
