#include "hal_sim/devices/dma.h"

static void cancel_move(wk_frame *frame);

// With the lock held. Only its own task knows the buffers of a move, so that is woken to give them.
static void start_first(wk_dma *dma) {
    const wk_frame *first = dma->transfers.first ? wk_waiter_frame(dma->transfers.first) : nullptr;
    wk_time due = WK_NEVER;
    if (first && first->waiter.cancel == cancel_move) {
        wk_task_wake_locked(first->task);
    } else if (first) {
        due = wk_after(wk_time_scale(dma->per_byte, first->waiter.ticket));
    }
    if (dma->uart) dma->uart->request = nullptr;
    dma->uart = nullptr;
    dma->left = 0;
    dma->complete = false;
    wk_countdown_set(&dma->engine, due);
}

static void move_byte(wk_dma *dma) {
    uint8_t byte = 0;
    if (dma->uart) {
        const bool has_byte = wk_uart_try_recv(dma->uart, &byte);
        dma->uart->request = has_byte ? nullptr : &dma->engine;
        if (!has_byte) return;
    } else {
        byte = *dma->from++;
    }
    if (dma->to) *dma->to++ = byte;
    if (--dma->left) wk_countdown_set(&dma->engine, wk_after(dma->per_byte));
}

static void on_engine(wk_countdown *engine) {
    wk_dma *const dma = WK_CONTAINER_OF(engine, wk_dma, engine);
    if (dma->left) move_byte(dma);
    if (dma->left) return;
    dma->complete = true;
    wk_line_raise(&dma->line);
}

static void on_interrupt(wk_line *line) {
    wk_dma *const dma = WK_CONTAINER_OF(line, wk_dma, line);
    const wk_key key = wk_port_lock();
    // The transfer may have been cancelled since this handler was entered.
    if (dma->complete) {
        wk_wake_waiter(wk_waiter_frame(wk_list_take_first(&dma->transfers)));
        start_first(dma);
    }
    wk_port_unlock(key);
}

void wk_dma_init(wk_dma *dma, wk_chip *chip, uint8_t core, wk_tier tier, wk_time per_byte) {
    *dma = (wk_dma){.engine.expire = on_engine, .per_byte = per_byte, .tier = tier, .core = core};
    wk_chip_add_handler(chip, &dma->line, core, tier, on_interrupt);
}

static void cancel(wk_frame *frame) {
    wk_dma *const dma = frame->waiter.object;
    const wk_key key = wk_port_lock();
    const bool in_progress = !frame->woken && wk_is_turn_of(&dma->transfers, frame);
    if (!frame->woken) wk_list_remove(&dma->transfers, &frame->waiter.link);
    wk_port_trace(WK_TRACE_WAKER_DROPPED, frame, dma, 0);
    if (in_progress) {
        wk_line_clear(&dma->line);
        start_first(dma);
    }
    wk_port_unlock(key);
}

// A waiter with this function is a move.
static void cancel_move(wk_frame *frame) {
    cancel(frame);
}

// With the lock held. Gives true once the transfer is done.
static bool wait_for_end(wk_frame *frame, wk_dma *dma, uint32_t bytes,
                         void (*on_cancel)(wk_frame *)) {
    WK_REQUIRE(dma->engine.expire, "a dma needs a WK_NAME before it is used");
    const bool fresh = !wk_waits_on(frame, dma);
    const bool done = !fresh && frame->woken;
    if (done) {
        wk_port_trace(WK_TRACE_TRANSFERRED, dma, nullptr, frame->waiter.ticket);
        wk_frame_end_wait(frame);
    } else {
        if (fresh) {
            wk_port_trace(WK_TRACE_TRANSFER, dma, nullptr, bytes);
            frame->waiter.ticket = bytes;
        }
        wk_wait_in(&dma->transfers, frame, dma, on_cancel);
    }
    return done;
}

wk_poll wk_dma_poll_transfer(wk_frame *frame, wk_dma *dma, uint32_t bytes) {
    const wk_key key = wk_port_lock();
    const bool was_idle = !dma->transfers.first;
    const bool done = wait_for_end(frame, dma, bytes, cancel);
    if (!done && was_idle) start_first(dma);
    wk_port_unlock(key);
    return done ? WK_READY : WK_PENDING;
}

wk_poll wk_dma_poll_move(wk_frame *frame, wk_dma *dma, void *to, const void *from, wk_uart *uart,
                         uint32_t bytes) {
    if (!(wk_frame_is_waiting(frame) ? frame->waiter.ticket : bytes)) {
        return wk_dma_poll_transfer(frame, dma, 0);
    }
    const wk_key key = wk_port_lock();
    const bool done = wait_for_end(frame, dma, bytes, cancel_move);
    if (!done && wk_is_turn_of(&dma->transfers, frame) && !dma->left && !dma->complete) {
        dma->to = to;
        dma->from = from;
        dma->uart = uart;
        dma->left = frame->waiter.ticket;
        wk_countdown_set(&dma->engine, wk_after(dma->per_byte));
    }
    wk_port_unlock(key);
    return done ? WK_READY : WK_PENDING;
}
