// What a judge needs for runs that are varied and repeated.
#include "sim/judge/state.h"

bool wk_expectation_names_exact_time(const wk_expect_decl *decl) {
    if (decl->form == WK_EXPECT_REPORT)
        return decl->names_time && !decl->has_other && decl->least == decl->most;
    for (uint32_t i = 0; i < decl->pattern_count; i++) {
        const wk_pattern *pattern = &decl->patterns[i];
        for (uint32_t field = 0; field < pattern->constraint_count; field++)
            if (pattern->constraints[field].field->type == WK_FIELD_NS) return true;
    }
    return decl->has_at || (decl->has_first && decl->first.least == decl->first.most);
}

void wk_judge_skip_exact_times(wk_judge *judge) {
    judge->is_varied = true;
    for (uint32_t i = 0; i < judge->ledger.scenario->expectation_count; i++)
        judge->expectations[i].skipped =
            wk_expectation_names_exact_time(judge->expectations[i].decl);
}

wk_failure wk_judge_failure(const wk_judge *judge) {
    if (judge->surprise_count)
        return (wk_failure){judge->surprises[0].kind, judge->surprises[0].detail};
    g_autoptr(GString) why = g_string_new(nullptr);
    uint32_t first = 0;
    while (first < judge->ledger.scenario->expectation_count &&
           !wk_expectation_failed(&judge->expectations[first], judge, why)) {
        first++;
    }
    return (wk_failure){WK_EVENT_END, first};
}

static void mark_ledger(wk_ledger *ledger, wk_snapshot *start) {
    const wk_scenario *scenario = ledger->scenario;
    WK_SNAPSHOT_ARRAY(start, &ledger->actors[WK_ID_NONE], WK_ID_DOORBELL + 1);
    WK_SNAPSHOT_BETWEEN(start, &ledger->actors[WK_ID_FIRST_FREE],
                        ledger->actors + scenario->symbol_count);
    WK_SNAPSHOT_ARRAY(start, &ledger->objects[WK_ID_MAILBOX], scenario->node_count ? 1 : 0);
    WK_SNAPSHOT_BETWEEN(start, &ledger->objects[WK_ID_FIRST_FREE],
                        ledger->objects + scenario->symbol_count);
    WK_SNAPSHOT_ARRAY(start, ledger->nodes, scenario->node_count);
    WK_SNAPSHOT_ARRAY(start, ledger->spans, scenario->span_count);
    for (uint8_t i = 0; i < scenario->core_count; i++)
        WK_SNAPSHOT_BETWEEN(start, &ledger->cores[i], ledger->cores[i].stack);
    for (uint32_t i = 0; i < scenario->object_count; i++) {
        const GArray *slots = ledger->objects[scenario->objects[i].id].filled;
        if (slots) wk_snapshot_add(start, slots->data, slots->len * sizeof(bool));
    }
}

void wk_judge_mark(wk_judge *judge, wk_snapshot *start) {
    mark_ledger(&judge->ledger, start);
    WK_SNAPSHOT_ARRAY(start, judge->expectations, judge->ledger.scenario->expectation_count);
}

void wk_judge_release(wk_judge *judge) {
    wk_ledger *const ledger = &judge->ledger;
    g_clear_pointer(&ledger->actors[WK_ID_WORLD].claims, g_free);
    for (wk_id id = WK_ID_FIRST_FREE; id < ledger->scenario->symbol_count; id++)
        g_clear_pointer(&ledger->actors[id].claims, g_free);
    for (uint32_t i = 0; i < ledger->scenario->span_count; i++) {
        wk_span_clear(&judge->spans[i]);
        wk_span_init(&judge->spans[i], ledger, i);
    }
    g_clear_pointer(&judge->texts, g_string_chunk_free);
    judge->cause = judge->surprise_count = 0;
}
