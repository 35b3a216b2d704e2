// The enums that have names in scenario files and traces. Each comes from one list, from which a
// tool can also make the names: `static const char *const names[] = {WK_MODES(WK_WORD_TEXT)};`
#ifndef WK_WORDS_H
#define WK_WORDS_H

#define WK_WORD_ENUM(constant, text) constant,
#define WK_WORD_TEXT(constant, text) text,

// Which queued task an executor polls next.
#define WK_ORDERS(X)                 \
    X(WK_ORDER_FIFO, "fifo")         \
    X(WK_ORDER_PRIORITY, "priority") \
    X(WK_ORDER_DEADLINE, "deadline")
typedef enum { WK_ORDERS(WK_WORD_ENUM) } wk_order;

// What a ticker does after a tick that came a whole period late.
#define WK_MISSED_POLICIES(X)   \
    X(WK_MISSED_BURST, "burst") \
    X(WK_MISSED_SKIP, "skip")   \
    X(WK_MISSED_DELAY, "delay")
typedef enum { WK_MISSED_POLICIES(WK_WORD_ENUM) } wk_missed;

// What a send to a full queue does.
#define WK_FULL_POLICIES(X) \
    X(WK_FULL_WAIT, "wait") \
    X(WK_FULL_DROP, "drop") \
    X(WK_FULL_DROP_OLDEST, "drop_oldest")
typedef enum { WK_FULL_POLICIES(WK_WORD_ENUM) } wk_full;

#define WK_MODES(X)                   \
    X(WK_MODE_TERMINATE, "terminate") \
    X(WK_MODE_PAUSE, "pause")         \
    X(WK_MODE_ON_DEMAND, "on_demand")
typedef enum { WK_MODES(WK_WORD_ENUM) } wk_mode;

#define WK_NODE_STATES(X)           \
    X(WK_NODE_DOWN, "down")         \
    X(WK_NODE_RUNNING, "running")   \
    X(WK_NODE_STOPPING, "stopping") \
    X(WK_NODE_PARKED, "parked")     \
    X(WK_NODE_EXITED, "exited")
typedef enum { WK_NODE_STATES(WK_WORD_ENUM) } wk_node_state;

// How much a node needs of a dependency: that it has started, that it is ready, or that it stays
// so.
#define WK_NEEDS(X)           \
    X(WK_NEED_STARTED, "")    \
    X(WK_NEED_READY, "ready") \
    X(WK_NEED_BOUND, "ready bound")
typedef enum { WK_NEEDS(WK_WORD_ENUM) } wk_need;

// What starting a node does to a resource slot.
#define WK_USES(X)               \
    X(WK_USE_LEND, "lend")       \
    X(WK_USE_CONSUME, "consume") \
    X(WK_USE_SHARED, "shared")
typedef enum { WK_USES(WK_WORD_ENUM) } wk_use;

// Requests to the supervisor. Those from WK_OP_START_NODE on name a node.
#define WK_OPERATIONS(X)                            \
    X(WK_OP_START, "start")                         \
    X(WK_OP_RESPAWN_TERMINATE, "respawn_terminate") \
    X(WK_OP_RESUME_PAUSABLE, "resume_pausable")     \
    X(WK_OP_TEARDOWN, "teardown")                   \
    X(WK_OP_TEARDOWN_CONTINUE, "teardown_continue") \
    X(WK_OP_START_NODE, "start_node")               \
    X(WK_OP_STOP_NODE, "stop_node")                 \
    X(WK_OP_RESUME_NODE, "resume_node")             \
    X(WK_OP_ACTIVATE, "activate")                   \
    X(WK_OP_DEACTIVATE, "deactivate")               \
    X(WK_OP_RESTART, "restart")
typedef enum { WK_OPERATIONS(WK_WORD_ENUM) } wk_operation;

// The first four are a node's gates, in the order that they are blamed.
#define WK_FAULT_KINDS(X)                                  \
    X(WK_FAULT_EXECUTOR_SLOT_EMPTY, "executor_slot_empty") \
    X(WK_FAULT_RESOURCE_MISSING, "resource_missing")       \
    X(WK_FAULT_READY_DEP_TIMEOUT, "ready_dep_timeout")     \
    X(WK_FAULT_SPAWN_FAILED, "spawn_failed")               \
    X(WK_FAULT_SHUTDOWN_TIMEOUT, "shutdown_timeout")       \
    X(WK_FAULT_RESTART_STORM, "restart_storm")
typedef enum { WK_FAULT_KINDS(WK_WORD_ENUM) } wk_fault_kind;

#define WK_INJECTIONS(X)        \
    X(WK_INJECT_STALL, "stall") \
    X(WK_INJECT_WEDGE, "wedge") \
    X(WK_INJECT_CRASH, "crash") \
    X(WK_INJECT_HOG, "hog")     \
    X(WK_INJECT_HEAL, "heal")
typedef enum { WK_INJECTIONS(WK_WORD_ENUM) } wk_injection;

#endif
