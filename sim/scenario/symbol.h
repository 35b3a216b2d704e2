// Every name and piece of user's text in a scenario has a number, so that events are small and
// plain.
#ifndef WK_SYMBOL_H
#define WK_SYMBOL_H

#include <stdint.h>

#include "hal_sim/layout.h"

// An index into wk_scenario.symbols.
typedef uint32_t wk_id;

// The symbols that every scenario has, first in its table.
enum {
    WK_ID_NONE,
    WK_ID_WORLD,
    WK_ID_TIMER,
    WK_ID_ALARM,
    WK_ID_DOORBELL,
    WK_ID_YIELD,   // from here to WK_ID_NOTHING: what a task can be pending on, besides the above
    WK_ID_PARK,    // "park": nothing, on purpose
    WK_ID_WAKER,   // "waker": whoever it gave its waker to
    WK_ID_MAILBOX, // "mailbox": the supervisor's
    WK_ID_NOTHING, // "nothing": no waker is stored anywhere
    WK_ID_CORE0,   // "core0" to "core7"
    WK_ID_FIRST_FREE = WK_ID_CORE0 + WK_MAX_CORES,
};

typedef enum {
    WK_ROLE_BUILTIN,
    WK_ROLE_CORE,     // index: the core's number
    WK_ROLE_EXECUTOR, // index: into wk_scenario.executors, and so on
    WK_ROLE_IRQ,
    WK_ROLE_OBJECT,
    WK_ROLE_TASK, // nodes and pool members too: see wk_task_decl.node
    WK_ROLE_POOL, // index: into wk_scenario.groups
    WK_ROLE_SPAN,
    WK_ROLE_TEXT,
} wk_role;

typedef struct {
    const char *text;
    wk_role role;
    uint32_t index;
    wk_id spelling; // the first symbol with the same text: an executor may share a task's name
} wk_symbol;

#endif
