// For a port with many timers and 64 KB to spare. The near future is cut into slots, each with a
// tree of its own, so most trees are tiny and the usual cost does not grow with the timers' number.
// The slots are used round and round, and two levels of bits say which have timers in them.
#ifndef WK_TIMER_WHEEL_H
#define WK_TIMER_WHEEL_H

#include "timer_tree.h"

enum {
    WK_WHEEL_WORD = 64,
    WK_WHEEL_SLOTS = WK_WHEEL_WORD * WK_WHEEL_WORD,
    WK_WHEEL_SLOT_TICKS = 1 << 14, // at 1 ns a tick, a slot is 16 us and the wheel 67 ms
};

typedef struct {
    uint64_t origin; // the slot of the last timer to expire, counted from boot
    uint64_t used_words;
    uint64_t used[WK_WHEEL_WORD];
    wk_timer_tree slots[WK_WHEEL_SLOTS]; // only the used ones mean anything
} wk_timer_wheel;

static inline void wk_timer_wheel_init(wk_timer_wheel *wheel) {
    __builtin_memset(wheel, 0, offsetof(wk_timer_wheel, slots));
}

// No timer on the wheel may be due before this.
static inline void wk_timer_wheel_turn_to(wk_timer_wheel *wheel, wk_time time) {
    wheel->origin = time / WK_WHEEL_SLOT_TICKS;
}

static inline bool wk_timer_wheel_reaches(const wk_timer_wheel *wheel, wk_time due) {
    return due / WK_WHEEL_SLOT_TICKS - wheel->origin < WK_WHEEL_SLOTS;
}

static inline size_t wk_timer_wheel_slot(const wk_timer *timer) {
    return timer->due / WK_WHEEL_SLOT_TICKS % WK_WHEEL_SLOTS;
}

static inline void wk_timer_wheel_insert(wk_timer_wheel *wheel, wk_timer *timer) {
    const size_t slot = wk_timer_wheel_slot(timer);
    const uint64_t bit = (uint64_t)1 << slot % WK_WHEEL_WORD;
    if (wheel->used[slot / WK_WHEEL_WORD] & bit) {
        wk_timer_tree_add_among(&wheel->slots[slot], timer);
        return;
    }
    wk_timer_tree_plant(&wheel->slots[slot], timer);
    wheel->used[slot / WK_WHEEL_WORD] |= bit;
    wheel->used_words |= (uint64_t)1 << slot / WK_WHEEL_WORD;
}

static inline void wk_timer_wheel_remove(wk_timer_wheel *wheel, wk_timer *timer) {
    const size_t slot = wk_timer_wheel_slot(timer);
    if (!wk_timer_is_alone(timer)) {
        wk_timer_tree_take_from_among(&wheel->slots[slot], timer);
        return;
    }
    const uint64_t left = wheel->used[slot / WK_WHEEL_WORD] ^= (uint64_t)1 << slot % WK_WHEEL_WORD;
    wheel->used_words ^= (uint64_t)(left == 0) << slot / WK_WHEEL_WORD;
}

// The first set bit after `place`, going round. There must be one.
static inline size_t wk_next_bit_round(uint64_t bits, size_t place) {
    const uint64_t later = bits & ~(uint64_t)1 << place;
    return (size_t)__builtin_ctzll(later ? later : bits);
}

// NULL if it is empty.
static inline wk_timer *wk_timer_wheel_first(const wk_timer_wheel *wheel) {
    size_t word = wheel->origin / WK_WHEEL_WORD % WK_WHEEL_WORD;
    uint64_t bits = wheel->used[word] & UINT64_MAX << wheel->origin % WK_WHEEL_WORD;
    if (WK_RARELY(!bits)) {
        if (!wheel->used_words) return NULL;
        word = wk_next_bit_round(wheel->used_words, word);
        bits = wheel->used[word];
    }
    return wheel->slots[word * WK_WHEEL_WORD + (size_t)__builtin_ctzll(bits)].first;
}

#endif
