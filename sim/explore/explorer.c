#include "sim/explore/explorer.h"

#include "sim/judge/report/summary.h"

wk_explorer *wk_explorer_new(const wk_scenario *scenario, wk_firmware *firmware) {
    wk_explorer *const self = g_new(wk_explorer, 1);
    self->scenario = scenario;
    self->firmware = firmware;
    self->survey = wk_survey_new(scenario, firmware);
    self->strategy = wk_strategy_new(scenario, self->survey);
    wk_navigator_init(&self->navigator, scenario);
    self->run = wk_run_new(scenario, &(wk_run_options){.firmware = firmware,
                                                       .duration = scenario->duration,
                                                       .guide = &self->strategy->guide});
    return self;
}

void wk_explorer_free(wk_explorer *explorer) {
    wk_run_free(explorer->run);
    wk_navigator_clear(&explorer->navigator);
    g_free(explorer->strategy);
    wk_survey_free(explorer->survey);
    g_free(explorer);
}

// A round number.
uint64_t wk_explorer_default_runs(const wk_explorer *explorer) {
    constexpr int MOST_RUNS = 100'000;
    constexpr int FEWEST_RUNS = 10;
    constexpr int MOST_COST = 150'000'000;
    uint64_t runs = MOST_RUNS;
    while (runs > FEWEST_RUNS && runs * explorer->survey->cost > MOST_COST) runs /= 10;
    return runs;
}

const wk_judge *wk_explorer_try(wk_explorer *explorer, uint64_t seed) {
    return wk_run_again(explorer->run, seed, &explorer->strategy->guide);
}

const wk_judge *wk_explorer_record(wk_explorer *explorer, uint64_t seed) {
    return wk_run_again(explorer->run, seed,
                        wk_navigator_record(&explorer->navigator, &explorer->strategy->guide));
}

const wk_judge *wk_explorer_follow(wk_explorer *explorer, const wk_route *route) {
    return wk_run_again(explorer->run, route->seed,
                        wk_navigator_follow(&explorer->navigator, route));
}

void wk_explorer_append_failure(const wk_explorer *explorer, wk_style style, GString *out) {
    wk_route_append_story(&explorer->navigator.taken, explorer->scenario, explorer->firmware, out);
    wk_put(out, "\n");
    wk_summary_append_failures(wk_run_judge(explorer->run), &(wk_summary_options){.style = style},
                               out);
}
