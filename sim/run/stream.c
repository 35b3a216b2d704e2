// The head of the stream of events, and the findings that end a run.
#include "sim/run/system.h"

enum { LIVELOCK_SPINS = 1000000 };

static void deliver(wk_run *run, wk_event *event, wk_time now) {
    event->t = now;
    if (!run->ended_early) wk_judge_accept(run->judge, event);
}

void wk_emit(const wk_scene *scene, wk_event event) {
    wk_run *const run = scene->run;
    event.core = scene->core;
    if (!WK_RARELY(run->options.live)) {
        deliver(run, &event, wk_port_now());
        return;
    }
    // The lock puts the events of all tiers and cores in one order, each cause before its effect.
    const wk_key key = wk_port_lock();
    const wk_time now = wk_chip_now(run->chip);
    if (now <= run->options.duration) deliver(run, &event, now);
    wk_port_unlock(key);
}

void wk_emit_finding(const wk_scene *scene, wk_finding_kind kind, wk_event finding) {
    finding.kind = WK_EVENT_FINDING;
    finding.detail = (uint8_t)kind;
    wk_emit(scene, finding);
}

void wk_end_with(const wk_scene *scene, wk_finding_kind kind, wk_event finding) {
    wk_run *const run = scene->run;
    const wk_key key = wk_port_lock();
    wk_emit_finding(scene, kind, finding);
    if (!run->ended_early) run->end = wk_chip_now(run->chip);
    run->ended_early = true;
    wk_chip_halt();
    wk_port_unlock(key);
}

bool wk_count_spin(wk_run *run, wk_spin_count *spins, wk_id who) {
    const wk_time now = wk_port_now();
    spins->count = spins->instant == now ? spins->count + 1 : 1;
    spins->instant = now;
    if (WK_RARELY(spins->count == LIVELOCK_SPINS)) {
        wk_end_with(wk_this_scene(), WK_FINDING_LIVELOCK, (wk_event){.who = who});
    }
    return !run->ended_early;
}

// On a live core, time passes by itself. The world's clock stands still during its turn.
bool wk_count_pass(const wk_actor *actor) {
    wk_run *const run = actor->run;
    if (run->options.live && actor->id != WK_ID_WORLD) return true;
    return wk_count_spin(run, &run->passes, actor->id);
}
