// Carries a live run's events from the cores, which must never wait for an output, to the host's
// thread. When it overflows it drops events, and later says how many.
#ifndef WK_RELAY_H
#define WK_RELAY_H

#include "sim/trace/event.h"

typedef struct wk_relay wk_relay;

wk_relay *wk_relay_new(wk_sink out);
void wk_relay_free(wk_relay *relay);

// For one thread at a time. Gives true when the host should be told to come and drain it.
bool wk_relay_put(wk_relay *relay, const wk_event *event);

// On the host's thread: passes on the events that were in it when called.
void wk_relay_drain(wk_relay *relay);

// Whether the host should drain it again, and not wait to be told.
bool wk_relay_is_filling(const wk_relay *relay);

// Once the cores have stopped: drains it, and from then on passes each event straight through.
void wk_relay_open(wk_relay *relay);

#endif
