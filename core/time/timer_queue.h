// Timers in order of their due times, and equal ones in the order inserted.
//
// Most firmware has only a few armed at once, and for those nothing beats a sorted list. So the
// earliest stand in a short list, and only the overflow goes into a tree. Every operation is
// O(log n) at worst.
#ifndef WK_TIMER_QUEUE_H
#define WK_TIMER_QUEUE_H

#include "timer_tree.h"

enum { WK_TIMER_LIST_LIMIT = 16 };

// All zeros is empty.
typedef struct {
    wk_timer *first;
    wk_list soon;
    uint32_t soon_count;
    wk_timer_tree later; // each comes after all of `soon`
} wk_timer_queue;

static inline wk_timer *wk_listed_timer(wk_link *link) {
    return WK_CONTAINER_OF(link, wk_timer, link);
}

static inline void wk_timer_queue_find_first(wk_timer_queue *queue) {
    queue->first = queue->soon.first ? wk_listed_timer(queue->soon.first) : queue->later.first;
}

void wk_timer_queue_insert(wk_timer_queue *queue, wk_timer *timer);

static inline void wk_timer_queue_remove(wk_timer_queue *queue, wk_timer *timer) {
    if (timer->parent == WK_TIMER_LISTED) {
        wk_list_remove(&queue->soon, &timer->link);
        queue->soon_count--;
    } else {
        wk_timer_tree_remove(&queue->later, timer);
    }
    wk_timer_queue_find_first(queue);
}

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
