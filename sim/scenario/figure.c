#include "sim/scenario/store.h"

#define FIGURE_INFO(constant, name, section, unit) {name, WK_SECTION_##section, WK_UNIT_##unit},
const wk_figure_info wk_figures[] = {WK_FIGURES(FIGURE_INFO)};
const char *const wk_section_names[] = {WK_SECTIONS(WK_WORD_TEXT)};

const wk_classes wk_section_classes[WK_SECTION_COUNT] = {
    [WK_SECTION_TASKS] = WK_ANY_TASK,         [WK_SECTION_NODES] = WK_IS_NODE,
    [WK_SECTION_EXECUTORS] = WK_ANY_EXECUTOR, [WK_SECTION_IRQS] = WK_ANY_LINE,
    [WK_SECTION_CORES] = WK_IS_CORE,          [WK_SECTION_OBJECTS] = WK_ANY_OBJECT,
    [WK_SECTION_SPANS] = WK_IS_SPAN,
};

static wk_classes subjects_of(wk_figure figure) {
    switch (figure) {
    case WK_FIGURE_OBJECT_VALUE: return WK_ANY_VARIABLE | WK_IS(SIGNAL) | WK_IS(WATCH);
    case WK_FIGURE_OBJECT_LENGTH:
    case WK_FIGURE_OBJECT_MAX_LENGTH:
    case WK_FIGURE_OBJECT_SENT:
    case WK_FIGURE_OBJECT_RECEIVED:
    case WK_FIGURE_OBJECT_DROPPED: return WK_ANY_QUEUE | WK_IS(UART);
    case WK_FIGURE_OBJECT_OVERWRITTEN: return WK_IS(SIGNAL);
    case WK_FIGURE_OBJECT_MAX_WAIT:
    case WK_FIGURE_OBJECT_MAX_HOLD: return WK_ANY_LOCK;
    case WK_FIGURE_OBJECT_FILLED: return WK_IS(RESOURCE);
    default: return wk_section_classes[wk_figures[figure].section];
    }
}

bool wk_figure_applies(const wk_scenario *scenario, wk_figure_ref ref) {
    if (wk_figures[ref.figure].section == WK_SECTION_RUN) return ref.subject == WK_ID_NONE;
    const bool is_var = wk_is(scenario, ref.subject, WK_IS(VAR));
    if (is_var && scenario->objects[wk_index(scenario, ref.subject)].per_task) return false;
    return wk_is(scenario, ref.subject, subjects_of(ref.figure));
}
