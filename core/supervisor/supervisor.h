// The supervisor brings a graph up in dependency order, and then serves requests, one at a time. It
// is an awaitable, for an ordinary task on any executor:
//
//     for (;;) {
//         WK_AWAIT(wk_supervise(&supervisor, &self->fault));
//         report(&self->fault);
//     }
#ifndef WK_SUPERVISOR_H
#define WK_SUPERVISOR_H

#include "../sync/channel.h"
#include "node.h"

typedef struct {
    wk_fault_kind kind;
    wk_node *node;
    wk_node *dep;          // for ready_dep_timeout
    wk_resource *resource; // for resource_missing
} wk_fault;

typedef struct {
    wk_operation operation;
    wk_node *node; // NULL for an operation on the whole graph
} wk_request;

enum { WK_MAILBOX_DEPTH = 4 };

typedef struct {
    const struct wk_wave_kind *kind; // NULL between waves
    wk_node *first, *last;           // it covers these and all in between
    wk_list due;                     // the nodes to look at
    wk_timer_queue timeouts;
    uint32_t unfinished;
    bool faulted;
    bool presses_on; // a node that times out does not protect its dependencies
    bool for_bound;  // a bound dependency caused it
} wk_wave;

// Its members are its own.
struct wk_supervisor {
    const wk_graph *graph;
    wk_node *first, *last;
    wk_pool *pools;
    wk_channel mailbox;
    wk_request letters[WK_MAILBOX_DEPTH];

    // Guarded by the lock: how the rest of the system gets its attention.
    wk_task *sleeper; // its task, while that needs a wake
    wk_list opened;   // nodes whose gates have opened
    wk_list news;     // nodes whose health or exit it must see to
    uint32_t lapses;  // how often a bound dependency has stopped being ready
    bool bound_changed, load_changed;

    // Touched only in its task.
    wk_executor *executor;
    wk_request request; // the one in progress
    wk_wave wave;
    wk_timer_queue health;
    wk_pool *next_pool; // to be asked in this round
    wk_time pools_due;
    wk_fault fault;
    bool has_fault, booted, up, restarting;
};

typedef enum {
    WK_GRAPH_OK,
    WK_GRAPH_BAD_ROW,      // no node, one that is in two rows, or a `run` with no frame to be had
    WK_GRAPH_BAD_POOL,     // min above max, no members, or too few slots of a resource
    WK_GRAPH_UNKNOWN_DEP,  // on a node that is in no row
    WK_GRAPH_CYCLE,        // `row` depends on `other`, which depends on `row`
    WK_GRAPH_LOCAL_SHARED, // `row` and `other` have one local resource and two executors
} wk_graph_flaw;

typedef struct {
    wk_graph_flaw flaw;
    const wk_node_spec *row, *other;
} wk_graph_verdict;

// Checks the graph, whose nodes must be all zeros. A supervisor whose graph has a flaw cannot run.
WK_MUST_USE wk_graph_verdict wk_supervisor_init(wk_supervisor *supervisor, const wk_graph *graph);

// Awaitable: is ready at each fault. Awaited again, it goes on from where it was, in mid-wave if
// need be; so cancelling it loses nothing.
#define wk_supervise(supervisor, fault) wk_supervisor_poll(WK_HERE, supervisor, fault)

WK_MUST_USE wk_poll wk_supervisor_poll(wk_frame *frame, wk_supervisor *supervisor, wk_fault *fault);

// Awaitable: waits for room in the mailbox, not for the operation. If cancelled, it posts nothing.
#define wk_ask(supervisor, operation, node) wk_poll_ask(WK_HERE, supervisor, operation, node)

WK_MUST_USE wk_poll wk_poll_ask(wk_frame *frame, wk_supervisor *supervisor, wk_operation operation,
                                wk_node *node);

// For handlers: gives false, and drops the request, if the mailbox is full.
WK_MUST_USE bool wk_try_ask(wk_supervisor *supervisor, wk_operation operation, wk_node *node);

// Whether no node is past its beat_timeout. A watchdog's feeder can ask from any tier, even while
// the supervisor cannot run.
bool wk_graph_is_fresh(const wk_supervisor *supervisor);

#endif
