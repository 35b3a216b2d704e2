// Run queues in priority or deadline order. A wake still only appends to the executor's list; the
// executor sorts its arrivals itself, with interrupts on, before it chooses a task.
#ifndef WK_RANKING_H
#define WK_RANKING_H

#include "../words.h"
#include "executor.h"

// The lowest rank goes first, and ties stay in order. It must not change while the task is queued.
typedef uint64_t wk_rank_fn(const wk_task *task);

enum { WK_RANKING_RUNS = 16 };

// A merge sort that never finishes: each run is a sorted list, made by merging up to 2^i arrivals,
// and older than the runs before it. That needs only the one link that a task already has, and
// costs O(log n) a task.
typedef struct wk_ranking {
    wk_task *(*take_best)(wk_executor *executor, wk_key key); // so that only its users link it in
    wk_rank_fn *rank;
    wk_task *runs[WK_RANKING_RUNS];
    uint8_t runs_used;
} wk_ranking;

// When one of a task's jobs is due; a ticker with a deadline keeps one in wk_task.dues.
typedef struct wk_due {
    struct wk_due *next;
    wk_time time;
} wk_due;

// Both are for an executor that has not yet run.
void wk_executor_set_order(wk_executor *executor, wk_ranking *storage, wk_order order);
void wk_executor_set_rank(wk_executor *executor, wk_ranking *storage, wk_rank_fn *rank);

#endif
