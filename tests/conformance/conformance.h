// One suite for every port. It uses nothing but wk_start.h, and what a wk_test_machine gives.
#ifndef WK_CONFORMANCE_H
#define WK_CONFORMANCE_H

#include <wk_start.h>

typedef struct {
    uint8_t core_count;
    void (*print)(const char *text);
    uint32_t (*centiseconds)(void); // by a clock other than the port's, if there is one
    void (*finish)(bool ok);
} wk_test_machine;

// Set this, and then start the machine with the function.
extern const wk_test_machine *wk_machine_under_test;
void wk_conformance_boot(void);

// The rest is for the trials.

// `low` and `peer` share a tier. The last two are on core 1, where there is one.
extern struct wk_lines {
    wk_chip_executor main, low, peer, high, far_main, far_high;
    wk_line urgent; // above them all; it notes 'u'
} wk_lines;

// A trial runs on `main`, and passes if the letters noted meanwhile are those of `story`.
struct trial {
    wk_frame frame;
    WK_ARMS(2) arms;
    wk_ticker ticker;
    wk_time began;
    uint32_t count, value;
};

typedef struct {
    const char *name;
    wk_poll_fn *run;
    const char *story;
} wk_trial;

// Each ends in one with no name.
extern const wk_trial wk_preemption_trials[], wk_timer_trials[], wk_supervisor_trials[],
    wk_two_core_trials[];

// Both are safe from anywhere. A check that fails notes '!'.
void wk_note(char letter);
void wk_check(bool holds);

// Spawns a task that sleeps until `due`, unless that is 0, and then notes the letter.
void wk_note_on(wk_chip_executor *executor, char letter, wk_time due);

#endif
