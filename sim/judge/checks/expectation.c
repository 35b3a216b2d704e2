#include "sim/judge/checks/expectation.h"

#include "sim/judge/pattern.h"
#include "sim/judge/report/report.h"
#include "sim/trace/story/phrase.h"

static int32_t value_at_start(const wk_scenario *scenario, wk_value value) {
    return value.variable ? wk_object_named(scenario, value.variable)->value : value.least;
}

void wk_expectation_init(wk_expectation *expectation, const wk_scenario *scenario, uint32_t index,
                         bool live) {
    const wk_expect_decl *decl = &scenario->expectations[index];
    *expectation = (wk_expectation){
        .scenario = scenario,
        .decl = decl,
        .skipped = live && decl->names_time,
        .sides = {value_at_start(scenario, decl->always.left),
                  value_at_start(scenario, decl->always.right)},
    };
}

void wk_expectation_listen(const wk_expectation *expectation, wk_sieve *sieve, uint32_t listener) {
    const wk_condition *always = &expectation->decl->always;
    if (always->left.variable) wk_sieve_add(sieve, listener, WK_EVENT_SET, always->left.variable);
    if (always->right.variable) wk_sieve_add(sieve, listener, WK_EVENT_SET, always->right.variable);
    for (uint32_t i = 0; i < expectation->decl->pattern_count; i++) {
        wk_sieve_add_pattern(sieve, listener, &expectation->decl->patterns[i]);
    }
}

static void count_match(wk_expectation *expectation, wk_time now) {
    const wk_expect_decl *decl = expectation->decl;
    const uint64_t index = expectation->matches++;
    if (index < WK_TIMES_KEPT) expectation->times[index] = now;
    expectation->latest = now;
    if (index != expectation->on_time) return;
    if (index < decl->at_count && decl->at[index] == now) {
        expectation->on_time++;
    } else {
        expectation->first_off_time = now;
    }
}

static bool is_true(const wk_expectation *expectation) {
    return wk_compare(expectation->sides[0], expectation->decl->always.comparison,
                      expectation->sides[1]);
}

static void follow_write(wk_expectation *expectation, const wk_event *event) {
    if (event->kind != WK_EVENT_SET || !is_true(expectation)) return;
    const wk_condition *always = &expectation->decl->always;
    if (event->object == always->left.variable) expectation->sides[0] = (int32_t)event->value;
    if (event->object == always->right.variable) expectation->sides[1] = (int32_t)event->value;
    expectation->last_write = *event;
}

void wk_expectation_observe(wk_expectation *expectation, const wk_event *event) {
    const wk_expect_decl *decl = expectation->decl;
    if (decl->form == WK_EXPECT_ALWAYS) follow_write(expectation, event);
    const uint64_t next = decl->form == WK_EXPECT_ORDER ? expectation->matches : 0;
    if (next < decl->pattern_count &&
        wk_pattern_matches(expectation->scenario, &decl->patterns[next], event)) {
        count_match(expectation, event->t);
    }
}

bool wk_expectation_foresees(const wk_expectation *expectation, const wk_event *event) {
    for (uint32_t i = 0; i < expectation->decl->pattern_count; i++) {
        const wk_pattern *pattern = &expectation->decl->patterns[i];
        if (expectation->skipped ? wk_pattern_matches_untimed(expectation->scenario, pattern, event)
                                 : wk_pattern_matches(expectation->scenario, pattern, event)) {
            return true;
        }
    }
    return false;
}

static bool is_within(uint64_t number, wk_range range) {
    return range.least <= number && number <= range.most;
}

// "3", or "1 to 5", in the unit of a figure.
static void put_bounds(GString *out, wk_figure like, int64_t least, int64_t most) {
    wk_put_figure(out, like, least);
    if (least == most) return;
    wk_put(out, " to ");
    wk_put_figure(out, like, most);
}

static void put_matches(GString *out, const wk_expectation *expectation) {
    if (expectation->matches == 0) {
        wk_put(out, ", but saw none");
        return;
    }
    wk_put(out, ", but saw ");
    wk_put_number(out, (int64_t)expectation->matches);
    for (uint64_t i = 0; i < MIN(expectation->matches, WK_TIMES_KEPT); i++) {
        wk_put(out, i == 0 ? ", at " : ", ");
        wk_put_time(out, expectation->times[i]);
    }
    if (expectation->matches > WK_TIMES_KEPT) wk_put(out, ", ...");
}

static void put_wrong_time(GString *out, const wk_expectation *expectation) {
    const uint64_t index = expectation->on_time;
    const bool was_wanted = index < expectation->decl->at_count;
    wk_put(out, was_wanted ? "wanted match " : "wanted no match ");
    wk_put_number(out, (int64_t)index + 1);
    if (was_wanted) {
        wk_put(out, " at ");
        wk_put_time(out, expectation->decl->at[index]);
    }
    if (index == expectation->matches) {
        put_matches(out, expectation);
    } else {
        wk_put(out, ", but it came at ");
        wk_put_time(out, expectation->first_off_time);
    }
}

// From here on, each function appends to `why` only if the expectation failed.

static void judge_match(const wk_expectation *expectation, GString *why) {
    const wk_expect_decl *decl = expectation->decl;
    const uint64_t matches = expectation->matches;
    if (decl->has_at && (matches != decl->at_count || expectation->on_time != matches)) {
        put_wrong_time(why, expectation);
        return;
    }
    if (decl->has_count && !is_within(matches, decl->count)) {
        wk_put(why, "wanted ");
        put_bounds(why, WK_FIGURE_SPAN_COUNT, (int64_t)decl->count.least,
                   (int64_t)decl->count.most);
        wk_put(why, decl->count.most == 1 ? " match" : " matches");
    } else if (decl->has_first &&
               (matches == 0 || !is_within(expectation->times[0], decl->first))) {
        wk_put(why, "wanted the first match at ");
        put_bounds(why, WK_FIGURE_END, (int64_t)decl->first.least, (int64_t)decl->first.most);
    } else if (!decl->has_at && !decl->has_count && matches == 0) {
        wk_put(why, "wanted a match");
    } else {
        return;
    }
    put_matches(why, expectation);
}

static void judge_order(const wk_expectation *expectation, GString *why) {
    const uint64_t next = expectation->matches;
    if (next == expectation->decl->pattern_count) return;
    g_string_append_printf(why, "wanted a match of order[%" G_GUINT64_FORMAT "] (%s)", next,
                           wk_event_names[expectation->decl->patterns[next].kind]);
    if (next > 0) {
        wk_put(why, " after the one before it, at ");
        wk_put_time(why, expectation->latest);
    }
    wk_put(why, ", but saw none");
}

static void judge_report(const wk_expect_decl *decl, const wk_judge *judge, GString *why) {
    const int64_t seen = wk_judge_figure(judge, decl->figure);
    const int64_t least = decl->has_other ? wk_judge_figure(judge, decl->other) : decl->least;
    const int64_t most = decl->has_other ? least : decl->most;
    if (least <= seen && seen <= most) return;
    wk_put(why, "wanted ");
    put_bounds(why, decl->has_other ? decl->other.figure : decl->figure.figure, least, most);
    wk_put(why, ", but saw ");
    wk_put_figure(why, decl->figure.figure, seen);
}

static void judge_always(const wk_expectation *expectation, GString *why) {
    static const char *const comparisons[] = {WK_COMPARISONS(WK_WORD_TEXT)};
    if (is_true(expectation)) return;
    g_string_append_printf(why, "wanted it true throughout, but it came to %d %s %d at ",
                           expectation->sides[0], comparisons[expectation->decl->always.comparison],
                           expectation->sides[1]);
    const wk_event *write = &expectation->last_write;
    if (write->who == WK_ID_NONE) {
        wk_put(why, "the start");
    } else {
        wk_put_time(why, write->t);
        wk_phrase_append(expectation->scenario, write, ", when $w set $o to $v", why);
    }
}

bool wk_expectation_failed(const wk_expectation *expectation, const wk_judge *judge, GString *why) {
    if (expectation->skipped) return false;
    const gsize length = why->len;
    switch (expectation->decl->form) {
    case WK_EXPECT_MATCH: judge_match(expectation, why); break;
    case WK_EXPECT_ORDER: judge_order(expectation, why); break;
    case WK_EXPECT_REPORT: judge_report(expectation->decl, judge, why); break;
    case WK_EXPECT_ALWAYS: judge_always(expectation, why); break;
    }
    return why->len > length;
}
