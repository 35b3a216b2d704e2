// What the chip asks its chooser. Virtual time crowds into one instant what a real chip spreads
// over some cycles, so each answer here is an order in which a real chip could have done it.
#include "hal_sim/virtual/timeline.h"

// How much time the code between two pieces of work, or two sleeps, may be supposed to take.
enum { MOST_DAWDLING_NS = 10000 };

// A late interrupt comes by itself after this many chances, in case the code is waiting for it.
enum { MOST_CHANCES = 10000 };

typedef struct {
    uint8_t runners[WK_RUNNER_COUNT];
    uint8_t count;
} ballot;

static void add(ballot *options, unsigned runner) {
    options->runners[options->count++] = (uint8_t)runner;
}

static uint8_t runner_of(const wk_line *line) {
    return (uint8_t)(WK_RUNNER_FIRST_LINE + line->number);
}

static uint8_t ask(const wk_core *core, wk_choice_kind kind, const ballot *options, uint32_t site) {
    if (options->count == 1) return options->runners[0];
    wk_chooser *const chooser = core->chip->config.chooser;
    const wk_choice choice = {.kind = kind,
                              .core = core->index,
                              .now = core->chip->now,
                              .last = options->count - 1U,
                              .runners = options->runners,
                              .site = site};
    return options->runners[chooser->choose(chooser, &choice)];
}

static wk_line *pending_line(const wk_core *core, uint8_t runner) {
    wk_line *line = core->pending;
    while (runner_of(line) != runner) line = line->next_pending;
    return line;
}

uint8_t wk_choose_core(const wk_chip *chip) {
    const wk_timeline *time = chip->backend_state;
    ballot options = {0};
    for (uint8_t i = 0; i < chip->config.core_count; i++) {
        if (time->resume_at[i] <= chip->now) add(&options, i);
    }
    return ask(&chip->cores[WK_WORLD], WK_CHOICE_CORE, &options, 0);
}

wk_line *wk_choose_line(const wk_line *first) {
    ballot options = {0};
    for (const wk_line *line = first; line && line->tier == first->tier;
         line = line->next_pending) {
        if (!line->held) add(&options, runner_of(line));
    }
    return pending_line(first->core, ask(first->core, WK_CHOICE_LINE, &options, 0));
}

// Only what hardware raises can be late: a pend by software is taken before the next instruction.
void wk_choose_lateness(wk_line *line) {
    wk_core *const core = line->core;
    const bool by_hardware = line->kind == WK_LINE_ALARM ||
                             (line->kind == WK_LINE_HANDLER && wk_is_world(wk_this_cpu.core));
    if (!by_hardware || line->held || !core->chip->config.before_lock) return;
    const ballot options = {{runner_of(line), core->index}, 2};
    if (ask(core, WK_CHOICE_LATE, &options, 0) != core->index) return;
    line->late = line->held = core->has_late = core->has_held = true;
    core->chances = 0;
    core->chip->backend->kick(core);
}

static bool is_ready(const wk_chip *chip, uint8_t index) {
    const wk_timeline *time = chip->backend_state;
    return time->resume_at[index] <= chip->now || (time->spinners >> index & 1);
}

// When something next happens that is not ready now.
static wk_time next_due(const wk_core *core) {
    const wk_chip *chip = core->chip;
    const wk_timeline *time = chip->backend_state;
    wk_time due = wk_world_next_due(chip);
    for (uint8_t i = 0; i < chip->config.core_count; i++) {
        if (i != core->index && !is_ready(chip, i)) due = wk_time_min(due, time->resume_at[i]);
    }
    return due > chip->now ? due : chip->now;
}

// Time that has passed by itself, in work or in sleep, starts the allowance afresh.
static bool may_dawdle_until(wk_core *core, wk_time due) {
    const wk_chip *chip = core->chip;
    if (chip->config.core_count == 1 && (core->critical_depth || core->running <= 0)) return false;
    if (core->dawdled_until != chip->now) core->dawdled_since = chip->now;
    return due <= chip->config.duration && due - core->dawdled_since <= MOST_DAWDLING_NS;
}

static void step_aside(wk_core *core, uint8_t other) {
    wk_timeline *const time = core->chip->backend_state;
    time->resume_at[core->index] = core->chip->now;
    wk_timeline_switch(core, other);
}

static void dawdle(wk_core *core, wk_time until) {
    const wk_chip *chip = core->chip;
    const wk_timeline *time = chip->backend_state;
    wk_core_release_late(core);
    wk_core_release_held(core);
    wk_core_take_interrupts(core);
    wk_timeline_wait(core, until);
    core->dawdled_until = chip->now;
    for (uint8_t i = 0; i < chip->config.core_count; i++) {
        if (i != core->index && time->resume_at[i] <= chip->now) step_aside(core, i);
    }
    wk_core_release_late(core);
}

static void list_preemptors(wk_core *core, ballot *options) {
    const wk_chip *chip = core->chip;
    for (const wk_line *line = core->pending; line; line = line->next_pending) {
        if (line->tier < core->running && !core->critical_depth) add(options, runner_of(line));
    }
    for (uint8_t i = 0; i < chip->config.core_count; i++) {
        if (i != core->index && is_ready(chip, i)) add(options, i);
    }
    if (may_dawdle_until(core, next_due(core))) add(options, WK_RUNNER_NEXT_DUE);
}

bool wk_offer_preemption(uint32_t site) {
    wk_core *const core = wk_this_cpu.core;
    if (wk_is_world(core) || wk_this_cpu.locked) return false;
    ballot options = {{core->index}, 1};
    list_preemptors(core, &options);
    const uint8_t runner = ask(core, WK_CHOICE_PREEMPT, &options, site);
    const bool overdue = core->has_late && ++core->chances > MOST_CHANCES;
    if (runner == core->index && !overdue) return false;

    wk_this_cpu.locked = true;
    if (overdue) wk_core_release_late(core);
    if (runner >= WK_RUNNER_FIRST_LINE) {
        wk_line *const line = pending_line(core, runner);
        line->late = line->held = false;
    } else if (runner == WK_RUNNER_NEXT_DUE) {
        dawdle(core, next_due(core));
    } else if (runner != core->index) {
        step_aside(core, runner);
    }
    wk_core_take_interrupts(core);
    wk_this_cpu.locked = false;
    return true;
}
