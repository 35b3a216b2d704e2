#include "sim/run/stream.h"

#include "sim/firmware/running/stall.h"

// The lock puts the events of all tiers and cores in one order, each cause before its effect.
void wk_emit_in_full(wk_run *run, wk_event *event) {
    const wk_key key = wk_port_lock();
    if (run->options.firmware) {
        wk_crash_need_stack();
        wk_stall_check();
    }
    event->t = wk_chip_now(run->chip);
    if (!run->ended_early) wk_judge_accept(run->judge, event);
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
