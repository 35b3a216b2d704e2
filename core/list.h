// A circular, doubly linked list whose links live in its members. All zeros is an empty list, and
// every operation takes constant time.
#ifndef WK_LIST_H
#define WK_LIST_H

#include "base.h"

typedef struct wk_link {
    struct wk_link *next, *previous;
} wk_link;

typedef struct {
    wk_link *first;
} wk_list;

// Moves all of `other` to the end of `list`.
static inline void wk_list_splice(wk_list *list, wk_list *other) {
    wk_link *const front = list->first;
    wk_link *const back = other->first;
    if (!back) return;
    other->first = NULL;
    if (!front) {
        list->first = back;
        return;
    }
    wk_link *const last = back->previous;
    front->previous->next = back;
    back->previous = front->previous;
    last->next = front;
    front->previous = last;
}

static inline void wk_link_insert_after(wk_link *before, wk_link *link) {
    link->next = before->next;
    link->previous = before;
    before->next->previous = link;
    before->next = link;
}

static inline void wk_list_append(wk_list *list, wk_link *link) {
    if (WK_RARELY(list->first)) {
        wk_link_insert_after(list->first->previous, link);
    } else {
        list->first = link->next = link->previous = link;
    }
}

static inline void wk_list_remove(wk_list *list, wk_link *link) {
    if (WK_USUALLY(link->next == link)) {
        list->first = NULL;
        return;
    }
    link->previous->next = link->next;
    link->next->previous = link->previous;
    if (list->first == link) list->first = link->next;
}

// Returns NULL if the list is empty.
static inline wk_link *wk_list_take_first(wk_list *list) {
    wk_link *const first = list->first;
    if (first) wk_list_remove(list, first);
    return first;
}

#endif
