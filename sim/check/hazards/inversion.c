// A mutex that tiers share: the urgent task waits for a holder that any tier between can delay.
#include "sim/check/hazards/hazards.h"

static void check_mutex(wk_checker *checker, wk_id mutex) {
    const wk_mentions locks = wk_mentions_of(&checker->survey, mutex);
    const wk_mention *waiter = nullptr;
    const wk_mention *holder = nullptr;
    for (const wk_mention *m = locks.begin; m < locks.end; m++) {
        if (!m->step->has_else && (!waiter || m->script->tier < waiter->script->tier)) waiter = m;
        if (!holder || m->script->tier > holder->script->tier) holder = m;
    }
    if (!waiter || waiter->script->tier >= holder->script->tier) return;
    wk_warn(checker, wk_step_place(checker, waiter->step),
            "%s shares the mutex \"%s\" with the less urgent %s, at %s, so it waits for whatever "
            "delays that holder (priority inversion); keep the mutex's users on one tier, send "
            "through a channel, or try the lock with \"else\"",
            wk_script_phrase(checker, waiter->script), wk_name(checker->scenario, mutex),
            wk_script_phrase(checker, holder->script), wk_step_place(checker, holder->step));
}

void wk_find_inversions(wk_checker *checker) {
    const wk_scenario *scenario = checker->scenario;
    for (uint32_t i = 0; i < scenario->object_count; i++)
        if (scenario->objects[i].kind == WK_OBJECT_MUTEX)
            check_mutex(checker, scenario->objects[i].id);
}
