#include "sim/judge/report/report.h"

#include "sim/judge/state.h"

constexpr int GAP = 2; // between the columns of a table

static const char *const node_states[] = {WK_NODE_STATES(WK_WORD_TEXT)};

static void put_hundredths(GString *out, int64_t hundredths) {
    wk_put_number(out, hundredths / 100);
    g_string_append_printf(out, ".%02d", (int)(hundredths % 100));
}

static void put_value(GString *out, wk_figure figure, int64_t value, bool as_json) {
    switch (wk_figures[figure].unit) {
    case WK_UNIT_NUMBER: wk_put_number(out, value); break;
    case WK_UNIT_BOOL: wk_put(out, value ? "true" : "false"); break;
    case WK_UNIT_NS:
        if (as_json) {
            wk_put_number(out, value);
        } else {
            wk_put_time(out, (wk_time)value);
        }
        break;
    case WK_UNIT_PERCENT:
        put_hundredths(out, value);
        if (!as_json) wk_put(out, "%");
        break;
    case WK_UNIT_NODE_STATE: (as_json ? wk_put_quoted : wk_put)(out, node_states[value]); break;
    }
}

void wk_put_figure(GString *out, wk_figure figure, int64_t value) {
    put_value(out, figure, value, false);
}

// The subjects of one section, in file order, and the figures that any of them has.
typedef struct {
    GArray *subjects; // of wk_id
    wk_figure figures[WK_FIGURE_COUNT];
    uint32_t figure_count;
} section_plan;

// Where a handler and an interrupt executor have the same name, irqs.NAME is the handler.
static bool is_shadowed(const wk_scenario *scenario, wk_section section, wk_id id) {
    if (section != WK_SECTION_IRQS || scenario->symbols[id].role != WK_ROLE_EXECUTOR) return false;
    const wk_id other = wk_scenario_find(scenario, wk_name(scenario, id), false);
    return other != id && wk_figure_applies(scenario, (wk_figure_ref){WK_FIGURE_IRQ_RUNS, other});
}

static section_plan plan_section(const wk_scenario *scenario, wk_section section) {
    section_plan plan = {.subjects = g_array_new(FALSE, FALSE, sizeof(wk_id))};
    g_autofree bool *is_subject = g_new0(bool, scenario->symbol_count);
    for (wk_figure figure = 0; figure < WK_FIGURE_COUNT; figure++) {
        if (wk_figures[figure].section != section) continue;
        bool is_used = false;
        for (wk_id id = 0; id < scenario->symbol_count; id++) {
            if (wk_figure_applies(scenario, (wk_figure_ref){figure, id})) {
                is_used = is_subject[id] = true;
            }
        }
        if (is_used) plan.figures[plan.figure_count++] = figure;
    }
    for (wk_id id = 0; id < scenario->symbol_count; id++) {
        if (is_subject[id] && !is_shadowed(scenario, section, id)) {
            g_array_append_val(plan.subjects, id);
        }
    }
    return plan;
}

typedef struct {
    const wk_scenario *scenario;
    wk_figure_putter *put;
    const void *source;
} shape;

static void put_json_figure(const shape *json, wk_figure_ref ref, GString *out) {
    wk_put_quoted(out, wk_figures[ref.figure].name);
    wk_put(out, ": ");
    json->put(json->source, ref, out);
}

static void put_json_subject(const shape *json, const section_plan *plan, wk_id subject,
                             GString *out) {
    const wk_scenario *scenario = json->scenario;
    if (scenario->symbols[subject].role != WK_ROLE_CORE) {
        wk_put_quoted(out, wk_name(scenario, subject));
        wk_put(out, ": ");
    }
    const char *separator = "{";
    for (uint32_t i = 0; i < plan->figure_count; i++) {
        const wk_figure_ref ref = {plan->figures[i], subject};
        if (!wk_figure_applies(scenario, ref)) continue;
        wk_put(out, separator);
        put_json_figure(json, ref, out);
        separator = ", ";
    }
    wk_put(out, "}");
}

static void put_json_section(const shape *json, wk_section section, GString *out) {
    const section_plan plan = plan_section(json->scenario, section);
    const bool is_list = section == WK_SECTION_CORES;
    g_string_append_printf(out, ",\n  \"%s\": %c", wk_section_names[section], is_list ? '[' : '{');
    for (guint i = 0; i < plan.subjects->len; i++) {
        wk_put(out, i == 0 ? "\n    " : ",\n    ");
        put_json_subject(json, &plan, g_array_index(plan.subjects, wk_id, i), out);
    }
    if (plan.subjects->len > 0) wk_put(out, "\n  ");
    wk_put(out, is_list ? "]" : "}");
    g_array_unref(plan.subjects);
}

void wk_report_append_shape(const wk_scenario *scenario, wk_figure_putter *put, const void *source,
                            GString *out) {
    const shape *json = &(shape){scenario, put, source};
    wk_put(out, "{\n  ");
    put_json_figure(json, (wk_figure_ref){.figure = WK_FIGURE_OK}, out);
    wk_put(out, ",\n  ");
    put_json_figure(json, (wk_figure_ref){.figure = WK_FIGURE_END}, out);
    for (wk_section section = WK_SECTION_TASKS; section < WK_SECTION_COUNT; section++) {
        put_json_section(json, section, out);
    }
    wk_put(out, "\n}\n");
}

void wk_put_figure_as_json(GString *out, wk_figure figure, int64_t value) {
    put_value(out, figure, value, true);
}

static void put_judged(const void *judge, wk_figure_ref ref, GString *out) {
    wk_put_figure_as_json(out, ref.figure, wk_judge_figure(judge, ref));
}

void wk_report_append_json(const wk_judge *judge, GString *out) {
    wk_report_append_shape(judge->ledger.scenario, put_judged, judge, out);
}

// A table's rows and columns count from 1; row 0 has the headings, and column 0 the names.
static void put_cell(const wk_judge *judge, const section_plan *plan, guint row, uint32_t column,
                     GString *out) {
    const wk_scenario *scenario = judge->ledger.scenario;
    const wk_figure figure = plan->figures[column == 0 ? 0 : column - 1];
    if (row == 0 && column == 0) {
        wk_put(out, wk_section_names[wk_figures[figure].section]);
    } else if (row == 0) {
        wk_put(out, wk_figures[figure].name);
        g_string_replace(out, "_ns", "", 1);
        g_string_replace(out, "_percent", "", 1);
        g_strdelimit(out->str, "_", ' ');
    } else {
        const wk_figure_ref ref = {figure, g_array_index(plan->subjects, wk_id, row - 1)};
        if (column == 0) {
            wk_put_text(out, wk_name(scenario, ref.subject));
        } else if (wk_figure_applies(scenario, ref)) {
            wk_put_figure(out, figure, wk_judge_figure(judge, ref));
        } else {
            wk_put(out, "-");
        }
    }
}

static size_t width_on_terminal(const char *text) {
    size_t width = 0;
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        const gunichar letter = g_utf8_get_char(text);
        if (!g_unichar_iszerowidth(letter)) width += g_unichar_iswide(letter) ? 2 : 1;
    }
    return width;
}

static void put_table(const wk_judge *judge, const section_plan *plan, wk_style style,
                      GString *out) {
    constexpr int WIDEST = 40; // one long name must not push every row aside
    g_autoptr(GString) cell = g_string_new(nullptr);
    size_t widths[WK_FIGURE_COUNT + 1] = {};
    for (guint row = 0; row <= plan->subjects->len; row++) {
        for (uint32_t column = 0; column <= plan->figure_count; column++) {
            put_cell(judge, plan, row, column, g_string_truncate(cell, 0));
            const size_t width = width_on_terminal(cell->str);
            if (width > widths[column] && width <= WIDEST) widths[column] = width;
        }
    }
    for (guint row = 0; row <= plan->subjects->len; row++) {
        if (row == 0) wk_put_ink(out, style, WK_INK_BOLD);
        for (uint32_t column = 0; column <= plan->figure_count; column++) {
            put_cell(judge, plan, row, column, g_string_truncate(cell, 0));
            const size_t width = width_on_terminal(cell->str);
            if (column == 0) wk_put(out, cell->str);
            for (size_t i = width; i < widths[column] + (column ? GAP : 0); i++) wk_put(out, " ");
            if (column > 0) wk_put(out, cell->str);
        }
        if (row == 0) wk_put_ink(out, style, WK_INK_OFF);
        wk_put(out, "\n");
    }
}

void wk_report_append_tables(const wk_judge *judge, wk_style style, GString *out) {
    for (wk_section section = WK_SECTION_TASKS; section < WK_SECTION_COUNT; section++) {
        const section_plan plan = plan_section(judge->ledger.scenario, section);
        if (plan.subjects->len > 0) {
            wk_put(out, "\n");
            put_table(judge, &plan, style, out);
        }
        g_array_unref(plan.subjects);
    }
}
