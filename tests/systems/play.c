#include "tests/systems/play.h"

static void keep(void *context, const wk_event *event) {
    g_array_append_val(((wk_play *)context)->events, *event);
}

wk_play *wk_play_new(const char *json, uint64_t seed) {
    g_autofree char *text = g_strdelimit(g_strdup(json), "'", '"');
    g_autoptr(GString) errors = g_string_new(nullptr);
    wk_scenario *const scenario = wk_scenario_parse("test", text, strlen(text), errors);
    if (!scenario) g_error("%s%s", errors->str, text);

    wk_play *const play = g_new(wk_play, 1);
    play->scenario = scenario;
    play->events = g_array_new(false, false, sizeof(wk_event));
    play->run = wk_run_new(
        scenario,
        &(wk_run_options){.duration = scenario->duration, .seed = seed, .sink = {keep, play}});
    return play;
}

void wk_play_free(wk_play *play) {
    wk_run_free(play->run);
    wk_scenario_free(play->scenario);
    g_array_unref(play->events);
    g_free(play);
}

void wk_play_to_end(wk_play *play) {
    while (wk_run_advance(play->run, WK_NEVER)) {
    }
}

int64_t wk_play_figure(const wk_play *play, wk_figure figure, const char *name) {
    const wk_id subject = wk_scenario_find(play->scenario, name, false);
    if (!subject) g_error("there is no %s", name);
    return wk_judge_figure(wk_run_judge(play->run), (wk_figure_ref){figure, subject});
}
