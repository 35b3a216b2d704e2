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
    bool faulted;
    bool presses_on; // a node that times out does not protect its dependencies
    bool for_bound;  // a bound dependency caused it
    uint32_t unfinished;
    const struct wk_wave_kind *kind; // NULL between waves
    wk_node *first, *last;           // it covers the whole graph, or one node
    wk_node *unseen;                 // from here on they have yet to be looked at
    wk_list due;                     // the others to look at
    wk_timer_tree timeouts;
} wk_wave;

// Its members are its own.
struct wk_supervisor {
    bool bound_changed, pool_deps_changed; // guarded by the lock
    bool has_pools;

    // Touched only in its task.
    bool has_fault, booted, up, restarting;
    wk_request request; // the one in progress
    wk_wave wave;
    wk_executor *executor;
    wk_timer_tree health, reviews; // of nodes, and of pools

    const wk_graph *graph;
    wk_node *first, *last;

    // Guarded by the lock: how the rest of the system gets its attention.
    wk_task *sleeper; // its task, while that needs a wake
    wk_list opened;   // nodes whose gates have opened
    wk_list news;     // nodes whose health or exit it must see to
    wk_list pools;    // whose policies are to be asked
    wk_channel mailbox;
    wk_request letters[WK_MAILBOX_DEPTH];
    uint64_t lapses; // how often a bound dependency has stopped being ready

    wk_fault fault; // while has_fault
};

// clang-format off
#define WK_GRAPH_FLAWS(X) \
    X(WK_GRAPH_OK, "is sound") \
    X(WK_GRAPH_BAD_NODE, "has no node, or one that is in another row too") \
    X(WK_GRAPH_NO_FRAME, "has a `run`, but too few frames and no allocator") \
    X(WK_GRAPH_BAD_POOL, "has a pool with no members, with min above max, or in another row too") \
    X(WK_GRAPH_BAD_RESOURCE, "has a resource that is NULL, too few for its pool, or for no `run`") \
    X(WK_GRAPH_FOREIGN_GATE, "has an executor slot or a resource of another supervisor's") \
    X(WK_GRAPH_UNKNOWN_DEP, "depends on a node that is in no row") \
    X(WK_GRAPH_CYCLE, "depends on the other row, which depends on it") \
    X(WK_GRAPH_LOCAL_SHARED, "shares a local resource with the other row, on another executor")
// clang-format on
typedef enum { WK_GRAPH_FLAWS(WK_WORD_ENUM) } wk_graph_flaw;

typedef struct {
    wk_graph_flaw flaw;
    const wk_node_spec *row, *other;
} wk_graph_verdict;

// Completes a sentence that begins with the name of the verdict's row.
const char *wk_graph_flaw_text(wk_graph_flaw flaw);

// Such as "resource_missing".
const char *wk_fault_name(wk_fault_kind kind);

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
