// Wherever a run in virtual time could go more than one way, it can ask a chooser. With none, it
// takes the usual way without asking.
#ifndef WK_CHOICE_H
#define WK_CHOICE_H

#include "core/base.h"
#include "hal_sim/layout.h"

#define WK_CHOICE_KINDS(X)                                                                     \
    X(WK_CHOICE_DRAW, "draw")       /* a number from a range */                                \
    X(WK_CHOICE_CORE, "core")       /* which of the cores that are due goes first */           \
    X(WK_CHOICE_LINE, "line")       /* which of the lines pending on one tier goes first */    \
    X(WK_CHOICE_LATE, "late")       /* whether an interrupt comes a moment into its instant */ \
    X(WK_CHOICE_PREEMPT, "preempt") /* whether something else runs before a shared access */
typedef enum { WK_CHOICE_KINDS(WK_WORD_ENUM) WK_CHOICE_KIND_COUNT } wk_choice_kind;

// Who can be chosen to run: a core by its number, or one of these.
enum {
    WK_RUNNER_NEXT_DUE = WK_MAX_CORES, // whatever falls due while the core dawdles for a moment
    WK_RUNNER_FIRST_LINE,              // plus the line's number on its core
    WK_RUNNER_COUNT = WK_RUNNER_FIRST_LINE + WK_MAX_LINES + 2,
};

// Where a draw is made or a preemption is offered. The chip only passes it on.
typedef struct {
    uint32_t who;
    uint32_t site;  // of a preemption: its place in the code
    uint64_t count; // of a preemption: how many points `who` has passed before this one
} wk_point;

typedef struct {
    wk_choice_kind kind;
    wk_time now;
    uint64_t last;              // the answers are 0 to this, which is at least 1
    uint64_t usual, least;      // 0, but for a draw, whose number is `least` plus the answer
    bool is_time;               // of a draw
    const uint8_t *runners;     // who goes first, for each answer; NULL for a draw
    const struct wk_core *core; // whose lines those are
    wk_point point;
} wk_choice;

typedef struct wk_chooser {
    uint64_t (*choose)(struct wk_chooser *chooser, const wk_choice *choice);
} wk_chooser;

// The line that an answer stands for, or NULL.
struct wk_line *wk_choice_line(const wk_choice *choice, uint64_t answer);

#endif
