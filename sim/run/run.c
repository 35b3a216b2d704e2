// A run from beginning to end, as its host sees it.
#include "sim/firmware/running/c_library.h"
#include "sim/run/stream.h"

static void relay_event(void *context, const wk_event *event) {
    const wk_run *run = context;
    if (wk_relay_put(run->relay, event)) wk_chip_pause(run->chip);
}

static wk_chip *new_chip(wk_run *run) {
    const wk_scenario *scenario = run->scenario;
    wk_chip_config config = {.live = run->options.live,
                             .patient = run->options.patient,
                             .core_count = scenario->core_count,
                             .no_doorbell = !scenario->doorbell,
                             .poll_cost = scenario->poll_cost,
                             .irq_cost = scenario->irq_cost,
                             .duration = run->options.duration,
                             .tracers = wk_tracers};
    if (run->options.firmware) {
        config.firmware = wk_firmware_address(run->options.firmware);
        config.on_attach = wk_crash_prepare_thread;
        config.on_panic = wk_crash_on_panic;
        if (!config.live) run->probe = wk_probe_new(run, &config);
    }
    if (run->options.guide) config.chooser = &run->options.guide->chooser;
    for (uint32_t core = 0; core <= WK_WORLD; core++) {
        run->scenes[core] = (wk_scene){.run = run,
                                       .core = core == WK_WORLD ? WK_NO_CORE : (uint8_t)core,
                                       .actors = {WK_ID_WORLD},
                                       .polled = &run->world};
        config.contexts[core] = &run->scenes[core];
    }
    return wk_chip_new(&config);
}

wk_run *wk_run_new(const wk_scenario *scenario, const wk_run_options *options) {
    wk_run *const run = g_new0(wk_run, 1);
    run->scenario = scenario;
    run->options = *options;
    run->world = wk_actor_for(run, WK_ID_WORLD);
    if (options->live && options->sink.accept) run->relay = wk_relay_new(options->sink);
    run->judge = wk_judge_new(scenario, options->live,
                              run->relay ? (wk_sink){relay_event, run} : options->sink);
    if (options->guide) wk_judge_skip_exact_times(run->judge);
    run->chip = new_chip(run);
    wk_choose_shortcuts(run);
    wk_tasks_build(run);
    wk_objects_build(run);
    wk_graph_build(run);
    wk_outside_build(run);
    if (run->probe) wk_probe_attach(run->probe);
    return run;
}

void wk_run_free(wk_run *run) {
    wk_chip_free(run->chip);
    wk_outside_free(run);
    wk_graph_free(run);
    wk_objects_free(run);
    wk_tasks_free(run);
    wk_actor_free(&run->world);
    wk_judge_free(run->judge);
    wk_relay_free(run->relay);
    wk_probe_free(run->probe);
    wk_snapshot_clear(&run->start);
    g_free(run);
}

static void boot(void *argument) {
    wk_run *const run = argument;
    if (run->options.guide) run->options.guide->begin(run->options.guide, run->options.seed);
    wk_emit(wk_this_scene(), (wk_event){.kind = WK_EVENT_SCENARIO, .who = WK_ID_WORLD});
    wk_objects_boot(run);
    wk_graph_boot(run);
    wk_outside_boot(run);
}

// A job that is never finished has no `job` event to be late in. After a crash, frames may be torn.
static void report_overdue_jobs(wk_run *run) {
    if (run->crash.finding.who) return;
    for (uint32_t i = 0; i < run->scenario->task_count; i++) {
        for (const wk_due *due = run->tasks[i].task->dues; due; due = due->next) {
            if (due->time >= run->end) continue;
            wk_judge_accept(run->judge, &(wk_event){.t = run->end,
                                                    .kind = WK_EVENT_FINDING,
                                                    .core = WK_NO_CORE,
                                                    .who = run->tasks[i].actor.id,
                                                    .detail = WK_FINDING_DEADLINE_MISS,
                                                    .value = (int64_t)(run->end - due->time)});
        }
    }
}

static void finish(wk_run *run) {
    wk_end_reason reason = WK_END_FINDING;
    if (!run->ended_early) {
        run->end = wk_chip_now(run->chip);
        const bool cut_short = run->interrupted && run->end < run->options.duration;
        reason = cut_short ? WK_END_INTERRUPTED : WK_END_DURATION;
    }
    run->end = MIN(run->end, run->options.duration);
    run->finished = true;
    if (run->relay) wk_relay_open(run->relay);
    if (run->options.firmware) {
        wk_console_finish(run);
        wk_crash_report(run);
    }
    report_overdue_jobs(run);
    wk_judge_accept(run->judge, &(wk_event){.t = run->end,
                                            .kind = WK_EVENT_END,
                                            .core = WK_NO_CORE,
                                            .who = WK_ID_WORLD,
                                            .detail = (uint8_t)reason});
}

// A live chip also pauses to have its relay drained.
static bool advance_live(wk_run *run, wk_time until) {
    bool going;
    do {
        going = wk_chip_advance(run->chip, wk_relay_is_filling(run->relay) ? 0 : until);
        wk_relay_drain(run->relay);
    } while (going && !run->paused && wk_chip_now(run->chip) < until);
    return going;
}

bool wk_run_advance(wk_run *run, wk_time until) {
    if (run->finished) return false;
    run->paused = false;
    if (!run->booted) wk_chip_as_world(run->chip, boot, run);
    run->booted = true;
    const bool going = run->relay ? advance_live(run, until) : wk_chip_advance(run->chip, until);
    if (!going) finish(run);
    return going;
}

wk_time wk_run_now(const wk_run *run) {
    return run->finished ? run->end : MIN(wk_chip_now(run->chip), run->options.duration);
}

void wk_run_pause(wk_run *run) {
    run->paused = true;
    if (!run->options.live) wk_chip_pause(run->chip);
}

void wk_run_interrupt(wk_run *run) {
    run->interrupted = true;
    wk_chip_stop(run->chip);
}

typedef struct {
    wk_run *run;
    const wk_step *step;
} act;

static void hand_over(void *argument) {
    const act *given = argument;
    wk_outside_act(given->run, given->step);
}

void wk_run_act(wk_run *run, const wk_step *step) {
    if (!run->finished) wk_chip_as_world(run->chip, hand_over, &(act){run, step});
}

const wk_judge *wk_run_judge(const wk_run *run) {
    return run->judge;
}
