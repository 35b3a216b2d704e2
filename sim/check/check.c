#include "sim/check/check.h"

#include "sim/check/hazards/hazards.h"
#include "sim/trace/text.h"

void wk_warn(wk_checker *checker, const char *place, const char *format, ...) {
    g_autoptr(GString) line = g_string_new(nullptr);
    g_string_printf(line, "%s: %s: warning: ", checker->file, place);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(line, format, arguments);
    va_end(arguments);
    wk_put_text(checker->out, line->str);
    g_string_append_printf(checker->out, " (if this is meant, add \"%s\" to \"allow\")\n",
                           wk_hazard_names[checker->hazard]);
    checker->warnings++;
}

void *wk_scratch(wk_checker *checker, size_t size) {
    void *memory = g_malloc0(size);
    g_ptr_array_add(checker->scratch, memory);
    return memory;
}

static const char *keep(wk_checker *checker, GString *text) {
    char *kept = g_string_free(text, false);
    g_ptr_array_add(checker->scratch, kept);
    return kept;
}

const char *wk_step_place(wk_checker *checker, const wk_step *step) {
    GString *text = g_string_new(nullptr);
    wk_step_append_path(checker->scenario, step->number, text);
    return keep(checker, text);
}

const char *wk_task_place(wk_checker *checker, uint32_t task) {
    GString *text = g_string_new(nullptr);
    wk_task_append_path(checker->scenario, task, text);
    return keep(checker, text);
}

const char *wk_actor_phrase(wk_checker *checker, wk_id actor, uint8_t core, wk_tier tier) {
    GString *text = g_string_new(nullptr);
    g_string_printf(text, "\"%s\" (%s", wk_name(checker->scenario, actor), wk_tier_names[tier]);
    if (checker->scenario->core_count > 1) g_string_append_printf(text, ", core %u", core);
    return keep(checker, g_string_append_c(text, ')'));
}

uint32_t wk_check_scenario(const wk_scenario *scenario, const char *name, GString *out) {
    static void (*const searches[WK_HAZARD_COUNT])(wk_checker *) = {
        [WK_HAZARD_MASKED_HANG] = wk_find_masked_hangs,
        [WK_HAZARD_RACE] = wk_find_races,
        [WK_HAZARD_LOST_WAKE] = wk_find_lost_wakes,
        [WK_HAZARD_PRIORITY_INVERSION] = wk_find_inversions,
        [WK_HAZARD_OVERLOAD] = wk_find_overloads,
    };
    wk_checker checker = {.scenario = scenario,
                          .survey = wk_survey_make(scenario),
                          .file = name,
                          .out = out,
                          .scratch = g_ptr_array_new_with_free_func(g_free)};
    for (; checker.hazard < WK_HAZARD_COUNT; checker.hazard++)
        if (!(scenario->allowed & 1U << checker.hazard)) searches[checker.hazard](&checker);
    g_ptr_array_unref(checker.scratch);
    wk_survey_clear(&checker.survey);
    return checker.warnings;
}
