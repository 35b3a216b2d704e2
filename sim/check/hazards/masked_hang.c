// A watchdog that is fed from above the tier it should watch: the feeder preempts a hung task, and
// the reset never comes. A feed is sound if it depends on a sign of life from below.
#include "sim/check/hazards/hazards.h"

typedef struct {
    const wk_script *script;
    const wk_step *step;
} feed;

typedef struct {
    wk_checker *checker;
    const wk_script *script;               // the one being walked
    const wk_script *lowest[WK_MAX_CORES]; // each core's least urgent task
    wk_tier lowest_beat;                   // of the nodes with a beat timeout
    wk_tier *lowest_driver; // by symbol: of the scripts that write, send to or raise it
    feed *blind;            // by object: a feed that a hang below would not stop
} search;

static void find_tiers(search *s) {
    const wk_survey *survey = &s->checker->survey;
    const wk_scenario *scenario = survey->scenario;
    for (const wk_script *script = survey->scripts; script < survey->scripts + survey->script_count;
         script++) {
        if (script->executor == WK_NO_INDEX) continue;
        const wk_script **lowest = &s->lowest[script->core];
        if (!*lowest || script->tier > (*lowest)->tier) *lowest = script;
    }
    for (const wk_group_decl *group = scenario->groups;
         group < scenario->groups + scenario->group_count; group++) {
        const wk_tier tier =
            scenario->executors[scenario->tasks[scenario->nodes[group->first_node].task].executor]
                .tier;
        if (group->beat_timeout && tier > s->lowest_beat) s->lowest_beat = tier;
    }
    for (const wk_mention *m = survey->mentions;
         m < survey->mentions + survey->starts[scenario->symbol_count]; m++) {
        const bool drives = wk_mention_writes(m) || m->step->verb == WK_STEP_RAISE;
        if (drives && m->script->tier > s->lowest_driver[m->symbol])
            s->lowest_driver[m->symbol] = m->script->tier;
    }
}

static bool driven_from_below(const search *s, wk_id symbol) {
    return symbol && s->lowest_driver[symbol] > s->script->tier;
}

static void walk(search *s, wk_block block, bool gated) {
    for (uint32_t i = 0; i < block.count; i++) {
        const wk_step *step = &block.steps[i];
        const wk_condition *condition = step->condition;
        const bool tests = condition && (driven_from_below(s, condition->left.variable) ||
                                         driven_from_below(s, condition->right.variable));
        if (step->verb == WK_STEP_FEED && !gated &&
            !(step->if_fresh && s->lowest_beat > s->script->tier)) {
            feed *blind = &s->blind[wk_index(s->checker->scenario, step->target)];
            if (!blind->step) *blind = (feed){s->script, step};
        }
        walk(s, step->body, gated || tests);
        walk(s, step->otherwise, gated || tests);
        for (uint32_t arm = 0; arm < step->arm_count; arm++) walk(s, step->arms[arm], gated);
        gated |=
            step->verb == WK_STEP_RECV && !step->has_else && driven_from_below(s, step->target);
    }
}

// A task that the script would preempt, on its own core if there is one.
static const wk_script *task_below(const search *s, const wk_script *script,
                                   uint32_t watched_cores) {
    for (unsigned i = 0; i < WK_MAX_CORES; i++) {
        const unsigned core = (script->core + i) % WK_MAX_CORES;
        const wk_script *lowest = s->lowest[core];
        if (lowest && lowest->tier > script->tier && !(watched_cores & 1U << core)) return lowest;
    }
    return nullptr;
}

static void find_blind_feeds(search *s) {
    const wk_survey *survey = &s->checker->survey;
    for (s->script = survey->scripts; s->script < survey->scripts + survey->script_count;
         s->script++) {
        const wk_script *script = s->script;
        if (script->core == WK_NO_CORE || !task_below(s, script, 0)) continue;
        const bool only_raised =
            script->executor == WK_NO_INDEX &&
            survey->scenario->irqs[wk_index(survey->scenario, script->id)].schedule.times.most == 0;
        walk(s, script->body, only_raised && driven_from_below(s, script->id));
    }
}

// The cores on which some watchdog, with only sound feeds, would catch a hang anyway.
static uint32_t find_watched_cores(const search *s) {
    const wk_scenario *scenario = s->checker->scenario;
    uint32_t cores = 0;
    for (uint32_t i = 0; i < scenario->object_count; i++) {
        if (scenario->objects[i].kind != WK_OBJECT_WATCHDOG || s->blind[i].step) continue;
        const wk_mentions feeds = wk_mentions_of(&s->checker->survey, scenario->objects[i].id);
        for (const wk_mention *m = feeds.begin; m < feeds.end; m++)
            if (m->script->core != WK_NO_CORE) cores |= 1U << m->script->core;
    }
    return cores;
}

static void warn(wk_checker *checker, feed blind, const wk_script *victim) {
    wk_warn(checker, wk_step_place(checker, blind.step),
            "%s feeds the watchdog \"%s\" from above %s, so a hang there would never reset the "
            "chip; feed it from that tier, or with \"if_fresh\" and a \"beat_timeout\" on a node "
            "of that tier",
            wk_script_phrase(checker, blind.script), wk_name(checker->scenario, blind.step->target),
            wk_script_phrase(checker, victim));
}

void wk_find_masked_hangs(wk_checker *checker) {
    const wk_scenario *scenario = checker->scenario;
    wk_tier *lowest_driver = WK_SCRATCH(checker, wk_tier, scenario->symbol_count);
    feed *blind = WK_SCRATCH(checker, feed, scenario->object_count);
    search s = {.checker = checker, .lowest_driver = lowest_driver, .blind = blind};
    find_tiers(&s);
    find_blind_feeds(&s);
    const uint32_t watched_cores = find_watched_cores(&s);
    for (uint32_t i = 0; i < scenario->object_count; i++) {
        const wk_script *victim =
            blind[i].step ? task_below(&s, blind[i].script, watched_cores) : nullptr;
        if (victim) warn(checker, blind[i], victim);
    }
}
