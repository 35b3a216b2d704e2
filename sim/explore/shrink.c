// Shrinking. Turns are left out while the failure stays. That cannot find a shorter way that is
// altogether different, so the strategy is then set to look for one, with fewer preemptions
// allowed.
#include "sim/explore/explorer.h"

typedef struct {
    wk_explorer *explorer;
    wk_failure failure;
    wk_route best;
    uint64_t runs_left;
} shrinker;

static bool is_simpler(const wk_route *route, const wk_route *than) {
    const uint32_t preemptions = wk_route_count_preemptions(route);
    const uint32_t to_beat = wk_route_count_preemptions(than);
    return preemptions != to_beat ? preemptions < to_beat : route->turns->len < than->turns->len;
}

// Gives whether the run that has just been made is the best so far.
static bool consider(shrinker *self, const wk_judge *judge) {
    const wk_route *taken = &self->explorer->navigator.taken;
    const wk_failure failure = wk_judge_failure(judge);
    self->runs_left--;
    if (wk_judge_ok(judge) || !wk_failure_is_like(failure, self->failure)) return false;
    if (!is_simpler(taken, &self->best)) return false;
    wk_route_clear(&self->best);
    self->best = wk_route_copy(taken);
    return true;
}

static bool try_without(shrinker *self, guint first, guint count) {
    g_auto(wk_route) shorter = wk_route_copy(&self->best);
    g_array_remove_range(shorter.turns, first, MIN(count, shorter.turns->len - first));
    return consider(self, wk_explorer_follow(self->explorer, &shorter));
}

// From the end, since a turn can move only those after it.
static bool leave_out_stretches(shrinker *self, guint length) {
    bool has_shrunk = false;
    for (guint end = self->best.turns->len; end > 0 && self->runs_left;) {
        const guint first = end - MIN(length, end);
        has_shrunk |= try_without(self, first, end - first);
        end = MIN(first, self->best.turns->len);
    }
    return has_shrunk;
}

static void leave_out_turns(shrinker *self) {
    for (guint length = self->best.turns->len; length > 1; length /= 2)
        leave_out_stretches(self, length);
    while (leave_out_stretches(self, 1)) {
    }
}

static void look_for_fewer_preemptions(shrinker *self) {
    wk_strategy *const strategy = self->explorer->strategy;
    for (uint64_t seed = 0; self->runs_left && wk_route_count_preemptions(&self->best); seed++) {
        strategy->most_preemptions = wk_route_count_preemptions(&self->best) - 1;
        if (consider(self, wk_explorer_record(self->explorer, seed))) leave_out_turns(self);
    }
    strategy->most_preemptions = UINT32_MAX;
}

// Each run that ends in a livelock takes up to a second.
static uint64_t allow_runs(const wk_explorer *explorer, wk_failure failure) {
    enum { FOR_A_LIVELOCK = 4, FEWEST = 20, SHARE = 5 };
    if (failure.event == WK_EVENT_FINDING && failure.kind == WK_FINDING_LIVELOCK)
        return FOR_A_LIVELOCK;
    return MAX(wk_explorer_default_runs(explorer) / SHARE, (uint64_t)FEWEST);
}

const wk_judge *wk_explorer_shrink(wk_explorer *explorer) {
    shrinker self = {.explorer = explorer,
                     .failure = wk_judge_failure(wk_run_judge(explorer->run)),
                     .best = wk_route_copy(&explorer->navigator.taken)};
    self.runs_left = allow_runs(explorer, self.failure);
    leave_out_turns(&self);
    look_for_fewer_preemptions(&self);
    const wk_judge *judge = wk_explorer_follow(explorer, &self.best);
    wk_route_clear(&self.best);
    return judge;
}
