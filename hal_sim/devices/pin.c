#include "hal_sim/devices/pin.h"

static wk_broadcast *edge_for(wk_pin *pin, wk_pin_event event) {
    if (event == WK_PIN_ANY) return &pin->either;
    return event == WK_PIN_HIGH || event == WK_PIN_RISING ? &pin->rising : &pin->falling;
}

void wk_pin_connect(wk_pin *pin, wk_line *line, wk_pin_event edge) {
    const wk_key key = wk_port_lock();
    pin->line = line;
    pin->edge = edge;
    wk_port_unlock(key);
}

bool wk_pin_get(const wk_pin *pin) {
    const wk_key key = wk_port_lock();
    const bool level = pin->level;
    wk_port_unlock(key);
    return level;
}

void wk_pin_set(wk_pin *pin, bool level) {
    const wk_key key = wk_port_lock();
    const bool changed = pin->level != level;
    pin->level = level;
    wk_port_trace(WK_TRACE_PIN, pin, nullptr, level);
    if (changed) {
        // Hardware wakes all its waiters in one instant, so these may not let go of the lock.
        wk_broadcast_wake_all(level ? &pin->rising : &pin->falling, true);
        wk_broadcast_wake_all(&pin->either, true);
        const wk_broadcast *opposite = level ? &pin->falling : &pin->rising;
        if (pin->line && edge_for(pin, pin->edge) != opposite) wk_line_raise(pin->line);
    }
    wk_port_unlock(key);
}

void wk_pin_toggle(wk_pin *pin) {
    const wk_key key = wk_port_lock();
    wk_pin_set(pin, !pin->level);
    wk_port_unlock(key);
}

wk_poll wk_pin_poll_wait(wk_frame *frame, wk_pin *pin, wk_pin_event event) {
    wk_broadcast *const edge = edge_for(pin, event);
    const wk_key key = wk_port_lock();
    const bool happened =
        event == (pin->level ? WK_PIN_HIGH : WK_PIN_LOW) || wk_broadcast_has_reached(edge, frame);
    if (happened) {
        wk_port_trace(WK_TRACE_PIN_SEEN, pin, nullptr, pin->level);
        wk_broadcast_end_wait(edge, frame, key);
    } else if (frame) {
        wk_broadcast_wait(edge, frame, key);
    }
    wk_port_unlock(key);
    return happened ? WK_READY : WK_PENDING;
}
