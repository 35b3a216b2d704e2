// Starting a program of its own on the simulated chip. core/ports/cortex-m has a header of the same
// name, so only `main` differs between the two.
#ifndef WK_START_H
#define WK_START_H

#include "core/ports/capture/capture.h"
#include "hal_sim/chip.h"

// Makes a chip, and calls `boot` on it. Unless `config` has tracers, the trace goes to capture.h.
// The caller advances the chip, and frees it.
wk_chip *wk_start_chip(wk_chip_config config, void (*boot)(void));

// Both are for `boot`, and the names for the capture.
void wk_add_executor(wk_chip_executor *executor, const char *name, uint8_t core, wk_tier tier);
void wk_add_handler(wk_line *line, const char *name, uint8_t core, wk_tier tier,
                    void (*handler)(wk_line *));

#endif
