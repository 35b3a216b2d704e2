// The timer queue, with and without a wheel, against a sorted array. The trees' rules are checked
// after every change.
#include <glib.h>

#include "core/time/timer_queue.h"
#include "tests/core/actors.h"

constexpr int MOST = 300;
constexpr int STEPS = 10000;
constexpr int PATTERNS = 6;

static wk_timer_queue queue;
static wk_time now;
static wk_timer *sorted[MOST];
static int count;

static bool is_red(const wk_timer *timer) {
    return timer && (timer->parent & 1);
}

static int place_of(const wk_timer *timer, int after) {
    int place = after + 1;
    while (place < count && sorted[place] != timer) place++;
    HOLDS(place < count);
    return place;
}

// Walks the subtree in order, and returns how many black timers are on each path down.
static int check_subtree(const wk_timer *timer, const wk_timer *parent, int *last, int *seen) {
    if (!timer) return 0;
    HOLDS((timer->parent & ~(uintptr_t)1) == (uintptr_t)parent);
    HOLDS(!is_red(timer) || (parent && !is_red(parent)));
    const int earlier = check_subtree(timer->child[0], timer, last, seen);
    *last = place_of(timer, *last);
    ++*seen;
    const int later = check_subtree(timer->child[1], timer, last, seen);
    HOLDS(earlier == later);
    return earlier + !is_red(timer);
}

static void check_tree(const wk_timer_tree *tree, int *last, int *seen) {
    const wk_timer *first = tree->root;
    while (first && first->child[0]) first = first->child[0];
    HOLDS(tree->first == first);
    check_subtree(tree->root, nullptr, last, seen);
}

static void check_wheel(const wk_timer_wheel *wheel, int *seen) {
    for (size_t word = 0; word < WK_WHEEL_WORD; word++) {
        HOLDS((wheel->used_words >> word & 1) == (wheel->used[word] != 0));
        for (uint64_t bits = wheel->used[word]; bits; bits &= bits - 1) {
            const size_t slot = word * WK_WHEEL_WORD + (size_t)__builtin_ctzll(bits);
            HOLDS(wk_timer_wheel_slot(wheel->slots[slot].root) == slot);
            check_tree(&wheel->slots[slot], &(int){-1}, seen);
        }
    }
}

static void check_queue(void) {
    int seen = 0;
    check_tree(&queue.tree, &(int){-1}, &seen);
    if (queue.wheel) check_wheel(queue.wheel, &seen);
    HOLDS(seen == count);
    HOLDS(queue.first == (count ? sorted[0] : nullptr));
    HOLDS(wk_timer_queue_due(&queue) == (count ? sorted[0]->due : WK_NEVER));
}

static void insert(wk_time due) {
    wk_timer *const timer = g_new(wk_timer, 1);
    timer->due = due;
    wk_timer_queue_insert(&queue, timer, queue.wheel);
    int place = count++;
    for (; place && sorted[place - 1]->due > due; place--) sorted[place] = sorted[place - 1];
    sorted[place] = timer;
}

static void forget(int place) {
    g_free(sorted[place]);
    for (count--; place < count; place++) sorted[place] = sorted[place + 1];
}

static void expire(void) {
    now = queue.first->due;
    wk_timer_queue_expire(&queue, queue.wheel);
    forget(0);
}

// Many ties; a few slots; all the wheel; ties on both sides of its reach; beyond it; ever earlier.
static wk_time pick_time(GRand *random, int pattern, int step) {
    const wk_time reach = (wk_time)WK_WHEEL_SLOTS * WK_WHEEL_SLOT_TICKS;
    const wk_time grid = reach / 8;
    const wk_time bits = g_rand_int(random);
    const wk_time delays[PATTERNS] = {bits % 4,
                                      bits % ((wk_time)4 * WK_WHEEL_SLOT_TICKS),
                                      bits % (reach + reach / 64),
                                      (1 + bits % 16) * grid - now % grid,
                                      bits,
                                      (wk_time)(STEPS - step) * WK_WHEEL_SLOT_TICKS};
    return now + delays[pattern];
}

START_TEST(the_queue_agrees_with_a_sorted_array) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    static wk_timer_wheel wheel;
    wk_timer_wheel_init(&wheel);
    queue.wheel = _i / PATTERNS % 2 ? &wheel : nullptr;
    const int most = _i < 2 * PATTERNS ? 8 : MOST;
    for (int step = 0; step < STEPS; step++) {
        const bool growing = step / (4 * most) % 2 == 0;
        const wk_time time = pick_time(random, _i % PATTERNS, step);
        if (!count || (count < most && g_rand_double(random) < (growing ? 0.7 : 0.3))) {
            insert(time);
        } else if (g_rand_boolean(random)) {
            expire();
        } else {
            const int place = g_rand_int_range(random, 0, count);
            wk_timer_queue_remove(&queue, sorted[place], queue.wheel);
            forget(place);
        }
        check_queue();
    }
    for (insert(WK_NEVER); count; check_queue()) expire();
    ck_assert_uint_eq(now, WK_NEVER);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_queue_agrees_with_a_sorted_array, 0, 4 * PATTERNS);
}
