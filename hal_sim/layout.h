// The simulated chip's fixed numbers and words, for code that describes a chip without running one.
#ifndef WK_LAYOUT_H
#define WK_LAYOUT_H

#include <stdint.h>

#include "core/words.h"

enum { WK_MAX_CORES = 8, WK_MAX_LINES = 64 };

// Lower is more urgent: the alarm and doorbell, then P0 to P15 as 0 to 15, then thread mode.
typedef int8_t wk_tier;
enum { WK_TIER_SYSTEM = -1, WK_TIER_COUNT = 16, WK_TIER_THREAD = WK_TIER_COUNT };

// What a task can wait for on a pin.
#define WK_PIN_EVENTS(X)       \
    X(WK_PIN_ANY, "any")       \
    X(WK_PIN_HIGH, "high")     \
    X(WK_PIN_LOW, "low")       \
    X(WK_PIN_RISING, "rising") \
    X(WK_PIN_FALLING, "falling")
typedef enum { WK_PIN_EVENTS(WK_WORD_ENUM) } wk_pin_event;

// The host signal that raises a line in a live run.
#define WK_HOST_SIGNALS(X)         \
    X(WK_HOST_SIGNAL_NONE, "")     \
    X(WK_HOST_SIGNAL_USR1, "USR1") \
    X(WK_HOST_SIGNAL_USR2, "USR2")
typedef enum { WK_HOST_SIGNALS(WK_WORD_ENUM) } wk_host_signal;

// The bytes at each end of a core's stack that fault when touched: whole pages, on any host.
enum { WK_STACK_GUARD = 64 << 10 };

#endif
