// One run of a scenario: the core on a simulated chip, giving a stream of events.
#ifndef WK_RUN_H
#define WK_RUN_H

#include "sim/firmware/firmware.h"
#include "sim/judge/judge.h"

typedef struct wk_run wk_run;
typedef struct wk_guide wk_guide;

typedef struct {
    bool live;
    bool patient;          // a live run's clock waits for its cores: see wk_chip_config
    wk_firmware *firmware; // which has loaded this scenario, or null
    wk_time duration;
    uint64_t seed;
    wk_sink sink; // called only inside wk_run_advance, on its thread; `accept` may be null
    // Virtual time only, or null. It varies the run, so expectations of an exact time are skipped.
    wk_guide *guide;
} wk_run_options;

// The scenario must outlive the run. A live run's clock starts at the first wk_run_advance.
wk_run *wk_run_new(const wk_scenario *scenario, const wk_run_options *options);
void wk_run_free(wk_run *run);

// Delivers the events up to `until`, and returns false once it has delivered `end`. In virtual time
// it simulates that far; a live run goes on by itself, and this blocks until its clock is there.
bool wk_run_advance(wk_run *run, wk_time until);

// For a run with a guide, in place of wk_run_advance: makes the whole run, from boot, with this
// seed and this guide. Firmware starts afresh each time, and is left so by wk_run_free.
const wk_judge *wk_run_again(wk_run *run, uint64_t seed, wk_guide *guide);

// The run's clock.
wk_time wk_run_now(const wk_run *run);

// For a sink: makes wk_run_advance return early, before the clock next moves.
void wk_run_pause(wk_run *run);

// Ends the run soon, as `interrupted`; wk_run_advance then delivers the rest. Safe in a sink and in
// a signal handler.
void wk_run_interrupt(wk_run *run);

// Has the outside world take one step, which holds no lists, as soon as it can.
void wk_run_act(wk_run *run, const wk_step *step);

// To be read once the run has ended.
const wk_judge *wk_run_judge(const wk_run *run);

#endif
