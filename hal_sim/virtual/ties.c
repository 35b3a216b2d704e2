// What the chip asks its chooser. Virtual time crowds into one instant what a real chip spreads
// over some cycles, so each answer here is an order in which a real chip could have done it.
#include "hal_sim/virtual/timeline.h"

typedef struct {
    uint8_t count;
    uint8_t runners[WK_RUNNER_COUNT];
} ballot;

static void add(ballot *options, unsigned runner) {
    options->runners[options->count++] = (uint8_t)runner;
}

static uint8_t runner_of(const wk_line *line) {
    return (uint8_t)(WK_RUNNER_FIRST_LINE + line->number);
}

static uint8_t ask(const wk_core *core, wk_choice_kind kind, const ballot *options, wk_point at) {
    if (options->count == 1) return options->runners[0];
    wk_chooser *const chooser = core->chip->config.chooser;
    const wk_choice choice = {.kind = kind,
                              .now = core->chip->now,
                              .last = options->count - 1U,
                              .runners = options->runners,
                              .core = core,
                              .point = at};
    return options->runners[chooser->choose(chooser, &choice)];
}

static wk_line *pending_line(const wk_core *core, uint8_t runner) {
    wk_line *line = core->pending;
    while (line && runner_of(line) != runner) line = line->next_pending;
    return line;
}

wk_line *wk_choice_line(const wk_choice *choice, uint64_t answer) {
    return pending_line(choice->core, choice->runners[answer]);
}

uint8_t wk_choose_core(const wk_chip *chip) {
    const wk_timeline *time = chip->backend_state;
    ballot options = {};
    for (uint8_t i = 0; i < chip->config.core_count; i++) {
        if (time->resume_at[i] <= chip->now) add(&options, i);
    }
    return ask(&chip->cores[WK_WORLD], WK_CHOICE_CORE, &options, (wk_point){});
}

wk_line *wk_choose_line(const wk_line *first) {
    const wk_core *core = first->core;
    ballot options = {};
    for (const wk_line *line = first; line && line->tier == first->tier;
         line = line->next_pending) {
        if (!line->held) add(&options, runner_of(line));
    }
    return pending_line(core, ask(core, WK_CHOICE_LINE, &options, (wk_point){}));
}

// Only what hardware raises can be late: a pend by software is taken before the next instruction.
void wk_choose_lateness(wk_line *line) {
    wk_core *const core = line->core;
    const bool by_hardware = line->kind == WK_LINE_ALARM ||
                             (line->kind == WK_LINE_HANDLER && wk_is_world(wk_this_cpu.core));
    if (!by_hardware || line->held || !core->chip->config.before_lock) return;
    const ballot options = {2, {runner_of(line), core->index}};
    if (ask(core, WK_CHOICE_LATE, &options, (wk_point){}) != core->index) return;
    line->late = line->held = core->has_late = core->has_held = true;
    core->chip->backend->kick(core);
}

void wk_end_lateness(void) {
    const wk_key key = wk_lock_quietly();
    wk_this_cpu.attention |= wk_core_release_late(wk_this_cpu.core);
    wk_port_unlock(key);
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
static wk_time dawdling_since(const wk_core *core) {
    return core->dawdled_until == core->chip->now ? core->dawdled_since : core->chip->now;
}

static bool may_dawdle(const wk_core *core, wk_time allowance) {
    const wk_chip *chip = core->chip;
    if (chip->config.core_count == 1 && (core->critical_depth || core->running <= 0)) return false;
    const wk_time due = next_due(core);
    return due <= chip->config.duration && due - dawdling_since(core) <= allowance;
}

static void step_aside(wk_core *core, uint8_t other) {
    wk_timeline *const time = core->chip->backend_state;
    time->resume_at[core->index] = core->chip->now;
    wk_timeline_switch(core, other);
}

// What was due already cannot be kept waiting while time passes.
static void dawdle(wk_core *core) {
    const wk_chip *chip = core->chip;
    const wk_timeline *time = chip->backend_state;
    const wk_time until = next_due(core);
    const wk_time since = dawdling_since(core);
    wk_core_release_late(core);
    wk_core_release_held(core);
    wk_core_take_interrupts(core);
    if (chip->now > until) return;
    wk_timeline_wait(core, until);
    core->dawdled_since = since;
    core->dawdled_until = chip->now;
    for (uint8_t i = 0; i < chip->config.core_count; i++) {
        if (i != core->index && time->resume_at[i] <= chip->now) step_aside(core, i);
    }
    wk_core_release_late(core);
}

static void list_preemptors(const wk_core *core, wk_time allowance, ballot *options) {
    const wk_chip *chip = core->chip;
    for (const wk_line *line = core->pending; line; line = line->next_pending) {
        if (line->tier < core->running && !core->critical_depth) add(options, runner_of(line));
    }
    for (uint8_t i = 0; i < chip->config.core_count; i++) {
        if (i != core->index && is_ready(chip, i)) add(options, i);
    }
    if (may_dawdle(core, allowance)) add(options, WK_RUNNER_NEXT_DUE);
}

bool wk_offer_preemption(wk_point point, wk_time allowance) {
    wk_core *const core = wk_this_cpu.core;
    ballot options = {1, {core->index}};
    list_preemptors(core, allowance, &options);
    const uint8_t runner = ask(core, WK_CHOICE_PREEMPT, &options, point);
    if (runner == core->index) return false;

    wk_this_cpu.locked = true;
    if (runner >= WK_RUNNER_FIRST_LINE) {
        wk_line *const line = pending_line(core, runner);
        line->late = line->held = false;
    } else if (runner == WK_RUNNER_NEXT_DUE) {
        dawdle(core);
    } else {
        step_aside(core, runner);
    }
    wk_core_take_interrupts(core);
    wk_this_cpu.locked = false;
    return true;
}
