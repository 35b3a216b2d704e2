#include "ranking.h"

static wk_task *merge(wk_rank_fn *rank, wk_task *older, wk_task *newer) {
    wk_task *first = NULL;
    wk_task **end = &first;
    while (older && newer) {
        wk_task **const better = rank(newer) < rank(older) ? &newer : &older;
        *end = *better;
        end = &(*better)->next;
        *better = *end;
    }
    *end = older ? older : newer;
    return first;
}

// Like adding one to a binary number: each occupied place is merged into the carry.
static void add(wk_ranking *ranking, wk_task *task) {
    wk_task *carry = task;
    task->next = NULL;
    uint8_t place = 0;
    for (; place < WK_RANKING_RUNS - 1 && ranking->runs[place]; place++) {
        carry = merge(ranking->rank, ranking->runs[place], carry);
        ranking->runs[place] = NULL;
    }
    ranking->runs[place] = merge(ranking->rank, ranking->runs[place], carry);
    if (place >= ranking->runs_used) ranking->runs_used = place + 1;
}

static void sort_arrivals(wk_executor *executor, wk_key key) {
    while (executor->first) {
        wk_task *arrival = executor->first;
        executor->first = NULL;
        executor->end = &executor->first;
        wk_port_unlock(key);
        while (arrival) {
            wk_task *const next = arrival->next;
            add(executor->ranking, arrival);
            arrival = next;
        }
        (void)wk_port_lock();
    }
}

static wk_task *take_best(wk_executor *executor, wk_key key) {
    wk_ranking *const ranking = executor->ranking;
    sort_arrivals(executor, key);
    wk_task **best = NULL;
    uint64_t best_rank = UINT64_MAX;
    for (wk_task **run = ranking->runs; run < ranking->runs + ranking->runs_used; run++) {
        if (!*run) continue;
        const uint64_t rank = ranking->rank(*run);
        if (rank > best_rank) continue; // on a tie, the older run wins
        best = run;
        best_rank = rank;
    }
    if (!best) {
        ranking->runs_used = 0;
        return NULL;
    }
    wk_task *const task = *best;
    *best = task->next;
    return task;
}

static uint64_t by_priority(const wk_task *task) {
    return UINT8_MAX - task->priority;
}

static uint64_t by_deadline(const wk_task *task) {
    wk_time earliest = WK_NEVER;
    for (const wk_due *due = task->dues; due; due = due->next) {
        if (due->time < earliest) earliest = due->time;
    }
    return earliest;
}

void wk_executor_set_rank(wk_executor *executor, wk_ranking *storage, wk_rank_fn *rank) {
    *storage = (wk_ranking){.take_best = take_best, .rank = rank};
    executor->ranking = storage;
}

void wk_executor_set_order(wk_executor *executor, wk_ranking *storage, wk_order order) {
    if (order == WK_ORDER_FIFO) return;
    wk_executor_set_rank(executor, storage, order == WK_ORDER_PRIORITY ? by_priority : by_deadline);
}
