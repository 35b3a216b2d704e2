// One run, exactly: its seed, and each *turn* at which it did not go the usual way.
#ifndef WK_ROUTE_H
#define WK_ROUTE_H

#include "hal_sim/choice.h"
#include "sim/firmware/firmware.h"

// Choices are counted for each actor apart, so that leaving one turn out moves few of the others.
typedef struct {
    wk_choice_kind kind;
    wk_id who;      // whose draw, access or interrupt; none for the other kinds
    uint64_t count; // how many such choices came before it
    int64_t answer; // the number drawn, or the name of what went first: `timer` for time itself

    // Only for telling of it.
    wk_time now;
    uint32_t site;
    bool is_time;
} wk_turn;

typedef struct {
    uint64_t seed;
    GArray *turns; // of wk_turn, in the order of the run
} wk_route;

wk_route wk_route_new(uint64_t seed);
wk_route wk_route_copy(const wk_route *route);
void wk_route_clear(wk_route *route);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(wk_route, wk_route_clear)

static inline const wk_turn *wk_route_turn(const wk_route *route, guint index) {
    return &g_array_index(route->turns, wk_turn, index);
}

uint32_t wk_route_count_preemptions(const wk_route *route);

// For people: a line for the whole, and one for each turn. The route is one that a run has
// recorded.
void wk_route_append_story(const wk_route *route, const wk_scenario *scenario,
                           const wk_firmware *firmware, GString *out);

#endif
