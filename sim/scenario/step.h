// The steps of a script, as the loader leaves them: checked, with defaults filled in.
#ifndef WK_STEP_H
#define WK_STEP_H

#include "core/base.h"
#include "core/words.h"
#include "sim/scenario/symbol.h"

// Both ends included; equal for a plain number.
typedef struct {
    uint64_t least, most;
} wk_range;

constexpr uint64_t WK_ENDLESS = UINT64_MAX;

// A var or pin if `variable` is set, and otherwise a number or a range of them.
typedef struct {
    wk_id variable;
    int32_t least, most;
} wk_value;

#define WK_COMPARISONS(X) \
    X(WK_EQUAL, "==")     \
    X(WK_UNEQUAL, "!=")   \
    X(WK_AT_MOST, "<=")   \
    X(WK_AT_LEAST, ">=")  \
    X(WK_LESS, "<")       \
    X(WK_GREATER, ">")
typedef enum { WK_COMPARISONS(WK_WORD_ENUM) } wk_comparison;

typedef struct {
    wk_value left, right;
    wk_comparison comparison;
    wk_id text; // as the user wrote it
} wk_condition;

static inline bool wk_compare(int32_t left, wk_comparison comparison, int32_t right) {
    switch (comparison) {
    case WK_EQUAL: return left == right;
    case WK_UNEQUAL: return left != right;
    case WK_AT_MOST: return left <= right;
    case WK_AT_LEAST: return left >= right;
    case WK_LESS: return left < right;
    case WK_GREATER: return left > right;
    }
    return false;
}

// Beside each verb, the members of wk_step that it uses.
typedef enum {
    WK_STEP_SLEEP,    // time, value (the scale)
    WK_STEP_YIELD,    //
    WK_STEP_PARK,     //
    WK_STEP_EVERY,    // time, count, missed, from, deadline, body
    WK_STEP_SEND,     // target, value, into (a text, for a uart), otherwise
    WK_STEP_RECV,     // target, into, until, forget_waker, otherwise
    WK_STEP_LOCK,     // target, body, otherwise
    WK_STEP_SELECT,   // arms
    WK_STEP_JOIN,     // arms
    WK_STEP_TIMEOUT,  // time, body, otherwise
    WK_STEP_TRANSFER, // target, count (bytes), into (the uart to read)
    WK_STEP_REQUEST,  // operation, target (a node; member 0 for a pool; none for the whole graph)
    WK_STEP_WORK,     // time (WK_NEVER: for ever), value (the scale)
    WK_STEP_CRITICAL, // body
    WK_STEP_LOOP,     // count, body
    WK_STEP_BREAK,    //
    WK_STEP_EXIT,     //
    WK_STEP_IF,       // condition, body, otherwise
    WK_STEP_CHANCE,   // count (in billionths), body, otherwise
    WK_STEP_SET,      // target, value
    WK_STEP_TOGGLE,   // target
    WK_STEP_CLEAR,    // target (a signal, channel, watch or pubsub)
    WK_STEP_ADD,      // target, value, time
    WK_STEP_ASSERT,   // condition
    WK_STEP_LOG,      // target (the text)
    WK_STEP_SPAWN,    // target (a plain task)
    WK_STEP_CANCEL,   // target (a plain task)
    WK_STEP_WAKE,     // target (any task)
    WK_STEP_RAISE,    // target
    WK_STEP_FEED,     // target, if_fresh
    WK_STEP_READY,    // from here to WK_STEP_DETACH: target (a node; none for the script's own)
    WK_STEP_UNREADY,
    WK_STEP_BEAT,
    WK_STEP_BUSY,
    WK_STEP_IDLE,
    WK_STEP_DETACH,
    WK_STEP_STATUS,  // target (the text)
    WK_STEP_PROVIDE, // target
    WK_STEP_INJECT,  // injection, target (a node), time (for a hog)
    WK_STEP_VERB_COUNT,
} wk_verb;

// An await in C counts as a step too. Its number is made of its line, and of its file's place in
// the scenario's `sources`.
constexpr int WK_MAX_SOURCES = 1 << 15;

static inline uint32_t wk_step_in_c(uint32_t source, uint32_t line) {
    return (WK_MAX_SOURCES + source) << 16 | (line & UINT16_MAX);
}

static inline bool wk_step_is_in_c(uint32_t number) {
    return number >> 16 >= WK_MAX_SOURCES;
}

static inline uint32_t wk_step_source(uint32_t number) {
    return (number >> 16) - WK_MAX_SOURCES;
}

static inline uint32_t wk_step_line(uint32_t number) {
    return number & UINT16_MAX;
}

typedef struct wk_step wk_step;

typedef struct {
    const wk_step *steps;
    uint32_t count;
} wk_block;

struct wk_step {
    wk_verb verb;
    uint32_t number; // how events refer to it, from 1: see wk_scenario_step
    wk_id target, into;
    wk_value value;
    wk_range time;
    wk_range count;         // WK_ENDLESS where `times` is left out
    wk_time from, deadline; // WK_NEVER where left out
    const wk_condition *condition;
    wk_block body, otherwise;
    const wk_block *arms;
    uint32_t arm_count;
    union {
        wk_missed missed;
        wk_pin_event until;
        wk_operation operation;
        wk_injection injection;
    };
    bool has_else, forget_waker, if_fresh;
};

#endif
