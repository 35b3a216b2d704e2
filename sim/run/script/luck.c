// An actor's draws. Its stream is made at the first of them, so that a run has none to make afresh.
#include "sim/run/script/steps.h"

uint64_t wk_draw_fairly(wk_actor *actor, wk_range range) {
    wk_luck *const luck = &actor->luck;
    if (WK_RARELY(!luck->has_begun)) {
        const wk_run *run = actor->run;
        luck->random = wk_random_for(run->options.seed, wk_name(run->scenario, luck->name));
        if (luck->has_salt) wk_random_stir(&luck->random, luck->salt);
        luck->has_begun = true;
    }
    return wk_draw(&luck->random, range);
}

uint64_t wk_draw_or_ask(wk_actor *actor, wk_range range, bool is_time) {
    const uint64_t usual = wk_draw_fairly(actor, range);
    wk_guide *const guide = actor->run->options.guide;
    if (!guide) return usual;
    const wk_choice choice = {.kind = WK_CHOICE_DRAW,
                              .now = wk_port_now(),
                              .last = range.most - range.least,
                              .usual = usual - range.least,
                              .least = range.least,
                              .is_time = is_time,
                              .point.who = actor->luck.name};
    return range.least + guide->chooser.choose(&guide->chooser, &choice);
}
