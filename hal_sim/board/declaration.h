// What the macros of wk_board.h tell the simulator about a firmware.
#ifndef WK_BOARD_DECLARATION_H
#define WK_BOARD_DECLARATION_H

#include "hal_sim/board/parts.h"

// The types that can be named or reached by name.
// clang-format off
#define WK_PARTS(X) \
    X(SIGNAL, wk_signal) \
    X(WATCH, wk_watch) \
    X(CHANNEL, wk_channel) \
    X(PUBSUB, wk_pubsub) \
    X(MUTEX, wk_mutex) \
    X(SEMAPHORE, wk_semaphore) \
    X(VAR, wk_var) \
    X(PIN, wk_pin) \
    X(DMA, wk_dma) \
    X(UART, wk_uart) \
    X(WATCHDOG, wk_watchdog) \
    X(RESOURCE, wk_resource) \
    X(EXECUTOR, wk_board_executor) \
    X(IRQ, wk_irq) \
    X(NODE, wk_node) \
    X(SUPERVISOR, wk_supervisor)
// clang-format on

#define WK_PART_CONSTANT(part, type) WK_PART_##part,
typedef enum {
    WK_PARTS(WK_PART_CONSTANT) WK_PART_TASK,
    WK_PART_GRAPH,
    WK_PART_FUNCTION, // an async function, or a poll function by hand
    WK_PART_DEVICE,
} wk_part;

typedef struct {
    wk_part part;
    const char *name;
    const char *file;
    uint32_t line, number; // the number orders those on one line
    bool is_extern;        // the scenario describes it, and the firmware only gives it room
    void *storage;         // for a task or a graph, the wk_task
    void *frame;           // of a task
    wk_poll_fn *poll;
    size_t frame_size, frame_alignment;
    const wk_board_executor *home; // NULL for core 0's thread executor
    const wk_graph *graph;
} wk_declaration;

typedef struct {
    const wk_declaration *const *first, *const *end;
} wk_declarations;

// Each await that gives up says so, the innermost first.
void wk_board_suspends(const char *file, uint32_t line);

#endif
