// The head of the stream of events, and the findings that end a run.
#ifndef WK_STREAM_H
#define WK_STREAM_H

#include "sim/judge/shortcut.h"
#include "sim/run/system.h"

static inline wk_scene *wk_this_scene(void) {
    return wk_this_cpu.context;
}

// Tells each scene which events it may enter in the ledger itself.
void wk_choose_shortcuts(wk_run *run);

void wk_emit_in_full(wk_run *run, wk_event *event);

// The event comes in pieces, so that its sender needs no stack frame. `kind_and_detail` has the
// kind in its low byte.
void wk_emit_pieces(const wk_scene *scene, int64_t value, wk_id who, wk_id object, uint32_t other,
                    uint32_t kind_and_detail);

// Stamps the event with the time and the core, and hands it to the judge.
WK_INLINE void wk_emit(const wk_scene *scene, wk_event event) {
    if (!WK_RARELY(!scene->shortcuts[event.kind] || wk_is_suspicious(&event))) {
        event.t = *wk_this_cpu.clock;
        if (wk_ledger_record_routine(scene->ledger, scene->account, &event)) return;
    }
    wk_emit_pieces(scene, event.value, event.who, event.object, event.other,
                   event.kind | (uint32_t)event.detail << 8);
}

void wk_emit_finding(const wk_scene *scene, wk_finding_kind kind, wk_event finding);
void wk_end_with(const wk_scene *scene, wk_finding_kind kind, wk_event finding);

constexpr int WK_LIVELOCK_SPINS = 1'000'000;

void wk_end_with_livelock(wk_id who);

static inline void wk_count_spin(wk_spin_count *spins, wk_id who) {
    const wk_time now = wk_port_now();
    spins->count = spins->instant == now ? spins->count + 1 : 1;
    spins->instant = now;
    if (WK_RARELY(spins->count == WK_LIVELOCK_SPINS)) wk_end_with_livelock(who);
}

// Counts one pass of a loop, and gives false once the run is over. On a live core time passes by
// itself, but the world's clock stands still during its turn.
static inline bool wk_count_pass(const wk_actor *actor) {
    if (WK_RARELY(wk_this_cpu.live) && actor->id != WK_ID_WORLD) return true;
    wk_count_spin(&actor->run->passes, actor->id);
    return !actor->run->ended_early;
}

#endif
