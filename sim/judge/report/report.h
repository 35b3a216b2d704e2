// A finished run's figures, for programs and for people.
#ifndef WK_REPORT_H
#define WK_REPORT_H

#include "sim/judge/judge.h"
#include "sim/trace/text.h"

void wk_report_append_json(const wk_judge *judge, GString *out);

// The same shape, with whatever `put` appends in place of each figure.
typedef void wk_figure_putter(const void *source, wk_figure_ref ref, GString *out);
void wk_report_append_shape(const wk_scenario *scenario, wk_figure_putter *put, const void *source,
                            GString *out);
void wk_put_figure_as_json(GString *out, wk_figure figure, int64_t value);

// A table for each section that has something in it.
void wk_report_append_tables(const wk_judge *judge, wk_style style, GString *out);

// One figure, for people: "1.5ms", "12.50%", "running".
void wk_put_figure(GString *out, wk_figure figure, int64_t value);

#endif
