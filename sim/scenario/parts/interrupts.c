// What interrupts the tasks: handlers, and the events of the outside world. Both keep a schedule.
#include "sim/scenario/parts/parts.h"

// The first signal is none, which has no word.
static const char *const signals[] = {WK_HOST_SIGNALS(WK_WORD_TEXT) nullptr};

// clang-format off
#define SCHEDULE_KEYS \
    {"at", "when it happens, once", WK_AS(TIME, schedule.first), .ranged = true}, \
    {"every", "the period at which it repeats", WK_AS(TIME, schedule.period), .ranged = true, .least = 1}, \
    {"from", "when it first happens; one period after boot if left out", WK_AS(TIME, schedule.first)}, \
    {"times", "how often it happens", WK_AS(NUMBER, schedule.times), .ranged = true, .most = INT64_MAX, .initial = WK_ENDLESS}

#define WK_FILLED wk_irq_decl
const wk_shape wk_irq_shape = WK_SHAPE("a handler",
    WK_NAME_KEY,
    WK_CORE_KEY,
    WK_LINE_TIER_KEY,
    {"do", "its steps, which may not wait", WK_AS(STEPS, body), .required = true},
    SCHEDULE_KEYS,
    {"signal", "the host signal that raises it in a live run", WK_AS(WORD, signal), .words = signals},
    WK_RUN_KEY);
#undef WK_FILLED

#define WK_FILLED wk_stimulus_decl
const wk_shape wk_stimulus_shape = WK_SHAPE("an event",
    {"do", "its steps, which may not wait or take time", WK_AS(STEPS, body), .required = true},
    SCHEDULE_KEYS);
// clang-format on

// Returns whether it has a schedule at all.
static bool finish_schedule(wk_loader *loader, const wk_fields *fields, wk_schedule *schedule) {
    const bool once = wk_has_field(fields, "at");
    if (wk_has_field(fields, "every")) {
        if (once)
            wk_fail(loader, fields->item,
                    "\"at\" and \"every\" cannot go together; to say when the repeats begin, use "
                    "\"from\"");
        if (!wk_has_field(fields, "from")) schedule->first = schedule->period;
        return true;
    }
    const char *option = wk_has_field(fields, "from") ? "from" : "times";
    const bool has_option = wk_has_field(fields, option);
    if (has_option && !fields->has_strays)
        wk_fail(loader, fields->item,
                "\"%s\" has no meaning without \"every\"; add the period, or use \"at\" alone",
                option);
    schedule->times = (wk_range){once, once};
    return once || has_option;
}

void wk_declare_irqs(wk_loader *loader, const wk_item *list) {
    wk_irq_decl *irqs = WK_NEW_FOR(loader, wk_irq_decl, list, &loader->scenario->irq_count);
    loader->scenario->irqs = irqs;
    WK_EACH(item, loader, list) {
        irqs[item.index].id = wk_declare(loader, &item, WK_ROLE_IRQ, item.index, WK_IS_HANDLER);
    }
}

void wk_read_irqs(wk_loader *loader, const wk_item *list) {
    loader->around.runner = WK_RUN_BY_HANDLER;
    WK_EACH(item, loader, list) {
        wk_irq_decl *irq = WK_EDIT(wk_irq_decl, &loader->scenario->irqs[item.index]);
        wk_fields fields;
        wk_read_fields(loader, &item, &wk_irq_shape, irq, &fields);
        finish_schedule(loader, &fields, &irq->schedule);
        wk_add_line(loader, &item, irq->core);
    }
}

void wk_read_stimuli(wk_loader *loader, const wk_item *list) {
    wk_stimulus_decl *stimuli =
        WK_NEW_FOR(loader, wk_stimulus_decl, list, &loader->scenario->stimulus_count);
    loader->scenario->stimuli = stimuli;
    loader->around.runner = WK_RUN_BY_WORLD;
    WK_EACH(item, loader, list) {
        wk_fields fields;
        wk_read_fields(loader, &item, &wk_stimulus_shape, &stimuli[item.index], &fields);
        const bool scheduled = finish_schedule(loader, &fields, &stimuli[item.index].schedule);
        if (!scheduled && !fields.has_strays && cJSON_IsObject(item.json))
            wk_fail(loader, &item, "an event needs a time; add \"at\" or \"every\"");
    }
}
