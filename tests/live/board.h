// A live chip for tests, with no end unless it is given a duration.
#ifndef WK_TEST_BOARD_H
#define WK_TEST_BOARD_H

#include <stdatomic.h>

#include "hal_sim/chip.h"
#include "tests/support/suite.h"

// Frees the last chip, with all that was added to it.
wk_chip *wk_board_new(wk_chip_config config);
void wk_board_free(void);

// These are for before the first advance. A tier of a core has one executor, made when first named.
wk_executor *wk_board_executor(uint8_t core, wk_tier tier);
wk_line *wk_board_handler(uint8_t core, wk_tier tier, void (*handler)(wk_line *));

// Gives zeroed storage, with a task that polls `poll` from boot; the frame of `size` bytes follows.
void *wk_board_task(wk_executor *executor, wk_poll_fn *poll, size_t size);
#define WK_BOARD_TASK(executor, name) \
    ((struct name *)wk_board_task(executor, name, sizeof(struct name)))

// A task that calls `body` in its only poll.
void wk_board_call(uint8_t core, wk_tier tier, void (*body)(void));

// Runs until the chip stops.
void wk_board_run(void);

// A diary of one character an entry, which any tier of any core may write and wait for.
void wk_board_note(char entry);
bool wk_board_has(char entry);
void wk_board_spin_until(char entry);
void wk_board_run_until(char entry); // for the host
const char *wk_board_diary(void);

#endif
