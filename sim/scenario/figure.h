// The figures of a report, described once for the report itself and for expectations about it.
#ifndef WK_FIGURE_H
#define WK_FIGURE_H

#include "sim/scenario/symbol.h"

#define WK_SECTIONS(X)                   \
    X(WK_SECTION_RUN, "")                \
    X(WK_SECTION_TASKS, "tasks")         \
    X(WK_SECTION_NODES, "nodes")         \
    X(WK_SECTION_EXECUTORS, "executors") \
    X(WK_SECTION_IRQS, "irqs")           \
    X(WK_SECTION_CORES, "cores")         \
    X(WK_SECTION_OBJECTS, "objects")     \
    X(WK_SECTION_SPANS, "spans")
typedef enum { WK_SECTIONS(WK_WORD_ENUM) WK_SECTION_COUNT } wk_section;

// Every figure is held as an int64_t; its unit says how to read and write it.
typedef enum {
    WK_UNIT_NUMBER,
    WK_UNIT_NS,
    WK_UNIT_BOOL,
    WK_UNIT_PERCENT,    // in hundredths
    WK_UNIT_NODE_STATE, // a wk_node_state
} wk_unit;

#define WK_FIGURES(X)                                               \
    X(WK_FIGURE_OK, "ok", RUN, BOOL)                                \
    X(WK_FIGURE_END, "end_ns", RUN, NS)                             \
    X(WK_FIGURE_TASK_POLLS, "polls", TASKS, NUMBER)                 \
    X(WK_FIGURE_TASK_RUN, "run_ns", TASKS, NS)                      \
    X(WK_FIGURE_TASK_MAX_POLL, "max_poll_ns", TASKS, NS)            \
    X(WK_FIGURE_TASK_MAX_LATENCY, "max_latency_ns", TASKS, NS)      \
    X(WK_FIGURE_TASK_JOBS, "jobs", TASKS, NUMBER)                   \
    X(WK_FIGURE_TASK_MAX_RESPONSE, "max_response_ns", TASKS, NS)    \
    X(WK_FIGURE_NODE_STATE, "state", NODES, NODE_STATE)             \
    X(WK_FIGURE_NODE_STARTS, "starts", NODES, NUMBER)               \
    X(WK_FIGURE_NODE_DISABLED, "disabled", NODES, BOOL)             \
    X(WK_FIGURE_NODE_HELD, "held", NODES, BOOL)                     \
    X(WK_FIGURE_NODE_DETACHED, "detached", NODES, BOOL)             \
    X(WK_FIGURE_EXECUTOR_POLLS, "polls", EXECUTORS, NUMBER)         \
    X(WK_FIGURE_EXECUTOR_RUN, "run_ns", EXECUTORS, NS)              \
    X(WK_FIGURE_EXECUTOR_MAX_QUEUE, "max_queue", EXECUTORS, NUMBER) \
    X(WK_FIGURE_IRQ_RUNS, "runs", IRQS, NUMBER)                     \
    X(WK_FIGURE_IRQ_RUN, "run_ns", IRQS, NS)                        \
    X(WK_FIGURE_IRQ_MAX_LATENCY, "max_latency_ns", IRQS, NS)        \
    X(WK_FIGURE_IRQ_COALESCED, "coalesced", IRQS, NUMBER)           \
    X(WK_FIGURE_CORE_IDLE, "idle_ns", CORES, NS)                    \
    X(WK_FIGURE_CORE_LOAD, "load_percent", CORES, PERCENT)          \
    X(WK_FIGURE_CORE_ALARMS, "alarms", CORES, NUMBER)               \
    X(WK_FIGURE_CORE_WAKEUPS, "wakeups", CORES, NUMBER)             \
    X(WK_FIGURE_OBJECT_VALUE, "value", OBJECTS, NUMBER)             \
    X(WK_FIGURE_OBJECT_LENGTH, "length", OBJECTS, NUMBER)           \
    X(WK_FIGURE_OBJECT_MAX_LENGTH, "max_length", OBJECTS, NUMBER)   \
    X(WK_FIGURE_OBJECT_SENT, "sent", OBJECTS, NUMBER)               \
    X(WK_FIGURE_OBJECT_RECEIVED, "received", OBJECTS, NUMBER)       \
    X(WK_FIGURE_OBJECT_DROPPED, "dropped", OBJECTS, NUMBER)         \
    X(WK_FIGURE_OBJECT_OVERWRITTEN, "overwritten", OBJECTS, NUMBER) \
    X(WK_FIGURE_OBJECT_MAX_WAIT, "max_wait_ns", OBJECTS, NS)        \
    X(WK_FIGURE_OBJECT_MAX_HOLD, "max_hold_ns", OBJECTS, NS)        \
    X(WK_FIGURE_OBJECT_FILLED, "filled", OBJECTS, BOOL)             \
    X(WK_FIGURE_SPAN_COUNT, "count", SPANS, NUMBER)                 \
    X(WK_FIGURE_SPAN_OPEN, "open", SPANS, NUMBER)                   \
    X(WK_FIGURE_SPAN_MIN, "min_ns", SPANS, NS)                      \
    X(WK_FIGURE_SPAN_MEAN, "mean_ns", SPANS, NS)                    \
    X(WK_FIGURE_SPAN_MAX, "max_ns", SPANS, NS)

#define WK_FIGURE_ENUM(constant, name, section, unit) constant,
typedef enum { WK_FIGURES(WK_FIGURE_ENUM) WK_FIGURE_COUNT } wk_figure;

typedef struct {
    const char *name;
    wk_section section;
    wk_unit unit;
} wk_figure_info;

extern const wk_figure_info wk_figures[WK_FIGURE_COUNT];
extern const char *const wk_section_names[WK_SECTION_COUNT];

// One number in a report, such as tasks.blink.polls.
typedef struct {
    wk_figure figure;
    wk_id subject;
} wk_figure_ref;

typedef struct wk_scenario wk_scenario;

// Whether the report has this figure for this symbol: a channel has a length, and a mutex has none.
// The `irqs` section holds handlers, DMA objects and interrupt executors.
bool wk_figure_applies(const wk_scenario *scenario, wk_figure_ref ref);

#endif
