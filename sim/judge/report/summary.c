#include "sim/judge/report/summary.h"

#include "sim/judge/report/report.h"
#include "sim/judge/report/unfinished.h"
#include "sim/judge/state.h"
#include "sim/trace/story/story.h"

static void put_inked(GString *out, wk_style style, const char *ink, const char *text) {
    wk_put_ink(out, style, ink);
    wk_put(out, text);
    wk_put_ink(out, style, WK_INK_OFF);
}

static void put_lost_events(const wk_summary_options *options, GString *out) {
    if (options->lost_events == 0) return;
    wk_put(out, "The trace and the story lack ");
    wk_put_count(out, options->lost_events, "event");
    wk_put(out, " that came faster than they could be written. The report counts them all.\n");
}

typedef struct {
    uint32_t failed, skipped;
} tally;

static tally put_expectations(const wk_judge *judge, wk_style style, bool failures_only,
                              GString *out) {
    tally count = {};
    g_autoptr(GString) why = g_string_new(nullptr);
    for (uint32_t i = 0; i < judge->ledger.scenario->expectation_count; i++) {
        const wk_expectation *expectation = &judge->expectations[i];
        const bool failed = wk_expectation_failed(expectation, judge, g_string_truncate(why, 0));
        count.failed += failed;
        count.skipped += expectation->skipped;
        if (failed) {
            put_inked(out, style, WK_INK_RED, "FAILED  ");
        } else if (failures_only) {
            continue;
        } else if (expectation->skipped) {
            put_inked(out, style, WK_INK_YELLOW, "skipped ");
        } else {
            put_inked(out, style, WK_INK_GREEN, "held    ");
        }
        g_string_append_printf(out, "expect[%u] ", i);
        wk_put_text(out, expectation->decl->source);
        wk_put(out, "\n");
        if (failed) g_string_append_printf(out, "        %s\n", why->str);
    }
    return count;
}

static void put_surprises(const wk_judge *judge, wk_style style, GString *out) {
    for (uint64_t i = 0; i < MIN(judge->surprise_count, WK_SURPRISES_KEPT); i++) {
        put_inked(out, style, WK_INK_RED, "FAILED  ");
        wk_put(out, "unexpected at ");
        wk_put_time(out, judge->surprises[i].t);
        wk_put(out, ": ");
        wk_story_append_sentence(judge->ledger.scenario, &judge->surprises[i], out);
        wk_put(out, "\n");
    }
    if (judge->surprise_count <= WK_SURPRISES_KEPT) return;
    wk_put(out, "        ... and ");
    wk_put_number(out, (int64_t)(judge->surprise_count - WK_SURPRISES_KEPT));
    wk_put(out, " more\n");
}

static void put_verdict(const wk_judge *judge, wk_style style, tally count, GString *out) {
    static const char *const endings[] = {
        [WK_END_DURATION] = " after ",
        [WK_END_FINDING] = ", ended by a finding at ",
        [WK_END_INTERRUPTED] = ", interrupted at ",
    };
    put_inked(out, style, judge->ok ? WK_INK_GREEN : WK_INK_RED, judge->ok ? "Passed" : "Failed");
    wk_put(out, endings[judge->ledger.end_reason]);
    wk_put_time(out, judge->ledger.end);
    const uint32_t checked = judge->ledger.scenario->expectation_count - count.skipped;
    if (checked == 0) {
        wk_put(out, ": no expectations checked");
    } else {
        g_string_append_printf(out, ": %u of ", checked - count.failed);
        wk_put_count(out, checked, "expectation");
        wk_put(out, " held");
    }
    if (count.skipped > 0) {
        g_string_append_printf(out, " (%u skipped, since times vary in %s run)", count.skipped,
                               judge->is_varied ? "an explored" : "a live");
    }
    if (judge->surprise_count == 0) {
        wk_put(out, ", and no unexpected fault or finding.\n");
    } else if (judge->surprise_count == 1) {
        wk_put(out, ", and 1 unexpected fault or finding.\n");
    } else {
        g_string_append_printf(out, ", and %" G_GUINT64_FORMAT " unexpected faults or findings.\n",
                               judge->surprise_count);
    }
}

void wk_summary_append(const wk_judge *judge, const wk_summary_options *options, GString *out) {
    wk_report_append_tables(judge, options->style, out);
    wk_unfinished_append(&judge->ledger, options->style, out);
    wk_put(out, "\n");
    put_lost_events(options, out);
    const tally count = put_expectations(judge, options->style, false, out);
    put_surprises(judge, options->style, out);
    put_verdict(judge, options->style, count, out);
}

void wk_summary_append_failures(const wk_judge *judge, const wk_summary_options *options,
                                GString *out) {
    put_lost_events(options, out);
    if (judge->ok) return;
    const tally count = put_expectations(judge, options->style, true, out);
    put_surprises(judge, options->style, out);
    put_verdict(judge, options->style, count, out);
}
