#include "sim/run/relay.h"

#include <glib.h>
#include <stdatomic.h>
#include <string.h>

// The reserve is for faults and findings, which matter more than the events around them.
constexpr int CAPACITY = 1 << 18;
constexpr int RESERVE = 1 << 12;
constexpr int HIGH_WATER = CAPACITY / 4;

// For the copies of what firmware prints.
constexpr int TEXT_BYTES = 16 << 20;

struct wk_relay {
    wk_sink out;
    bool open;
    wk_event lost; // its value counts the events dropped since the last that fitted
    _Atomic uint64_t written, read, text_bytes;
    wk_event ring[CAPACITY];
};

wk_relay *wk_relay_new(wk_sink out) {
    wk_relay *const relay = g_new0(wk_relay, 1);
    relay->out = out;
    relay->lost = (wk_event){.kind = WK_EVENT_LOST, .who = WK_ID_WORLD, .core = WK_NO_CORE};
    return relay;
}

static void drop_text(wk_relay *relay, const wk_event *event) {
    if (!event->has_text) return;
    relay->text_bytes -= strlen(event->text);
    g_free((void *)event->text);
}

void wk_relay_free(wk_relay *relay) {
    if (!relay) return;
    for (uint64_t i = relay->read; i != relay->written; i++)
        drop_text(relay, &relay->ring[i % CAPACITY]);
    g_free(relay);
}

static void push(wk_relay *relay, const wk_event *event) {
    const uint64_t written = atomic_load_explicit(&relay->written, memory_order_relaxed);
    wk_event *const copy = &relay->ring[written % CAPACITY];
    *copy = *event;
    if (event->has_text) {
        copy->text = g_strdup(event->text);
        relay->text_bytes += strlen(event->text);
    }
    atomic_store_explicit(&relay->written, written + 1, memory_order_release);
}

bool wk_relay_put(wk_relay *relay, const wk_event *event) {
    if (relay->open) {
        relay->out.accept(relay->out.context, event);
        return false;
    }
    const uint64_t length = relay->written - relay->read;
    const bool precious = event->kind == WK_EVENT_FAULT || event->kind == WK_EVENT_FINDING;
    // After a gap it waits for plenty of room, since a few long stretches tell more than many
    // scraps.
    const uint64_t usual_limit = relay->lost.value ? CAPACITY / 2 : CAPACITY - RESERVE;
    const bool text_fits = !event->has_text || precious || relay->text_bytes < TEXT_BYTES;
    if (length + 2 > (precious ? CAPACITY : usual_limit) || !text_fits) {
        relay->lost.value++;
        relay->lost.t = event->t;
        return relay->lost.value == 1;
    }
    if (relay->lost.value) push(relay, &relay->lost);
    relay->lost.value = 0;
    push(relay, event);
    return length == HIGH_WATER;
}

void wk_relay_drain(wk_relay *relay) {
    const uint64_t written = relay->written;
    for (uint64_t read = relay->read; read != written; read++) {
        relay->out.accept(relay->out.context, &relay->ring[read % CAPACITY]);
        drop_text(relay, &relay->ring[read % CAPACITY]);
        atomic_store_explicit(&relay->read, read + 1, memory_order_release);
    }
}

bool wk_relay_is_filling(const wk_relay *relay) {
    return relay->written - relay->read >= HIGH_WATER;
}

void wk_relay_open(wk_relay *relay) {
    wk_relay_drain(relay);
    relay->open = true;
    if (relay->lost.value) wk_relay_put(relay, &relay->lost);
}
