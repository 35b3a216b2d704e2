// Timers in order of their due times, and equal ones in the order inserted.
//
// It is a red-black tree, because the queue is worked on with interrupts masked and a tree's worst
// case is O(log n); a pairing heap's is O(n). A tree also keeps ties in order with no counter.
#ifndef WK_TIMER_QUEUE_H
#define WK_TIMER_QUEUE_H

#include "../base.h"

// Aligned like a pointer, which saves every frame eight bytes of padding on a 32-bit chip.
typedef wk_time wk_stored_time __attribute__((aligned(sizeof(void *))));

typedef struct wk_timer {
    struct wk_timer *child[2]; // earlier, later
    uintptr_t parent;          // with the colour in its lowest bit
    wk_stored_time due;
} wk_timer;

// All zeros is empty.
typedef struct {
    wk_timer *root, *first;
} wk_timer_queue;

void wk_timer_queue_insert(wk_timer_queue *queue, wk_timer *timer);
void wk_timer_queue_remove(wk_timer_queue *queue, wk_timer *timer);

static inline wk_time wk_timer_queue_due(const wk_timer_queue *queue) {
    return queue->first ? queue->first->due : WK_NEVER;
}

// Removes and returns the earliest timer, or NULL if none is due yet.
static inline wk_timer *wk_timer_queue_take_due(wk_timer_queue *queue, wk_time now) {
    wk_timer *const first = queue->first;
    if (!first || first->due > now) return NULL;
    wk_timer_queue_remove(queue, first);
    return first;
}

#endif
