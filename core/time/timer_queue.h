// One core's timers, in order of their due times, and equal ones in the order armed. Every
// operation is O(log n) at worst. It is a tree, with a wheel for the near future if the port gives
// it one.
#ifndef WK_TIMER_QUEUE_H
#define WK_TIMER_QUEUE_H

#include "timer_wheel.h"

// All zeros is empty, with no wheel.
typedef struct {
    wk_timer *first;
    wk_timer_tree tree;
    wk_timer_wheel *wheel; // set by a port that defines WK_TIMER_WHEEL as 1
} wk_timer_queue;

static inline wk_time wk_timer_queue_due(const wk_timer_queue *queue) {
    return wk_timer_due(queue->first);
}

// `has_wheel` is a constant, so that a port with no wheel has none of its code.

static inline void wk_timer_queue_insert(wk_timer_queue *queue, wk_timer *timer, bool has_wheel) {
    if (has_wheel && wk_timer_wheel_reaches(queue->wheel, timer->due)) {
        wk_timer_wheel_insert(queue->wheel, timer);
    } else {
        wk_timer_tree_insert(&queue->tree, timer);
    }
    if (!has_wheel) {
        queue->first = queue->tree.first;
    } else if (!queue->first || timer->due < queue->first->due) {
        queue->first = timer;
    }
}

// The wheel only turns forwards, so of two equal timers the one that it could not reach is older.
static inline void wk_timer_queue_find_first(wk_timer_queue *queue, bool has_wheel) {
    wk_timer *const near = has_wheel ? wk_timer_wheel_first(queue->wheel) : NULL;
    wk_timer *const far = queue->tree.first;
    queue->first = !far || (near && near->due < far->due) ? near : far;
}

static inline void wk_timer_queue_remove(wk_timer_queue *queue, wk_timer *timer, bool has_wheel) {
    if (has_wheel && wk_timer_wheel_reaches(queue->wheel, timer->due) &&
        !wk_timer_tree_holds(&queue->tree, timer)) {
        wk_timer_wheel_remove(queue->wheel, timer);
    } else {
        wk_timer_tree_remove(&queue->tree, timer);
    }
    if (!has_wheel || timer == queue->first) wk_timer_queue_find_first(queue, has_wheel);
}

// Removes the first, whose time must have come.
static inline void wk_timer_queue_expire(wk_timer_queue *queue, bool has_wheel) {
    wk_timer *const timer = queue->first;
    if (has_wheel) wk_timer_wheel_turn_to(queue->wheel, timer->due);
    if (has_wheel && timer != queue->tree.first) {
        wk_timer_wheel_remove(queue->wheel, timer);
    } else {
        wk_timer_tree_remove(&queue->tree, timer);
    }
    wk_timer_queue_find_first(queue, has_wheel);
}

#endif
