// Two rules keep the tree shallow: a red timer has no red child, and every path down from the root
// meets the same number of black ones. Each case below stands for its mirror image too: `side` is
// EARLIER or LATER, and !side the other.
#include "timer_tree.h"

enum { EARLIER, LATER };
enum { BLACK, RED };

static wk_timer *parent_of(const wk_timer *timer) {
    return (wk_timer *)(timer->parent & ~(uintptr_t)RED); // NOLINT(performance-no-int-to-ptr)
}

static bool is_red(const wk_timer *timer) {
    return timer && (timer->parent & RED);
}

static void paint(wk_timer *timer, bool colour) {
    timer->parent = (timer->parent & ~(uintptr_t)RED) | colour;
}

static void adopt(wk_timer *parent, bool side, wk_timer *child) {
    parent->child[side] = child;
    if (child) child->parent = (uintptr_t)parent | (child->parent & RED);
}

static bool side_of(const wk_timer *parent, const wk_timer *child) {
    return parent->child[LATER] == child;
}

// Gives `heir`, if there is one, the place and the colour of `old`.
static void replace(wk_timer_tree *tree, const wk_timer *old, wk_timer *heir) {
    wk_timer *const parent = parent_of(old);
    *(parent ? &parent->child[side_of(parent, old)] : &tree->root) = heir;
    if (heir) heir->parent = old->parent;
}

// Lifts the child on `side` into its parent's place and colour; the parent sinks, and turns
// `colour`.
static wk_timer *lift(wk_timer_tree *tree, wk_timer *parent, bool side, bool colour) {
    wk_timer *const child = parent->child[side];
    replace(tree, parent, child);
    adopt(parent, side, child->child[!side]);
    child->child[!side] = parent;
    parent->parent = (uintptr_t)child | colour;
    return child;
}

static void mend_red_pair(wk_timer_tree *tree, wk_timer *timer) {
    for (wk_timer *parent; is_red(parent = parent_of(timer));) {
        wk_timer *const grandparent = parent_of(parent);
        const bool side = side_of(grandparent, parent);
        wk_timer *const uncle = grandparent->child[!side];
        if (!is_red(uncle)) {
            if (side_of(parent, timer) != side) lift(tree, parent, !side, RED);
            lift(tree, grandparent, side, RED);
            return;
        }
        paint(parent, BLACK);
        paint(uncle, BLACK);
        paint(grandparent, RED);
        timer = grandparent;
    }
    paint(tree->root, BLACK);
}

void wk_timer_tree_add_among(wk_timer_tree *tree, wk_timer *timer) {
    const wk_time due = timer->due;
    wk_timer *parent = NULL;
    wk_timer **link = &tree->root;
    while (*link) {
        parent = *link;
        link = &parent->child[due >= parent->due];
    }
    if (!parent || due < tree->first->due) tree->first = timer;
    *link = timer;
    timer->child[EARLIER] = timer->child[LATER] = NULL;
    timer->parent = (uintptr_t)parent | RED;
    mend_red_pair(tree, timer);
}

bool wk_timer_tree_holds(const wk_timer_tree *tree, const wk_timer *timer) {
    while (timer->parent) timer = parent_of(timer);
    return timer == tree->root;
}

// The paths down through `side` of `parent` have one black timer too few.
static void mend_short_side(wk_timer_tree *tree, wk_timer *parent, bool side) {
    for (;;) {
        if (is_red(parent->child[!side])) lift(tree, parent, !side, RED);
        wk_timer *sibling = parent->child[!side];
        if (!is_red(sibling->child[!side]) && is_red(sibling->child[side])) {
            sibling = lift(tree, sibling, side, RED);
        }
        if (is_red(sibling->child[!side])) {
            paint(sibling->child[!side], BLACK);
            lift(tree, parent, !side, BLACK);
            return;
        }
        paint(sibling, RED);
        wk_timer *const grandparent = parent_of(parent);
        if (is_red(parent) || !grandparent) break;
        side = side_of(grandparent, parent);
        parent = grandparent;
    }
    paint(parent, BLACK);
}

// Removes a timer that has at most one child.
static void cut_out(wk_timer_tree *tree, wk_timer *timer) {
    wk_timer *const parent = parent_of(timer);
    wk_timer *const child = timer->child[!timer->child[EARLIER]];
    const bool side = parent && side_of(parent, timer);
    replace(tree, timer, child);
    if (parent && !child && !is_red(timer)) mend_short_side(tree, parent, side);
}

void wk_timer_tree_take_from_among(wk_timer_tree *tree, wk_timer *timer) {
    // The first has no earlier child, so by the two rules it has at most one descendant.
    if (timer == tree->first) {
        tree->first = timer->child[LATER] ? timer->child[LATER] : parent_of(timer);
    }
    if (!timer->child[EARLIER] || !timer->child[LATER]) {
        cut_out(tree, timer);
        return;
    }
    wk_timer *next = timer->child[LATER];
    while (next->child[EARLIER]) next = next->child[EARLIER];
    cut_out(tree, next);
    replace(tree, timer, next);
    adopt(next, EARLIER, timer->child[EARLIER]);
    adopt(next, LATER, timer->child[LATER]);
}
