// The timer queue against a sorted array, with the tree's rules checked after every change.
#include <glib.h>

#include "core/time/timer_queue.h"
#include "tests/core/actors.h"

enum { MOST = 300, STEPS = 20000 };

static wk_timer_queue queue;
static wk_timer *sorted[MOST];
static int count;

static bool is_red(const wk_timer *timer) {
    return timer && (timer->parent & 1);
}

// Walks the subtree in order, and returns how many black timers are on each path down.
// NOLINTNEXTLINE(misc-no-recursion)
static int check_subtree(const wk_timer *timer, const wk_timer *parent, int *seen) {
    if (!timer) return 0;
    HOLDS((timer->parent & ~(uintptr_t)1) == (uintptr_t)parent);
    HOLDS(!is_red(timer) || (parent && !is_red(parent)));
    const int earlier = check_subtree(timer->child[0], timer, seen);
    HOLDS(*seen < count && sorted[*seen] == timer);
    ++*seen;
    const int later = check_subtree(timer->child[1], timer, seen);
    HOLDS(earlier == later);
    return earlier + !is_red(timer);
}

static void check_queue(void) {
    int seen = 0;
    for (wk_link *link = queue.soon.first; link && seen < (int)queue.soon_count; seen++) {
        HOLDS(seen < count && sorted[seen] == wk_listed_timer(link));
        link = link->next;
    }
    HOLDS(seen <= WK_TIMER_LIST_LIMIT);
    HOLDS(queue.later.first == (seen < count ? sorted[seen] : NULL));
    check_subtree(queue.later.root, NULL, &seen);
    HOLDS(seen == count);
    HOLDS(queue.first == (count ? sorted[0] : NULL));
    HOLDS(wk_timer_queue_due(&queue) == (count ? sorted[0]->due : WK_NEVER));
}

static void insert(wk_time due) {
    wk_timer *const timer = g_new(wk_timer, 1);
    timer->due = due;
    wk_timer_queue_insert(&queue, timer);
    int place = count++;
    for (; place && sorted[place - 1]->due > due; place--) sorted[place] = sorted[place - 1];
    sorted[place] = timer;
}

static void forget(int place) {
    g_free(sorted[place]);
    for (count--; place < count; place++) sorted[place] = sorted[place + 1];
}

static void take_due(wk_time now) {
    const wk_timer *expected = sorted[0]->due <= now ? sorted[0] : NULL;
    HOLDS(wk_timer_queue_take_due(&queue, now) == expected);
    if (expected) forget(0);
}

// Many ties, few ties, ever later, and ever earlier.
static wk_time pick_time(GRand *random, int pattern, int step) {
    const wk_time times[] = {g_rand_int(random) % 4, g_rand_int(random), (wk_time)step,
                             WK_NEVER - (wk_time)step};
    return times[pattern];
}

START_TEST(the_queue_agrees_with_a_sorted_array) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    const int most = _i < 4 ? WK_TIMER_LIST_LIMIT + 8 : MOST;
    for (int step = 0; step < STEPS; step++) {
        const bool growing = step / (4 * most) % 2 == 0;
        const wk_time time = pick_time(random, _i % 4, step);
        if (!count || (count < most && g_rand_double(random) < (growing ? 0.7 : 0.3))) {
            insert(time);
        } else if (g_rand_boolean(random)) {
            take_due(time);
        } else {
            const int place = g_rand_int_range(random, 0, count);
            wk_timer_queue_remove(&queue, sorted[place]);
            forget(place);
        }
        check_queue();
    }
    while (count) take_due(WK_NEVER);
    ck_assert_ptr_null(wk_timer_queue_take_due(&queue, WK_NEVER));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_queue_agrees_with_a_sorted_array, 0, 12);
}
