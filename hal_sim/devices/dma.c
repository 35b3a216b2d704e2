#include "hal_sim/devices/dma.h"

// With the lock held.
static void start_first(wk_dma *dma) {
    wk_time due = WK_NEVER;
    if (dma->transfers.first) {
        const uint32_t bytes = wk_waiter_frame(dma->transfers.first)->waiter.ticket;
        due = wk_after(wk_time_scale(dma->per_byte, bytes));
    }
    dma->complete = false;
    wk_countdown_set(&dma->engine, due);
}

static void on_last_byte(wk_countdown *engine) {
    wk_dma *const dma = WK_CONTAINER_OF(engine, wk_dma, engine);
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
    *dma = (wk_dma){.engine.expire = on_last_byte, .per_byte = per_byte};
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

wk_poll wk_dma_poll_transfer(wk_frame *frame, wk_dma *dma, uint32_t bytes) {
    const wk_key key = wk_port_lock();
    const bool fresh = !wk_waits_on(frame, dma);
    const bool done = !fresh && frame->woken;
    if (done) {
        wk_port_trace(WK_TRACE_TRANSFERRED, dma, NULL, frame->waiter.ticket);
        wk_frame_end_wait(frame);
    } else {
        if (fresh) {
            wk_port_trace(WK_TRACE_TRANSFER, dma, NULL, bytes);
            frame->waiter.ticket = bytes;
        }
        wk_wait_in(&dma->transfers, frame, dma, cancel);
        if (fresh && wk_is_turn_of(&dma->transfers, frame)) start_first(dma);
    }
    wk_port_unlock(key);
    return done ? WK_READY : WK_PENDING;
}
