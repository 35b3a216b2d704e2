// A UART with a FIFO in each direction. A byte takes ten bit times on the wire, and one that
// arrives while the receive FIFO is full is lost: an overrun.
#ifndef WK_UART_H
#define WK_UART_H

#include "hal_sim/chip.h"

typedef struct {
    wk_channel received;
    uint32_t baud, fifo;
    uint32_t overruns;
    wk_ring wire;     // what the outside world has yet to get across
    wk_ring outgoing; // the first is on its way out
    wk_list senders;
    wk_countdown receiver, transmitter;
    wk_line *line;         // raised for each byte that arrives
    wk_countdown *request; // a DMA that waits for the next byte
} wk_uart;

#define WK_UART(bits_per_second, depth) {.baud = (bits_per_second), .fifo = (depth)}

enum { WK_UART_WIRE = 1 << 16 };

static inline size_t wk_uart_room(uint32_t fifo) {
    return 2 * (size_t)fifo + 1 + WK_UART_WIRE;
}

// `room` has wk_uart_room(fifo) bytes.
void wk_uart_init(wk_uart *uart, uint32_t baud, uint32_t fifo, uint8_t *room);
void wk_uart_connect(wk_uart *uart, wk_line *line);

// Awaitables, which take turns and cancel as a channel's do. A send is over once its byte is in
// the FIFO.
#define wk_uart_recv(uart, byte) wk_uart_poll_recv(WK_HERE, uart, byte)
#define wk_uart_send(uart, byte) wk_uart_poll_send(WK_HERE, uart, byte)

// These never wait, so handlers may call them.
#define wk_uart_try_recv(uart, byte) (wk_uart_poll_recv(NULL, uart, byte) == WK_READY)
#define wk_uart_try_send(uart, byte) (wk_uart_poll_send(NULL, uart, byte) == WK_READY)

WK_MUST_USE wk_poll wk_uart_poll_recv(wk_frame *frame, wk_uart *uart, uint8_t *byte);
WK_MUST_USE wk_poll wk_uart_poll_send(wk_frame *frame, wk_uart *uart, uint8_t byte);

// How many bytes have been lost since boot.
uint32_t wk_uart_overruns(const wk_uart *uart);

// For the far end of the wire: the byte arrives after those given before it.
void wk_uart_feed(wk_uart *uart, uint8_t byte);

#endif
