#include "watch.h"

void wk_watch_send_sized(wk_watch *watch, const void *item, size_t size) {
    wk_require_size(size, watch->item_size);
    const wk_key key = wk_port_lock();
    __builtin_memcpy(watch->item, item, size);
    watch->filled = true;
    wk_trace_item(WK_TRACE_SEND, watch, item, size, 1);
    wk_broadcast_wake_all(&watch->readers, key);
    wk_port_unlock(key);
}

wk_poll wk_watch_poll_recv(wk_frame *frame, wk_watch *watch, wk_watch_reader *reader, void *item,
                           size_t size) {
    wk_require_size(size, watch->item_size);
    const wk_key key = wk_port_lock();
    const bool changed = watch->filled && reader->round != watch->readers.round;
    if (changed) {
        reader->round = watch->readers.round;
        __builtin_memcpy(item, watch->item, size);
        wk_trace_item(WK_TRACE_RECV, watch, item, size, 1);
        wk_broadcast_end_wait(&watch->readers, frame, key);
    } else if (frame) {
        wk_broadcast_wait(&watch->readers, frame, key);
    }
    wk_port_unlock(key);
    return changed ? WK_READY : WK_PENDING;
}

void wk_watch_clear(wk_watch *watch) {
    const wk_key key = wk_port_lock();
    watch->filled = false;
    wk_trace(WK_TRACE_CLEAR, watch);
    wk_port_unlock(key);
}
