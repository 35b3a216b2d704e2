// What the events so far add up to: the report's figures, and what each task is doing.
#ifndef WK_LEDGER_H
#define WK_LEDGER_H

#include "sim/scenario/scenario.h"

// An object that an actor waits for or holds.
typedef struct {
    wk_time since;
    wk_id object;
    bool held;
} wk_claim;

// Of a task or an interrupt line; a run is one poll, or one run of the handler.
typedef struct {
    wk_time queued_at, run_ns, max_run_ns, max_latency_ns;
    uint64_t runs;
    wk_id executor;
    int32_t timers; // armed, and due some day
    wk_id pending_on;
    uint32_t pending_step;
    bool alive, queued, lost_its_waker;
    uint32_t claim_count;

    uint64_t jobs, coalesced;
    wk_time max_response_ns;
    wk_claim *claims; // oldest first
    uint32_t claim_room;

    // An executor's queue and polls; the members above are those of its interrupt line.
    uint32_t queue_length, max_queue_length;
    uint64_t polls;
    wk_time polling_ns;
} wk_actor_account;

typedef struct {
    int64_t value;
    uint64_t sent, received, dropped, overwritten;
    wk_time max_wait_ns, max_hold_ns;
    uint32_t length, max_length;
    wk_id holder; // the last to lock it, until it is unlocked
    bool is_signal;
    GArray *filled; // of bool: a resource's slots, one for each member of a pool
} wk_object_account;

typedef struct {
    wk_node_state state;
    uint64_t starts;
    bool disabled, held, detached;
} wk_node_account;

typedef struct {
    uint64_t closed, open;
    wk_time min_ns, max_ns;
    unsigned _BitInt(128) total_ns;
} wk_span_account;

// A poll or a handler that has begun and not ended.
typedef struct {
    wk_time began;
    wk_time billed_before; // its core's `billed` when it began
    wk_id who;
    bool hang_reported;
} wk_open_run;

// A thread-mode poll, a line and a poll on each tier, and the alarm or doorbell.
constexpr int WK_MAX_OPEN_RUNS = 1 + 2 * WK_TIER_COUNT + 1;

typedef struct {
    wk_time billed; // to all the runs that have ended
    wk_time idle_ns, asleep_since;
    uint64_t alarms, wakeups;
    bool asleep;
    uint32_t depth;
    wk_open_run stack[WK_MAX_OPEN_RUNS];
} wk_core_account;

typedef struct {
    const wk_scenario *scenario;
    wk_actor_account *actors;   // by symbol
    wk_object_account *objects; // by symbol
    wk_node_account *nodes;     // as in the scenario
    wk_span_account *spans;     // as in the scenario
    wk_core_account cores[WK_MAX_CORES];
    wk_time end;
    wk_end_reason end_reason;
} wk_ledger;

void wk_ledger_init(wk_ledger *ledger, const wk_scenario *scenario);
void wk_ledger_clear(wk_ledger *ledger);

// The `end` event closes the ledger: polls, waits and sleeps that are still open count up to it.
void wk_ledger_record(wk_ledger *ledger, const wk_event *event);

// The poll that a task is in the middle of, perhaps preempted, or null. Closing the ledger leaves
// it.
const wk_open_run *wk_ledger_open_poll(const wk_ledger *ledger, wk_id task);

// Any figure but `ok`.
int64_t wk_ledger_figure(const wk_ledger *ledger, wk_figure_ref ref);

#endif
