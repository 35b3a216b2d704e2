// A tier that, with the tiers above it, is asked for more than all of its core's time. Only work
// that is sure to recur for the whole run counts, at its mean, so the true load is no less.
#include "sim/check/hazards/hazards.h"
#include "sim/scenario/units.h"

typedef struct {
    double share; // of the core's time
    double heaviest_share;
    wk_id heaviest;
    const wk_step *where;
} tier_load;

typedef struct {
    const wk_scenario *scenario;
    tier_load tiers[WK_MAX_CORES][WK_TIER_THREAD + 1];
    double *raises; // by handler: how many a nanosecond
} loads;

static double mean(wk_range range) {
    return ((double)range.least + (double)range.most) / 2;
}

static bool has_verb(wk_block block, bool (*wanted)(const wk_step *)) {
    for (uint32_t i = 0; i < block.count; i++) {
        const wk_step *step = &block.steps[i];
        if (wanted(step) || has_verb(step->body, wanted) || has_verb(step->otherwise, wanted))
            return true;
        for (uint32_t arm = 0; arm < step->arm_count; arm++)
            if (has_verb(step->arms[arm], wanted)) return true;
    }
    return false;
}

// Whether a pass that holds this step may be cut short, or never end.
static bool is_uncertain(const wk_step *step) {
    const bool repeats = step->verb == WK_STEP_LOOP || step->verb == WK_STEP_EVERY;
    return step->verb == WK_STEP_BREAK || step->verb == WK_STEP_EXIT ||
           step->verb == WK_STEP_PARK ||
           (step->verb == WK_STEP_WORK && step->time.most == WK_NEVER) ||
           (repeats && step->count.most == WK_ENDLESS);
}

static double work_of(wk_block block);

static double work_of_arms(const wk_step *step) {
    double total = work_of(step->arms[0]);
    for (uint32_t arm = 1; arm < step->arm_count; arm++) {
        const double work = work_of(step->arms[arm]);
        total = step->verb == WK_STEP_JOIN ? total + work : MIN(total, work);
    }
    return total;
}

static double work_of_step(const wk_step *step) {
    if (step->arm_count) return work_of_arms(step);
    const double body = work_of(step->body);
    const double otherwise = work_of(step->otherwise);
    const double chance = mean(step->count) / 1e9;
    switch (step->verb) {
    case WK_STEP_WORK: return step->value.variable ? 0 : mean(step->time) * step->value.least;
    case WK_STEP_ADD: return mean(step->time);
    case WK_STEP_LOOP:
    case WK_STEP_EVERY: return mean(step->count) * body;
    case WK_STEP_CHANCE: return chance * body + (1 - chance) * otherwise;
    case WK_STEP_CRITICAL: return body;
    case WK_STEP_LOCK: return step->has_else ? MIN(body, otherwise) : body;
    default: return MIN(body, otherwise);
    }
}

static double work_of(wk_block block) {
    double total = 0;
    for (uint32_t i = 0; i < block.count; i++) total += work_of_step(&block.steps[i]);
    return total;
}

static void add_share(tier_load *tier, double share, wk_id who, const wk_step *where) {
    tier->share += share;
    if (share <= tier->heaviest_share || !where) return;
    *tier = (tier_load){tier->share, share, who, where};
}

// Passes a nanosecond, or 0 if they do not last the run.
static double rate_of(const loads *all, wk_range period, wk_range times, wk_block body) {
    const bool lasts =
        times.least > 0 && wk_time_scale(period.most, times.least) >= all->scenario->duration;
    return period.most > 0 && lasts && !has_verb(body, is_uncertain) ? 1 / mean(period) : 0;
}

static void add_raises(loads *all, wk_block body, double rate) {
    for (uint32_t i = 0; i < body.count; i++)
        if (body.steps[i].verb == WK_STEP_RAISE)
            all->raises[wk_index(all->scenario, body.steps[i].target)] += rate;
}

// Adds the tickers that the script settles in. Returns whether the steps after these are in doubt.
static bool add_tickers(loads *all, const wk_task_decl *task, wk_block block, double copies) {
    const wk_executor_decl *executor = &all->scenario->executors[task->executor];
    for (uint32_t i = 0; i < block.count; i++) {
        const wk_step *step = &block.steps[i];
        const double rate = step->verb == WK_STEP_EVERY
                                ? copies * rate_of(all, step->time, step->count, step->body)
                                : 0;
        if (rate > 0) {
            const double work = work_of(step->body) + (double)all->scenario->poll_cost;
            add_share(&all->tiers[executor->core][executor->tier], rate * work,
                      wk_owner_of(all->scenario, task->id), step);
            add_raises(all, step->body, rate);
            return true;
        }
        bool settled = false;
        for (uint32_t arm = 0; step->verb == WK_STEP_JOIN && arm < step->arm_count; arm++)
            settled |= add_tickers(all, task, step->arms[arm], copies);
        if (step->verb == WK_STEP_LOCK || (step->verb == WK_STEP_LOOP && step->count.least > 0))
            settled = add_tickers(all, task, step->body, copies);
        if (settled || has_verb((wk_block){step, 1}, is_uncertain)) return true;
    }
    return false;
}

// By group: whether it is disabled, or depends on one that is.
static bool *find_held(wk_checker *checker) {
    const wk_scenario *scenario = checker->scenario;
    const uint32_t count = scenario->group_count;
    bool *held = WK_SCRATCH(checker, bool, count);
    GSList **dependents = WK_SCRATCH(checker, GSList *, count);
    uint32_t *pending = WK_SCRATCH(checker, uint32_t, count);
    uint32_t pending_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const wk_group_decl *group = &scenario->groups[i];
        held[i] = group->disabled;
        if (held[i]) pending[pending_count++] = i;
        for (uint32_t dep = 0; dep < group->dep_count; dep++) {
            GSList **list = &dependents[scenario->nodes[group->deps[dep].node].group];
            *list = g_slist_prepend(*list, &held[i]);
        }
    }
    while (pending_count > 0) {
        for (const GSList *link = dependents[pending[--pending_count]]; link; link = link->next) {
            bool *mark = link->data;
            if (!*mark) pending[pending_count++] = (uint32_t)(mark - held);
            *mark = true;
        }
    }
    for (uint32_t i = 0; i < count; i++) g_slist_free(dependents[i]);
    return held;
}

static void add_task(loads *all, const wk_task_decl *task, double copies) {
    if (all->scenario->executors[task->executor].boot <= all->scenario->duration)
        add_tickers(all, task, task->body, copies);
}

static void add_tasks(loads *all, const bool *held) {
    const wk_scenario *scenario = all->scenario;
    for (uint32_t i = 0; i < scenario->task_count; i++)
        if (scenario->tasks[i].start <= scenario->duration) add_task(all, &scenario->tasks[i], 1);
    for (uint32_t i = 0; i < scenario->group_count; i++) {
        const wk_group_decl *group = &scenario->groups[i];
        if (held[i] || group->mode == WK_MODE_ON_DEMAND) continue;
        add_task(all, &scenario->tasks[scenario->nodes[group->first_node].task], group->min);
    }
}

static void add_interrupts(loads *all) {
    const wk_scenario *scenario = all->scenario;
    for (uint32_t i = 0; i < scenario->stimulus_count; i++) {
        const wk_stimulus_decl *event = &scenario->stimuli[i];
        add_raises(all, event->body,
                   rate_of(all, event->schedule.period, event->schedule.times, event->body));
    }
    for (uint32_t i = 0; i < scenario->irq_count; i++) {
        const wk_irq_decl *irq = &scenario->irqs[i];
        if (has_verb(irq->body, is_uncertain)) continue;
        const double rate =
            all->raises[i] + rate_of(all, irq->schedule.period, irq->schedule.times, irq->body);
        add_share(&all->tiers[irq->core][irq->tier],
                  rate * (work_of(irq->body) + (double)scenario->irq_cost), irq->id,
                  irq->body.steps);
    }
}

// Rounded up, so that an overload never reads as 100%.
static char *percent(double share) {
    const double tenths = MIN(share * 1000 - 1e-7, 1e18);
    GString *text = g_string_new(nullptr);
    wk_amount_append(tenths < 0 ? 0 : (uint64_t)tenths + 1, 1, text);
    return g_string_free(text, false);
}

static void check_core(wk_checker *checker, unsigned core, const tier_load *tiers) {
    const double rounding = 1e-9;
    tier_load total = {};
    for (int tier = 0; tier <= WK_TIER_THREAD; tier++) {
        const double above = total.share;
        if (tiers[tier].heaviest_share > total.heaviest_share) total = tiers[tier];
        total.share = above + tiers[tier].share;
        if (total.share <= 1 + rounding) continue;
        g_autofree char *whole = percent(total.share);
        g_autofree char *part = percent(total.heaviest_share);
        g_autofree char *most =
            total.where ? g_strdup_printf(", and \"%s\" alone asks for %s%%",
                                          wk_name(checker->scenario, total.heaviest), part)
                        : nullptr;
        wk_warn(checker, total.where ? wk_step_place(checker, total.where) : "machine.irq_cost",
                "the %s tier of core %u is loaded to %s%%%s%s, so it falls ever further behind; "
                "work less, lengthen a period, or move a task to another core",
                wk_tier_names[tier], core, whole, above > 0 ? " with the tiers above it" : "",
                most ? most : "");
        return;
    }
}

void wk_find_overloads(wk_checker *checker) {
    double *raises = WK_SCRATCH(checker, double, checker->scenario->irq_count);
    loads all = {.scenario = checker->scenario, .raises = raises};
    add_tasks(&all, find_held(checker));
    add_interrupts(&all);
    for (unsigned core = 0; core < checker->scenario->core_count; core++)
        check_core(checker, core, all.tiers[core]);
}
