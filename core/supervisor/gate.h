// What a node can wait for before it starts: an executor slot, or a resource.
#ifndef WK_GATE_H
#define WK_GATE_H

#include "../executor/executor.h"
#include "../words.h"

typedef struct wk_supervisor wk_supervisor;

// Its members are the supervisor's.
typedef struct {
    wk_list waiting;           // the nodes that a wave has left here
    wk_supervisor *supervisor; // of the one graph that uses it
    bool feeds_pool;           // a pool may have been unable to grow for want of it
} wk_gate;

// A place for an executor that may not exist yet, such as one on a core that boots late. All zeros
// is empty.
typedef struct {
    wk_executor *executor;
    wk_gate gate;
} wk_executor_slot;

// Both are safe from anywhere. An empty slot gives NULL.
void wk_slot_fill(wk_executor_slot *slot, wk_executor *executor);
wk_executor *wk_slot_executor(const wk_executor_slot *slot);

// The right to use something, such as a peripheral; the thing itself is the application's.
//
// A pool's members each lend or consume their own: declare an array, and describe it in the first.
typedef struct {
    wk_use use;
    bool local;       // all its users and providers must be on one executor
    bool provided;    // set it for one that is there at boot
    uint16_t members; // the length of the array that this begins; 0 means 1
    bool lent;
    wk_gate gate;
    const struct wk_node_spec *first_user; // for checking `local`
} wk_resource;

// Both are safe from anywhere.
void wk_resource_provide(wk_resource *resource);
bool wk_resource_is_filled(const wk_resource *resource);

#endif
