// Finds who may care about an event, without trying every pattern on it.
#ifndef WK_SIEVE_H
#define WK_SIEVE_H

#include "sim/scenario/scenario.h"

// Listeners are numbers, from 0. Each is filed under a name that its pattern needs, if there is
// one.
typedef struct {
    const wk_scenario *scenario;
    GArray *by_kind[WK_EVENT_KIND_COUNT]; // of uint32_t, in rising order; null for none
    GArray **by_name;                     // the same, by spelling
    uint32_t *found;
    bool mentioned[WK_EVENT_KIND_COUNT];
} wk_sieve;

void wk_sieve_init(wk_sieve *sieve, const wk_scenario *scenario, uint32_t listener_count);
void wk_sieve_clear(wk_sieve *sieve);

// Add listeners in rising order. `name` is the event's `who` or `object`, or WK_ID_NONE for any.
void wk_sieve_add(wk_sieve *sieve, uint32_t listener, wk_event_kind kind, wk_id name);
void wk_sieve_add_pattern(wk_sieve *sieve, uint32_t listener, const wk_pattern *pattern);

// Fills `found`, in rising order and with no repeats, and returns how many there are.
uint32_t wk_sieve_find(wk_sieve *sieve, const wk_event *event);

#endif
