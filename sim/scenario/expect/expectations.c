// The entries of `expect`, in their four forms.
#include <stdlib.h>

#include "sim/scenario/parts/parts.h"

// clang-format off
#define WK_FILLED wk_expect_decl
// A match also has the keys of a pattern. The other forms are known by their first key.
const wk_shape wk_expect_shapes[] = {
    [WK_EXPECT_MATCH] = WK_SHAPE("an expectation",
        {"count", "how often the pattern matches", WK_AS(NUMBER, count), .ranged = true, .most = INT64_MAX},
        {"first", "the time of its first match", WK_AS(TIME, first), .ranged = true},
        {"at", "a list of the times of all its matches", .type = WK_KEY_OTHER}),
    [WK_EXPECT_ORDER] = WK_SHAPE("an \"order\" expectation",
        {"order", "patterns that match in this order, with anything between", .type = WK_KEY_LIST}),
    [WK_EXPECT_REPORT] = WK_SHAPE("a \"report\" expectation",
        {"report", "the path of a figure, such as \"tasks.blink.polls\"", .type = WK_KEY_OTHER},
        {"is", "its value, [least, most], or the path of a figure that it equals", WK_KEY_OTHER, .required = true}),
    [WK_EXPECT_ALWAYS] = WK_SHAPE("an \"always\" expectation",
        {"always", "a condition that holds at the start and after every write", .type = WK_KEY_OTHER}),
};
// clang-format on

static int compare_times(const void *left, const void *right) {
    const wk_time a = *(const wk_time *)left;
    const wk_time b = *(const wk_time *)right;
    return (a > b) - (a < b);
}

static wk_time read_time(wk_loader *loader, const wk_item *item) {
    wk_range range = {};
    wk_read_scalar(loader, item, &(wk_key){.type = WK_KEY_TIME}, &range);
    return range.least;
}

// One time stands for a list of one.
static void read_times(wk_loader *loader, const wk_item *at, wk_expect_decl *expectation) {
    const bool is_list = cJSON_IsArray(at->json);
    expectation->at_count = is_list ? wk_length(at) : 1;
    wk_time *times = WK_STORE_NEW(loader->store, wk_time, expectation->at_count);
    expectation->at = times;
    if (!is_list) {
        *times = read_time(loader, at);
        return;
    }
    WK_EACH(item, loader, at) times[item.index] = read_time(loader, &item);
    qsort(times, expectation->at_count, sizeof *times, compare_times);
}

static void read_match(wk_loader *loader, const wk_item *item, wk_expect_decl *expectation) {
    wk_pattern *pattern = WK_STORE_NEW(loader->store, wk_pattern, 1);
    wk_read_pattern_with(loader, item, &wk_expect_shapes[WK_EXPECT_MATCH], expectation, pattern);
    expectation->patterns = pattern;
    expectation->pattern_count = 1;
    const wk_item at = wk_peek(item, "at");
    expectation->has_count = wk_peek(item, "count").json;
    expectation->has_first = wk_peek(item, "first").json;
    expectation->has_at = at.json;
    expectation->names_time = expectation->has_at || expectation->has_first;
    if (at.json) read_times(loader, &at, expectation);
}

static void read_order(wk_loader *loader, const wk_item *list, wk_expect_decl *expectation) {
    expectation->pattern_count = wk_length(list);
    if (expectation->pattern_count == 0)
        wk_fail(loader, list, "an empty order checks nothing; list its patterns");
    wk_pattern *patterns = WK_STORE_NEW(loader->store, wk_pattern, expectation->pattern_count);
    expectation->patterns = patterns;
    WK_EACH(item, loader, list) patterns[item.index] = wk_read_pattern(loader, &item);
}

static void read_other_form(wk_loader *loader, const wk_item *item, wk_expect_decl *expectation) {
    const wk_shape *shape = &wk_expect_shapes[expectation->form];
    wk_fields fields;
    wk_read_fields(loader, item, shape, expectation, &fields);
    const wk_item subject = wk_field_item(&fields, shape->keys[0].name);
    const wk_item is = wk_field_item(&fields, "is");
    if (!subject.json) return;
    if (expectation->form == WK_EXPECT_ORDER)
        read_order(loader, &subject, expectation);
    else if (expectation->form == WK_EXPECT_ALWAYS)
        expectation->always = *wk_read_condition(loader, &subject);
    else if (wk_read_figure(loader, &subject, &expectation->figure) && is.json)
        wk_read_figure_bounds(loader, &is, expectation);
}

// Returns -1 after a message.
static int find_form(wk_loader *loader, const wk_item *item) {
    static const char *const keys[] = {[WK_EXPECT_MATCH] = "event",
                                       [WK_EXPECT_ORDER] = "order",
                                       [WK_EXPECT_REPORT] = "report",
                                       [WK_EXPECT_ALWAYS] = "always",
                                       nullptr};
    if (!wk_is_record(loader, item)) return -1;
    for (int form = 0; keys[form]; form++)
        if (wk_peek(item, keys[form]).json) return form;
    wk_fail_keyless(loader, item, "an expectation", keys, "what to look at");
    return -1;
}

static bool has_time_field(const wk_pattern *pattern) {
    for (uint32_t i = 0; i < pattern->constraint_count; i++)
        if (pattern->constraints[i].field->type == WK_FIELD_NS) return true;
    return false;
}

static const char *print_source(wk_loader *loader, const cJSON *json) {
    char *text = cJSON_PrintUnformatted(json);
    const char *kept = wk_store_copy(loader->store, text ? text : "");
    cJSON_free(text);
    return kept;
}

void wk_read_expectations(wk_loader *loader, const wk_item *list) {
    wk_expect_decl *expectations =
        WK_NEW_FOR(loader, wk_expect_decl, list, &loader->scenario->expectation_count);
    loader->scenario->expectations = expectations;
    loader->around.runner = WK_RUN_BY_WORLD;
    WK_EACH(item, loader, list) {
        const int form = find_form(loader, &item);
        if (form < 0) continue;
        wk_expect_decl *expectation = &expectations[item.index];
        expectation->form = (wk_expect_form)form;
        expectation->source = print_source(loader, item.json);
        if (form == WK_EXPECT_MATCH)
            read_match(loader, &item, expectation);
        else
            read_other_form(loader, &item, expectation);
        for (uint32_t i = 0; i < expectation->pattern_count; i++)
            expectation->names_time |= has_time_field(&expectation->patterns[i]);
    }
}
