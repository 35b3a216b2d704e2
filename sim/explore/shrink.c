// Shrinking. Turns are left out while the failure stays. That cannot find a simpler way that is
// altogether different, so the strategy is then set to look for others, and each is shrunk in turn.
#include "sim/explore/explorer.h"

typedef struct {
    wk_explorer *explorer;
    wk_failure failure;
    wk_route best, candidate;
    uint64_t runs_left;
} shrinker;

static bool is_simpler(const wk_route *route, const wk_route *than) {
    const uint32_t preemptions = wk_route_count_preemptions(route);
    const uint32_t to_beat = wk_route_count_preemptions(than);
    return preemptions != to_beat ? preemptions < to_beat : route->turns->len < than->turns->len;
}

static void replace(wk_route *kept, const wk_route *route) {
    wk_route_clear(kept);
    *kept = wk_route_copy(route);
}

static bool fails_alike(shrinker *self, const wk_judge *judge) {
    self->runs_left--;
    return !wk_judge_ok(judge) && wk_failure_is_like(wk_judge_failure(judge), self->failure);
}

static bool try_without(shrinker *self, guint first, guint count) {
    const wk_route *taken = &self->explorer->navigator.taken;
    g_auto(wk_route) shorter = wk_route_copy(&self->candidate);
    g_array_remove_range(shorter.turns, first, count);
    if (!fails_alike(self, wk_explorer_follow(self->explorer, &shorter))) return false;
    if (!is_simpler(taken, &self->candidate)) return false;
    replace(&self->candidate, taken);
    return true;
}

// From the end, since a turn can move only those after it.
static bool leave_out_stretches(shrinker *self, guint length) {
    bool has_shrunk = false;
    for (guint end = self->candidate.turns->len; end > 0 && self->runs_left;) {
        const guint first = end - MIN(length, end);
        has_shrunk |= try_without(self, first, end - first);
        end = MIN(first, self->candidate.turns->len);
    }
    return has_shrunk;
}

static void shrink_latest_run(shrinker *self) {
    replace(&self->candidate, &self->explorer->navigator.taken);
    for (guint length = self->candidate.turns->len; length > 1; length /= 2)
        leave_out_stretches(self, length);
    while (leave_out_stretches(self, 1)) continue;
    if (is_simpler(&self->candidate, &self->best)) replace(&self->best, &self->candidate);
}

// Every other try is allowed one preemption less than the best has.
static void look_for_simpler_ways(shrinker *self) {
    wk_strategy *const strategy = self->explorer->strategy;
    for (uint64_t seed = 0; self->runs_left && self->best.turns->len; seed++) {
        const uint32_t preemptions = wk_route_count_preemptions(&self->best);
        strategy->most_preemptions = preemptions - (preemptions && seed % 2);
        if (fails_alike(self, wk_explorer_record(self->explorer, seed))) shrink_latest_run(self);
    }
    strategy->most_preemptions = UINT32_MAX;
}

// Each run that ends in a livelock takes up to a second.
constexpr int FOR_A_LIVELOCK = 4;

static uint64_t allow_runs(const wk_explorer *explorer, wk_failure failure) {
    constexpr int FEWEST = 20;
    constexpr int SHARE = 5;
    if (failure.event == WK_EVENT_FINDING && failure.kind == WK_FINDING_LIVELOCK)
        return FOR_A_LIVELOCK;
    return MAX(wk_explorer_default_runs(explorer) / SHARE, (uint64_t)FEWEST);
}

const wk_judge *wk_explorer_shrink(wk_explorer *explorer) {
    shrinker self = {.explorer = explorer,
                     .failure = wk_judge_failure(wk_run_judge(explorer->run)),
                     .best = wk_route_copy(&explorer->navigator.taken)};
    self.runs_left = allow_runs(explorer, self.failure);
    shrink_latest_run(&self);
    look_for_simpler_ways(&self);
    const wk_judge *judge = wk_explorer_follow(explorer, &self.best);
    wk_route_clear(&self.best);
    wk_route_clear(&self.candidate);
    return judge;
}
