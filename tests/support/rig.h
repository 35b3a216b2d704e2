// A test rig: one virtual chip, whose trace is recorded as a line of text.
//
//     wk_rig_new((wk_chip_config){0});
//     wk_rig_show("poll exit");
//     WK_RIG_SPAWN(wk_rig_executor("main", 0, WK_TIER_THREAD), a, nap, .time = 5);
//     WK_ASSERT_RUN("poll a, @5 poll a, exit a");
//
// "@5" marks a move of the clock, in nanoseconds, and "c1:" an event on a core other than 0. The
// test's own code counts as the outside world, so it may call the core between runs.
#ifndef WK_TEST_RIG_H
#define WK_TEST_RIG_H

#include "hal_sim/chip.h"
#include "tests/support/suite.h"

// Frees the last chip, with its names and trace. A duration of 0 means no end.
wk_chip *wk_rig_new(wk_chip_config config);

// The rig owns these.
wk_executor *wk_rig_executor(const char *name, uint8_t core, wk_tier tier);
wk_line *wk_rig_handler(const char *name, uint8_t core, wk_tier tier, void (*handler)(wk_line *));

// A new chip with nothing but a thread executor, "main", which this returns.
wk_executor *wk_rig_simple(const char *shown);

// Whatever has no name is shown as "?".
void wk_rig_name(const void *thing, const char *name);
#define WK_RIG_NAME(variable) wk_rig_name(&(variable), #variable)

// Names the task after its storage, and spawns it.
#define WK_RIG_SPAWN(executor, storage, ...)                                  \
    do {                                                                      \
        wk_executor *const rig_executor = (executor);                         \
        WK_RIG_NAME(storage);                                                 \
        const bool spawned = WK_SPAWN(rig_executor, &(storage), __VA_ARGS__); \
        ck_assert(spawned);                                                   \
    } while (0)

// Records only these kinds from now on: words from the table in rig.c, with spaces between. The
// item of a send, recv or drop is read as an int.
void wk_rig_show(const char *words);

// Adds an event of the test's own.
[[gnu::format(printf, 1, 2)]] void wk_rig_note(const char *format, ...);

// Gives `tracer` every event of this kind too, whether or not it is shown.
void wk_rig_spy(int kind, wk_tracer *tracer);

// Runs the chip up to this time, or with WK_NEVER until nothing more can happen; unless the chip
// has a duration, the test can then go on using it.
void wk_rig_run(wk_time until);

// The trace since it was last taken. It lasts until the next call.
const char *wk_rig_take(void);

#define WK_ASSERT_TRACE(expected) ck_assert_str_eq(wk_rig_take(), expected)
#define WK_ASSERT_RUN_TO(until, expected) \
    do {                                  \
        wk_rig_run(until);                \
        WK_ASSERT_TRACE(expected);        \
    } while (0)
#define WK_ASSERT_RUN(expected) WK_ASSERT_RUN_TO(WK_NEVER, expected)

// Calls `misuse` in a child process, which must abort with a message that contains `complaint`.
void wk_assert_panics(void (*misuse)(void), const char *complaint);

#endif
