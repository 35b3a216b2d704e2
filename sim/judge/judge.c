#include "sim/judge/checks/hazard.h"
#include "sim/judge/shortcut.h"

static void add_listeners(wk_judge *judge, const wk_scenario *scenario, bool live) {
    uint32_t listener = 0;
    for (uint32_t i = 0; i < scenario->expectation_count; i++, listener++) {
        wk_expectation_init(&judge->expectations[i], scenario, i, live);
        wk_expectation_listen(&judge->expectations[i], &judge->sieve, listener);
    }
    for (uint32_t i = 0; i < scenario->span_count; i++, listener++) {
        wk_span_init(&judge->spans[i], &judge->ledger, i);
        wk_sieve_add_pattern(&judge->sieve, listener, &scenario->spans[i].from);
        wk_sieve_add_pattern(&judge->sieve, listener, &scenario->spans[i].to);
    }
}

wk_judge *wk_judge_new(const wk_scenario *scenario, bool live, wk_sink next) {
    wk_judge *judge = g_new0(wk_judge, 1);
    judge->next = next;
    judge->expectations = g_new(wk_expectation, scenario->expectation_count);
    judge->spans = g_new(wk_span, scenario->span_count);
    judge->derived = g_array_new(FALSE, FALSE, sizeof(wk_event));
    wk_ledger_init(&judge->ledger, scenario);
    wk_sieve_init(&judge->sieve, scenario, scenario->expectation_count + scenario->span_count);
    add_listeners(judge, scenario, live);
    for (wk_event_kind kind = 0; kind < WK_EVENT_KIND_COUNT; kind++) {
        judge->needs_thought[kind] = next.accept || judge->sieve.mentioned[kind] ||
                                     kind == WK_EVENT_FEED || kind == WK_EVENT_FAULT ||
                                     kind == WK_EVENT_FINDING || kind == WK_EVENT_END;
    }
    return judge;
}

void wk_judge_free(wk_judge *judge) {
    const wk_scenario *scenario = judge->ledger.scenario;
    for (uint32_t i = 0; i < scenario->span_count; i++) wk_span_clear(&judge->spans[i]);
    wk_sieve_clear(&judge->sieve);
    wk_ledger_clear(&judge->ledger);
    g_array_unref(judge->derived);
    g_clear_pointer(&judge->texts, g_string_chunk_free);
    g_free(judge->expectations);
    g_free(judge->spans);
    g_free(judge);
}

static void show_to_listeners(wk_judge *judge, const wk_event *event) {
    const uint32_t expectation_count = judge->ledger.scenario->expectation_count;
    const uint32_t count = wk_sieve_find(&judge->sieve, event);
    bool surprising = event->kind == WK_EVENT_FAULT || event->kind == WK_EVENT_FINDING;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t listener = judge->sieve.found[i];
        if (listener < expectation_count) {
            wk_expectation *expectation = &judge->expectations[listener];
            wk_expectation_observe(expectation, event);
            surprising = surprising && !wk_expectation_foresees(expectation, event);
        } else if (event->kind != WK_EVENT_END) {
            wk_span_observe(&judge->spans[listener - expectation_count], event, judge->cause,
                            judge->derived);
        }
    }
    if (!surprising) return;
    if (judge->surprise_count < WK_SURPRISES_KEPT) {
        judge->surprises[judge->surprise_count] = wk_event_keep(event, &judge->texts);
    }
    judge->surprise_count++;
}

static void pass_on(wk_judge *judge, const wk_event *event) {
    wk_ledger_record(&judge->ledger, event);
    show_to_listeners(judge, event);
    if (judge->next.accept) judge->next.accept(judge->next.context, event);
}

// Passing one on may add others.
static void pass_on_derived(wk_judge *judge) {
    if (judge->derived->len == 0) return;
    for (guint i = 0; i < judge->derived->len; i++) {
        const wk_event event = g_array_index(judge->derived, wk_event, i);
        pass_on(judge, &event);
    }
    g_array_set_size(judge->derived, 0);
}

// An expectation about `ok` itself sees the verdict of those before it.
static void reach_verdict(wk_judge *judge) {
    g_autoptr(GString) why = g_string_new(nullptr);
    judge->ok = judge->surprise_count == 0;
    for (uint32_t i = 0; i < judge->ledger.scenario->expectation_count; i++) {
        if (wk_expectation_failed(&judge->expectations[i], judge, why)) judge->ok = false;
    }
}

// Nothing follows `end`, so all that it gives rise to is passed on ahead of it.
static void conclude(wk_judge *judge, const wk_event *end) {
    for (uint32_t i = 0; i < judge->ledger.scenario->span_count; i++) {
        wk_span_observe(&judge->spans[i], end, judge->cause, judge->derived);
        wk_span_find_overdue(&judge->spans[i], end, judge->derived);
    }
    wk_hazard_find_deadlocks(&judge->ledger, end, judge->derived);
    pass_on_derived(judge);
    pass_on(judge, end);
    reach_verdict(judge);
}

static void think_about(wk_judge *judge, const wk_event *event) {
    judge->cause++;
    if (event->kind == WK_EVENT_END) {
        conclude(judge, event);
        return;
    }
    pass_on(judge, event);
    if (event->kind == WK_EVENT_FEED) {
        wk_hazard_find_masked_hangs(&judge->ledger, event, judge->derived);
    } else if (wk_is_suspicious(event)) {
        wk_hazard_find_lost_waker(&judge->ledger, event, judge->derived);
    }
    pass_on_derived(judge);
}

void wk_judge_accept(wk_judge *judge, const wk_event *event) {
    if (judge->needs_thought[event->kind] || wk_is_suspicious(event)) {
        think_about(judge, event);
    } else {
        wk_ledger_record(&judge->ledger, event);
    }
}

bool wk_judge_ok(const wk_judge *judge) {
    return judge->ok;
}

int64_t wk_judge_figure(const wk_judge *judge, wk_figure_ref ref) {
    return ref.figure == WK_FIGURE_OK ? judge->ok : wk_ledger_figure(&judge->ledger, ref);
}
