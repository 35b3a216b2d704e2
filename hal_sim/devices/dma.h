// A DMA channel and its driver: the textbook life of a waker. A task starts a transfer and leaves
// its waker; the hardware works alone; its interrupt handler wakes the task.
#ifndef WK_DMA_H
#define WK_DMA_H

#include "hal_sim/chip.h"

typedef struct {
    wk_line line;
    wk_countdown engine;
    wk_time per_byte;
    bool complete;
    wk_list transfers; // the first is in progress; each waiter's ticket is its size
} wk_dma;

void wk_dma_init(wk_dma *dma, wk_chip *chip, uint8_t core, wk_tier tier, wk_time per_byte);

// Awaitable. Transfers take turns. Cancelling one aborts it, and its interrupt.
#define wk_dma_transfer(dma, bytes) wk_dma_poll_transfer(WK_HERE, dma, bytes)

WK_MUST_USE wk_poll wk_dma_poll_transfer(wk_frame *frame, wk_dma *dma, uint32_t bytes);

#endif
