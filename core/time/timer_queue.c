#include "timer_queue.h"

// It searches from the back, where a periodic timer usually belongs.
static void insert_sorted(wk_list *list, wk_timer *timer) {
    wk_link *const first = list->first;
    if (!first || timer->due < wk_listed_timer(first)->due) {
        wk_list_append(list, &timer->link);
        list->first = &timer->link;
        return;
    }
    wk_link *before = first->previous;
    while (wk_listed_timer(before)->due > timer->due) before = before->previous;
    wk_link_insert_after(before, &timer->link);
}

void wk_timer_queue_insert(wk_timer_queue *queue, wk_timer *timer) {
    if (queue->later.first && timer->due >= queue->later.first->due) {
        wk_timer_tree_insert(&queue->later, timer);
        return;
    }
    timer->parent = WK_TIMER_LISTED;
    insert_sorted(&queue->soon, timer);
    wk_timer_queue_find_first(queue);
    if (WK_RARELY(++queue->soon_count > WK_TIMER_LIST_LIMIT)) {
        wk_timer *const last = wk_listed_timer(queue->soon.first->previous);
        wk_timer_queue_remove(queue, last);
        wk_timer_tree_prepend(&queue->later, last);
    }
}
