// JUnit XML, for CI: a test case for each expectation, and for each unexpected fault or finding.
#include "sim/export/format.h"
#include "sim/judge/report/summary.h"
#include "sim/judge/state.h"
#include "sim/trace/story/phrase.h"
#include "sim/trace/story/story.h"

typedef struct {
    const wk_judge *judge;
    GString *class_name; // escaped
    GString *cases;
    uint32_t count, failures, skipped;
} suite;

// For text whose control characters are escapes already. XML forbids two other characters.
static void put_xml(GString *out, const char *text) {
    g_autofree char *marked = g_markup_escape_text(text, -1);
    g_autoptr(GString) allowed = g_string_new(marked);
    g_string_replace(allowed, "\xef\xbf\xbe", "\\ufffe", 0);
    g_string_replace(allowed, "\xef\xbf\xbf", "\\uffff", 0);
    wk_put(out, allowed->str);
}

static void put_users_text(GString *out, const char *text) {
    g_autoptr(GString) printable = g_string_new(nullptr);
    wk_put_text(printable, text);
    put_xml(out, printable->str);
}

static void open_case(suite *self, const char *name) {
    self->count++;
    g_string_append_printf(self->cases, "    <testcase classname=\"%s\" name=\"",
                           self->class_name->str);
    put_users_text(self->cases, name);
    wk_put(self->cases, "\"");
}

static void add_pass(suite *self, const char *name) {
    open_case(self, name);
    wk_put(self->cases, "/>\n");
}

static void add_skip(suite *self, const char *name) {
    self->skipped++;
    open_case(self, name);
    wk_put(self->cases,
           ">\n      <skipped message=\"times vary in a live run\"/>\n    </testcase>\n");
}

// Some servers show the message, and some the content.
static void add_failure(suite *self, const char *name, const char *type, const char *why) {
    self->failures++;
    open_case(self, name);
    g_string_append_printf(self->cases, ">\n      <failure type=\"%s\" message=\"", type);
    put_users_text(self->cases, why);
    wk_put(self->cases, "\">");
    put_users_text(self->cases, why);
    wk_put(self->cases, "</failure>\n    </testcase>\n");
}

static void add_expectation(suite *self, uint32_t index) {
    const wk_expectation *expectation = &self->judge->expectations[index];
    g_autofree char *name = g_strdup_printf("expect[%u] %s", index, expectation->decl->source);
    g_autoptr(GString) why = g_string_new(nullptr);
    if (wk_expectation_failed(expectation, self->judge, why)) {
        add_failure(self, name, "expectation", why->str);
    } else if (expectation->skipped) {
        add_skip(self, name);
    } else {
        add_pass(self, name);
    }
}

static void add_surprise(suite *self, uint32_t index) {
    const wk_scenario *scenario = self->judge->ledger.scenario;
    const wk_event *event = &self->judge->surprises[index];
    g_autoptr(GString) name = g_string_new(nullptr);
    g_autoptr(GString) why = g_string_new("at ");
    g_string_printf(name, "unexpected[%u] ", index);
    wk_phrase_append(scenario, event, "$d $w", name);
    wk_put_time(why, event->t);
    wk_put(why, ": ");
    wk_story_append_sentence(scenario, event, why);
    add_failure(self, name->str, wk_event_names[event->kind], why->str);
}

static void add_cases(suite *self) {
    const uint64_t surprises = self->judge->surprise_count;
    for (uint32_t i = 0; i < self->judge->ledger.scenario->expectation_count; i++) {
        add_expectation(self, i);
    }
    for (uint32_t i = 0; i < MIN(surprises, WK_SURPRISES_KEPT); i++) add_surprise(self, i);
    if (surprises > WK_SURPRISES_KEPT) {
        g_autofree char *why =
            g_strdup_printf("and %" G_GUINT64_FORMAT " more", surprises - WK_SURPRISES_KEPT);
        add_failure(self, "further unexpected faults and findings", "finding", why);
    }
    // Servers take a report with no case for a broken job.
    if (self->count == 0) add_pass(self, "no unexpected fault or finding");
}

static void put_tally(const suite *self, GString *out) {
    g_string_append_printf(out, " tests=\"%u\" failures=\"%u\" errors=\"0\"", self->count,
                           self->failures);
}

static void append_verdict(const wk_judge *judge, const char *scenario_path, GString *out) {
    const char *title = judge->ledger.scenario->title;
    g_autofree char *path = g_utf8_make_valid(scenario_path, -1);
    g_autoptr(GString) class_name = g_string_new(nullptr);
    g_autoptr(GString) cases = g_string_new(nullptr);
    g_autoptr(GString) summary = g_string_new(nullptr);
    // Servers split a class's name at its dots.
    if (g_str_has_suffix(path, ".json")) *strrchr(path, '.') = '\0';
    put_users_text(class_name, path);
    suite self = {.judge = judge, .class_name = class_name, .cases = cases};
    add_cases(&self);
    wk_summary_append(judge, &(wk_summary_options){.style = WK_STYLE_PLAIN}, summary);

    wk_put(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    put_tally(&self, out);
    wk_put(out, ">\n  <testsuite name=\"");
    put_users_text(out, *title ? title : path);
    wk_put(out, "\"");
    put_tally(&self, out);
    g_string_append_printf(out, " skipped=\"%u\">\n%s    <system-out>", self.skipped, cases->str);
    put_xml(out, summary->str);
    wk_put(out, "</system-out>\n  </testsuite>\n</testsuites>\n");
}

const wk_format wk_junit_format = {.append_verdict = append_verdict};
