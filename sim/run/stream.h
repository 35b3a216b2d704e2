// The head of the stream of events, and the findings that end a run.
#ifndef WK_STREAM_H
#define WK_STREAM_H

#include "sim/judge/shortcut.h"
#include "sim/run/system.h"

static inline wk_scene *wk_this_scene(void) {
    return wk_this_cpu.context;
}

void wk_emit_in_full(wk_run *run, wk_event *event);

// Stamps the event with the time and the core, and hands it to the judge.
WK_INLINED void wk_emit(const wk_scene *scene, wk_event event) {
    wk_run *const run = scene->run;
    event.core = scene->core;
    if (!WK_RARELY(wk_this_cpu.live || run->ended_early)) {
        event.t = *wk_this_cpu.clock;
        if (wk_judge_try_shortcut(run->judge, &event)) return;
    }
    // A copy, so that the path above can keep the event in registers.
    wk_emit_in_full(run, &(wk_event){.value = event.value,
                                     .who = event.who,
                                     .object = event.object,
                                     .other = event.other,
                                     .kind = event.kind,
                                     .core = event.core,
                                     .detail = event.detail});
}

void wk_emit_finding(const wk_scene *scene, wk_finding_kind kind, wk_event finding);
void wk_end_with(const wk_scene *scene, wk_finding_kind kind, wk_event finding);

enum { WK_LIVELOCK_SPINS = 1000000 };

static inline void wk_count_spin(wk_spin_count *spins, wk_id who) {
    const wk_time now = wk_port_now();
    spins->count = spins->instant == now ? spins->count + 1 : 1;
    spins->instant = now;
    if (WK_RARELY(spins->count == WK_LIVELOCK_SPINS)) {
        wk_end_with(wk_this_scene(), WK_FINDING_LIVELOCK, (wk_event){.who = who});
    }
}

// Counts one pass of a loop, and gives false once the run is over. On a live core time passes by
// itself, but the world's clock stands still during its turn.
static inline bool wk_count_pass(const wk_actor *actor) {
    if (WK_RARELY(wk_this_cpu.live) && actor->id != WK_ID_WORLD) return true;
    wk_count_spin(&actor->run->passes, actor->id);
    return !actor->run->ended_early;
}

#endif
