// A DMA channel and its driver: the textbook life of a waker. A task starts a transfer and leaves
// its waker; the hardware works alone; its interrupt handler wakes the task.
#ifndef WK_DMA_H
#define WK_DMA_H

#include "hal_sim/devices/uart.h"

typedef struct {
    wk_line line;
    wk_countdown engine;
    wk_time per_byte;
    bool complete;
    wk_list transfers; // the first is in progress; each waiter's ticket is its size
    // While real bytes are being moved: the next one's places, and how many are left.
    uint8_t *to;
    const uint8_t *from;
    wk_uart *uart; // in place of `from`
    uint32_t left;
    wk_tier tier; // of its interrupt
    uint8_t core;
} wk_dma;

// WK_DMA(100, 2), or WK_DMA(100, 2, .core = 1): the nanoseconds that a byte takes, and the tier.
#define WK_DMA(nanoseconds, ...) {.per_byte = (nanoseconds), .tier = __VA_ARGS__}

void wk_dma_init(wk_dma *dma, wk_chip *chip, uint8_t core, wk_tier tier, wk_time per_byte);

// Awaitable. Transfers take turns. Cancelling one aborts it, and its interrupt.
#define wk_dma_transfer(dma, bytes) wk_dma_poll_transfer(WK_HERE, dma, bytes)

WK_MUST_USE wk_poll wk_dma_poll_transfer(wk_frame *frame, wk_dma *dma, uint32_t bytes);

// Awaitables too, which move real bytes, one at a time, while the cores go on. Until they are ready
// or cancelled, the buffers are the DMA's. A read takes each byte as soon as it is in the FIFO.
#define wk_dma_copy(dma, to, from, bytes) wk_dma_poll_move(WK_HERE, dma, to, from, NULL, bytes)
#define wk_dma_read(dma, to, uart, bytes) wk_dma_poll_move(WK_HERE, dma, to, NULL, uart, bytes)

// With no `to`, the bytes are thrown away.
WK_MUST_USE wk_poll wk_dma_poll_move(wk_frame *frame, wk_dma *dma, void *to, const void *from,
                                     wk_uart *uart, uint32_t bytes);

#endif
