#include "tests/live/board.h"

#include <glib.h>

typedef struct {
    wk_task task;
    wk_frame frame; // the start of a larger struct
} task_storage;

static struct board {
    wk_chip *chip;
    GPtrArray *parts;
    wk_chip_executor *executors[WK_MAX_CORES][WK_TIER_THREAD + 1];
    atomic_uint entry_count;
    _Atomic char entries[64];
} board;

void wk_board_free(void) {
    if (!board.chip) return;
    wk_chip_free(board.chip);
    g_ptr_array_unref(board.parts);
    board = (struct board){};
}

wk_chip *wk_board_new(wk_chip_config config) {
    wk_board_free();
    config.live = true;
    if (!config.duration) config.duration = WK_NEVER;
    board.parts = g_ptr_array_new_with_free_func(g_free);
    return board.chip = wk_chip_new(&config);
}

static void *new_part(size_t size) {
    void *const part = g_malloc0(size);
    g_ptr_array_add(board.parts, part);
    return part;
}

wk_executor *wk_board_executor(uint8_t core, wk_tier tier) {
    wk_chip_executor **const executor = &board.executors[core][tier];
    if (!*executor) {
        *executor = new_part(sizeof **executor);
        wk_chip_add_executor(board.chip, *executor, core, tier);
    }
    return &(*executor)->executor;
}

wk_line *wk_board_handler(uint8_t core, wk_tier tier, void (*handler)(wk_line *)) {
    wk_line *const line = new_part(sizeof *line);
    wk_chip_add_handler(board.chip, line, core, tier, handler);
    return line;
}

static void launch(void *argument) {
    task_storage *const storage = argument;
    wk_task *const task = &storage->task;
    ck_assert(wk_task_claim(task, task->executor));
    wk_task_launch(task, task->executor, &storage->frame, task->poll);
}

void *wk_board_task(wk_executor *executor, wk_poll_fn *poll, size_t size) {
    task_storage *const storage = new_part(offsetof(task_storage, frame) + size);
    storage->task = (wk_task){.executor = executor, .poll = poll};
    wk_chip_as_world(board.chip, launch, storage);
    return &storage->frame;
}

struct call {
    wk_frame frame;
    void (*body)(void);
};

static wk_poll call(wk_frame *frame) {
    ((struct call *)frame)->body();
    return WK_READY;
}

void wk_board_call(uint8_t core, wk_tier tier, void (*body)(void)) {
    WK_BOARD_TASK(wk_board_executor(core, tier), call)->body = body;
}

void wk_board_run(void) {
    ck_assert(!wk_chip_advance(board.chip, WK_NEVER));
}

void wk_board_note(char entry) {
    const unsigned index = board.entry_count++;
    if (index < WK_COUNT_OF(board.entries)) board.entries[index] = entry;
}

bool wk_board_has(char entry) {
    for (size_t i = 0; i < WK_COUNT_OF(board.entries); i++) {
        if (board.entries[i] == entry) return true;
    }
    return false;
}

void wk_board_spin_until(char entry) {
    while (!wk_board_has(entry)) continue;
}

void wk_board_run_until(char entry) {
    do {
        ck_assert(wk_chip_advance(board.chip, wk_chip_now(board.chip) + wk_us(200)));
    } while (!wk_board_has(entry));
}

const char *wk_board_diary(void) {
    static char text[WK_COUNT_OF(board.entries) + 1];
    for (size_t i = 0; i < WK_COUNT_OF(board.entries); i++) text[i] = board.entries[i];
    return text;
}
