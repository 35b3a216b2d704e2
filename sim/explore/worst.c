#include "sim/explore/worst.h"

#include <stdlib.h>

#include "sim/judge/report/report.h"

// The figures that a summary shows.
static const char *const captions[WK_FIGURE_COUNT] = {
    [WK_FIGURE_TASK_MAX_LATENCY] = "task latency",
    [WK_FIGURE_TASK_MAX_RESPONSE] = "response time",
    [WK_FIGURE_EXECUTOR_MAX_QUEUE] = "run queue",
    [WK_FIGURE_IRQ_MAX_LATENCY] = "interrupt latency",
    [WK_FIGURE_CORE_LOAD] = "load",
    [WK_FIGURE_OBJECT_MAX_LENGTH] = "queue length",
    [WK_FIGURE_OBJECT_MAX_WAIT] = "wait for a lock",
    [WK_FIGURE_SPAN_MAX] = "span",
};

static wk_figure_ref figure_at(const GArray *figures, guint index) {
    return g_array_index(figures, wk_figure_ref, index);
}

GArray *wk_worst_list_figures(const wk_scenario *scenario, bool all) {
    GArray *const figures = g_array_new(false, false, sizeof(wk_figure_ref));
    for (wk_figure figure = 0; figure < WK_FIGURE_COUNT; figure++) {
        const bool is_of_the_run = wk_figures[figure].section == WK_SECTION_RUN;
        for (wk_id id = 0; id < scenario->symbol_count && (all || captions[figure]); id++) {
            const wk_figure_ref ref = {figure, id};
            if (is_of_the_run ? id == WK_ID_NONE : wk_figure_applies(scenario, ref))
                g_array_append_val(figures, ref);
        }
    }
    return figures;
}

void wk_worst_begin(const GArray *figures, wk_extremes *extremes) {
    for (guint i = 0; i < figures->len; i++)
        extremes[i] = (wk_extremes){{INT64_MAX, UINT64_MAX}, {INT64_MIN, UINT64_MAX}};
}

// Runs come in rising order.
void wk_worst_note(const GArray *figures, wk_extremes *extremes, const wk_judge *judge,
                   uint64_t run) {
    for (guint i = 0; i < figures->len; i++) {
        const wk_record seen = {wk_judge_figure(judge, figure_at(figures, i)), run};
        if (seen.value < extremes[i].least.value) extremes[i].least = seen;
        if (seen.value > extremes[i].greatest.value) extremes[i].greatest = seen;
    }
}

static void keep_further(wk_record *kept, wk_record other, bool wants_greater) {
    const bool is_further = (other.value > kept->value) == wants_greater;
    if (other.value == kept->value ? other.run < kept->run : is_further) *kept = other;
}

void wk_worst_merge(const GArray *figures, wk_extremes *extremes, const wk_extremes *more) {
    for (guint i = 0; i < figures->len; i++) {
        keep_further(&extremes[i].least, more[i].least, false);
        keep_further(&extremes[i].greatest, more[i].greatest, true);
    }
}

static int compare_figures(const void *left, const void *right) {
    const wk_figure_ref *a = left;
    const wk_figure_ref *b = right;
    if (a->figure != b->figure) return a->figure < b->figure ? -1 : 1;
    return (a->subject > b->subject) - (a->subject < b->subject);
}

static void put_record(const wk_worst *worst, wk_figure figure, const char *key, wk_record record,
                       GString *out) {
    g_string_append_printf(out, "\"%s\": ", key);
    wk_put_figure_as_json(out, figure, record.value);
    g_string_append_printf(out, ", \"%s_seed\": %" G_GUINT64_FORMAT, key,
                           worst->first_seed + record.run);
}

static void put_extremes(const void *source, wk_figure_ref ref, GString *out) {
    const wk_worst *worst = source;
    const wk_figure_ref *first = (const wk_figure_ref *)(void *)worst->figures->data;
    const wk_figure_ref *found =
        bsearch(&ref, first, worst->figures->len, sizeof ref, compare_figures);
    wk_put(out, "{");
    put_record(worst, ref.figure, "least", worst->extremes[found - first].least, out);
    wk_put(out, ", ");
    put_record(worst, ref.figure, "greatest", worst->extremes[found - first].greatest, out);
    wk_put(out, "}");
}

void wk_worst_append_json(const wk_worst *worst, GString *out) {
    wk_report_append_shape(worst->scenario, put_extremes, worst, out);
}

static void put_line(const wk_worst *worst, guint index, GString *out) {
    const wk_figure_ref ref = figure_at(worst->figures, index);
    const wk_record record = worst->extremes[index].greatest;
    g_autoptr(GString) value = g_string_new(nullptr);
    wk_put_figure(value, ref.figure, record.value);
    g_string_append_printf(out, "  %-18s %12s  ", captions[ref.figure], value->str);
    wk_put_text(out, wk_name(worst->scenario, ref.subject));
    g_string_append_printf(out, ", seed %" G_GUINT64_FORMAT "\n", worst->first_seed + record.run);
}

// The list has all the subjects of one figure together.
void wk_worst_append_lines(const wk_worst *worst, GString *out) {
    const GArray *figures = worst->figures;
    for (guint next = 0; next < figures->len;) {
        const wk_figure figure = figure_at(figures, next).figure;
        guint top = next;
        for (; next < figures->len && figure_at(figures, next).figure == figure; next++) {
            if (worst->extremes[next].greatest.value > worst->extremes[top].greatest.value)
                top = next;
        }
        if (captions[figure] && worst->extremes[top].greatest.value > 0) put_line(worst, top, out);
    }
}
