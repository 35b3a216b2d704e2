// A var that is written from two tiers, or two cores, with nothing to keep the writers apart.
#include "sim/check/hazards/hazards.h"

// The writes to one var from one tier of one core, either all in critical sections or all not.
typedef struct {
    const wk_mention *example;
    wk_id locks[WK_MAX_NESTING]; // those that every one of them holds
    uint32_t lock_count;
} writers;

constexpr int MOST_WRITERS = WK_MAX_CORES * (WK_TIER_THREAD + 1) * 2;

static bool holds(const wk_held *held, wk_id lock) {
    while (held && held->lock != lock) held = held->outer;
    return held != nullptr;
}

static bool alike(const wk_mention *a, const wk_mention *b) {
    return a->script->core == b->script->core && a->script->tier == b->script->tier &&
           a->in_critical == b->in_critical;
}

static void join(writers *group, const wk_mention *write) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < group->lock_count; i++)
        if (holds(write->held, group->locks[i])) group->locks[kept++] = group->locks[i];
    if (kept < group->lock_count) group->example = write;
    group->lock_count = kept;
}

static size_t gather(wk_mentions mentions, writers *groups) {
    size_t count = 0;
    for (const wk_mention *m = mentions.begin; m < mentions.end; m++) {
        if (!wk_mention_writes(m) || m->script->core == WK_NO_CORE) continue;
        writers *group = groups;
        while (group < groups + count && !alike(group->example, m)) group++;
        if (group < groups + count) {
            join(group, m);
            continue;
        }
        count++;
        group->example = m;
        group->lock_count = 0;
        for (const wk_held *held = m->held; held; held = held->outer)
            group->locks[group->lock_count++] = held->lock;
    }
    return count;
}

static bool share_a_lock(const writers *a, const writers *b) {
    for (uint32_t i = 0; i < a->lock_count; i++)
        for (uint32_t j = 0; j < b->lock_count; j++)
            if (a->locks[i] == b->locks[j]) return true;
    return false;
}

// A critical section keeps out its own core's tiers, but of other cores only their sections.
static bool can_cut_in(const writers *intruder, const writers *victim) {
    const wk_script *theirs = intruder->example->script;
    const wk_script *ours = victim->example->script;
    if (victim->example->in_critical) return false; // an unguarded intruder is the one to mend
    return (theirs->core != ours->core || theirs->tier < ours->tier) &&
           !share_a_lock(intruder, victim);
}

static void warn(wk_checker *checker, const wk_mention *victim, const wk_mention *intruder) {
    const bool one_core = victim->script->core == intruder->script->core;
    wk_warn(checker, wk_step_place(checker, victim->step),
            "%s writes \"%s\" with no guard, and %s %s and write it too, at %s, so an update can "
            "be lost; %s",
            wk_script_phrase(checker, victim->script), wk_name(checker->scenario, victim->symbol),
            wk_script_phrase(checker, intruder->script),
            one_core ? "can preempt it" : "can run at the same time",
            wk_step_place(checker, intruder->step),
            one_core ? "put this write in a \"critical\" section, or send the value instead"
                     : "put both writes in \"critical\" sections, or send the value instead");
}

static void check_var(wk_checker *checker, const writers *groups, size_t count) {
    for (const writers *victim = groups; victim < groups + count; victim++) {
        for (const writers *intruder = groups; intruder < groups + count; intruder++) {
            if (!can_cut_in(intruder, victim)) continue;
            warn(checker, victim->example, intruder->example);
            return;
        }
    }
}

void wk_find_races(wk_checker *checker) {
    const wk_scenario *scenario = checker->scenario;
    writers *groups = nullptr;
    for (uint32_t i = 0; i < scenario->object_count; i++) {
        const wk_object_decl *object = &scenario->objects[i];
        if (object->kind != WK_OBJECT_VAR || object->per_task) continue;
        const wk_mentions mentions = wk_mentions_of(&checker->survey, object->id);
        if (!groups) groups = WK_SCRATCH(checker, writers, MOST_WRITERS);
        check_var(checker, groups, gather(mentions, groups));
    }
}
