#include "sim/run/stream.h"

#include "sim/firmware/running/stall.h"

// A live run has none, since its events need the lock, and nor has one that has ended.
void wk_choose_shortcuts(wk_run *run) {
    if (run->options.live) return;
    for (uint32_t core = 0; core <= WK_WORLD; core++) {
        wk_scene *const scene = &run->scenes[core];
        scene->ledger = &run->judge->ledger;
        scene->account = wk_ledger_core(scene->ledger, scene->core);
        for (wk_event_kind kind = 0; kind < WK_EVENT_KIND_COUNT; kind++) {
            scene->shortcuts[kind] = !run->ended_early && !run->judge->needs_thought[kind];
        }
    }
}

// The lock puts the events of all tiers and cores in one order, each cause before its effect.
void wk_emit_in_full(wk_run *run, wk_event *event) {
    const wk_key key = wk_lock_quietly();
    if (run->options.firmware) {
        wk_crash_need_stack();
        wk_stall_check();
    }
    event->t = wk_chip_now(run->chip);
    if (!run->ended_early) wk_judge_accept(run->judge, event);
    wk_port_unlock(key);
}

void wk_emit_pieces(const wk_scene *scene, int64_t value, wk_id who, wk_id object, uint32_t other,
                    uint32_t kind_and_detail) {
    wk_emit_in_full(scene->run, &(wk_event){.value = value,
                                            .who = who,
                                            .object = object,
                                            .other = other,
                                            .kind = (uint8_t)kind_and_detail,
                                            .core = scene->core,
                                            .detail = (uint8_t)(kind_and_detail >> 8)});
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
    wk_choose_shortcuts(run);
    wk_chip_halt();
    wk_port_unlock(key);
}

void wk_end_with_livelock(wk_id who) {
    wk_end_with(wk_this_scene(), WK_FINDING_LIVELOCK, (wk_event){.who = who});
}
