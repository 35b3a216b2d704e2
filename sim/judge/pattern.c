#include "sim/judge/pattern.h"

#include "sim/trace/story/story.h"

// For the two kinds of field whose text has to be made first.
static bool spells(const wk_scenario *scenario, const wk_constraint *constraint,
                   const wk_event *event) {
    g_autoptr(GString) text = g_string_sized_new(64);
    const uint32_t step = (uint32_t)wk_event_get(event, constraint->field->member);
    if (constraint->field->type == WK_FIELD_EXPLANATION) {
        wk_story_append_explanation(scenario, event, text);
    } else if (step != 0) {
        wk_step_append_path(scenario, step, text);
    }
    return strcmp(text->str, constraint->text) == 0;
}

static bool holds(const wk_scenario *scenario, const wk_constraint *constraint,
                  const wk_event *event) {
    const int64_t value = wk_event_get(event, constraint->field->member);
    switch (constraint->field->type) {
    case WK_FIELD_NAME: return scenario->symbols[value].spelling == constraint->number;
    case WK_FIELD_TEXT: return strcmp(wk_event_text(scenario, event), constraint->text) == 0;
    case WK_FIELD_STEP:
    case WK_FIELD_EXPLANATION: return spells(scenario, constraint, event);
    case WK_FIELD_BOOL: return (value != 0) == (constraint->number != 0);
    default: return value == constraint->number;
    }
}

static bool matches(const wk_scenario *scenario, const wk_pattern *pattern, const wk_event *event,
                    bool times_count) {
    if (pattern->kind != event->kind) return false;
    for (uint32_t i = 0; i < pattern->constraint_count; i++) {
        const wk_constraint *constraint = &pattern->constraints[i];
        const bool counts = times_count || constraint->field->type != WK_FIELD_NS;
        if (counts && !holds(scenario, constraint, event)) return false;
    }
    return true;
}

bool wk_pattern_matches(const wk_scenario *scenario, const wk_pattern *pattern,
                        const wk_event *event) {
    return matches(scenario, pattern, event, true);
}

bool wk_pattern_matches_untimed(const wk_scenario *scenario, const wk_pattern *pattern,
                                const wk_event *event) {
    return matches(scenario, pattern, event, false);
}
