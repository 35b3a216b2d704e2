#include "hal_sim/devices/uart.h"

// A start bit, eight of data, and a stop bit.
constexpr int BITS_A_BYTE = 10;

static void time_next_byte(const wk_uart *uart, wk_countdown *countdown) {
    wk_countdown_set(countdown, wk_after((wk_seconds(BITS_A_BYTE) + uart->baud - 1) / uart->baud));
}

static void on_arrival(wk_countdown *receiver) {
    wk_uart *const uart = WK_CONTAINER_OF(receiver, wk_uart, receiver);
    const uint8_t *byte = wk_ring_pop(&uart->wire, 1, false);
    if (!wk_channel_post(&uart->received, byte)) uart->overruns++;
    if (uart->wire.length) time_next_byte(uart, receiver);
    if (uart->request) wk_countdown_set(uart->request, wk_now());
    if (uart->line) wk_line_raise(uart->line);
}

static void offer_turn(const wk_uart *uart) {
    if (!wk_ring_is_full(&uart->outgoing)) wk_wake_first(&uart->senders);
}

static void on_departure(wk_countdown *transmitter) {
    wk_uart *const uart = WK_CONTAINER_OF(transmitter, wk_uart, transmitter);
    const uint8_t *byte = wk_ring_pop(&uart->outgoing, 1, false);
    wk_port_trace(WK_TRACE_TRANSMIT, uart, nullptr, *byte);
    if (uart->outgoing.length) time_next_byte(uart, transmitter);
    offer_turn(uart);
}

static wk_ring ring_of_bytes(uint8_t *room, uint32_t capacity) {
    return (wk_ring){.items = room, .item_size = 1, .capacity = capacity};
}

// The outgoing ring stands for the FIFO and the shift register together.
void wk_uart_init(wk_uart *uart, uint32_t baud, uint32_t fifo, uint8_t *room) {
    *uart = (wk_uart){.received = {.ring = ring_of_bytes(room, fifo), .full = WK_FULL_DROP},
                      .baud = baud,
                      .fifo = fifo,
                      .wire = ring_of_bytes(room + fifo, WK_UART_WIRE),
                      .outgoing = ring_of_bytes(room + fifo + WK_UART_WIRE, fifo + 1),
                      .receiver.expire = on_arrival,
                      .transmitter.expire = on_departure};
}

static wk_key lock(const wk_uart *uart) {
    WK_REQUIRE(uart->wire.items, "a uart needs a WK_NAME before it is used");
    return wk_port_lock();
}

void wk_uart_connect(wk_uart *uart, wk_line *line) {
    const wk_key key = lock(uart);
    uart->line = line;
    wk_port_unlock(key);
}

wk_poll wk_uart_poll_recv(wk_frame *frame, wk_uart *uart, uint8_t *byte) {
    const wk_key key = lock(uart);
    const wk_poll result = wk_channel_poll_recv(frame, &uart->received, WK_ITEM(byte));
    wk_port_unlock(key);
    return result;
}

static void cancel_send(wk_frame *frame) {
    wk_uart *const uart = frame->waiter.object;
    const wk_key key = wk_port_lock();
    wk_give_up_turn(&uart->senders, frame);
    offer_turn(uart);
    wk_port_unlock(key);
}

wk_poll wk_uart_poll_send(wk_frame *frame, wk_uart *uart, uint8_t byte) {
    const wk_key key = lock(uart);
    const bool served = !wk_ring_is_full(&uart->outgoing) && wk_is_turn_of(&uart->senders, frame);
    if (served) {
        if (!uart->outgoing.length) time_next_byte(uart, &uart->transmitter);
        wk_ring_push(&uart->outgoing, &byte, 1, false);
        // The byte's own event comes later, as it leaves, so this one ends the wait.
        if (wk_waits_on(frame, uart)) wk_port_trace(WK_TRACE_WAKER_DROPPED, frame, uart, 0);
        wk_end_turn(&uart->senders, frame, uart);
        offer_turn(uart);
    } else if (frame) {
        wk_wait_in(&uart->senders, frame, uart, cancel_send);
    }
    wk_port_unlock(key);
    return served ? WK_READY : WK_PENDING;
}

uint32_t wk_uart_overruns(const wk_uart *uart) {
    const wk_key key = lock(uart);
    const uint32_t overruns = uart->overruns;
    wk_port_unlock(key);
    return overruns;
}

void wk_uart_feed(wk_uart *uart, uint8_t byte) {
    const wk_key key = lock(uart);
    if (wk_ring_is_full(&uart->wire)) {
        wk_port_trace(WK_TRACE_DROP, uart, &byte, uart->received.ring.length);
    } else {
        if (!uart->wire.length) time_next_byte(uart, &uart->receiver);
        wk_ring_push(&uart->wire, &byte, 1, false);
    }
    wk_port_unlock(key);
}
