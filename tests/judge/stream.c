#include "tests/judge/stream.h"

#include "sim/judge/report/report.h"
#include "sim/judge/report/summary.h"
#include "sim/trace/file/decoder.h"
#include "sim/trace/story/narrator.h"
#include "sim/trace/story/phrase.h"

static wk_judged last;

static void forget_last(void) {
    g_clear_pointer(&last.judge, wk_judge_free);
    g_clear_pointer(&last.scenario, wk_scenario_free);
    GString **texts[] = {&last.story, &last.derived, &last.summary, &last.failures, &last.report};
    for (size_t i = 0; i < WK_COUNT_OF(texts); i++) {
        *texts[i] = *texts[i] ? g_string_truncate(*texts[i], 0) : g_string_new(nullptr);
    }
}

static void keep(void *narrator, const wk_event *event) {
    wk_narrator_append(narrator, event, last.story);
    if (event->kind != WK_EVENT_SPAN && event->kind != WK_EVENT_FINDING) return;
    wk_put_number(last.derived, (int64_t)event->t);
    wk_phrase_append(last.scenario, event,
                     event->kind == WK_EVENT_SPAN ? " span $w $v;" : " $d $w;", last.derived);
}

static cJSON *event_as_json(const char *text) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "t", cJSON_Parse(words[0]));
    cJSON_AddStringToObject(json, "event", words[1]);
    cJSON_AddStringToObject(json, "who", words[2]);
    for (char **word = words + 3; *word; word++) {
        g_auto(GStrv) pair = g_strsplit(*word, "=", 2);
        cJSON *value = cJSON_Parse(pair[1]);
        cJSON_AddItemToObject(json, pair[0], value ? value : cJSON_CreateString(pair[1]));
    }
    cJSON_AddNumberToObject(json, "core", 0);
    cJSON_AddFalseToObject(json, "coalesced");
    cJSON_AddStringToObject(json, "reason", "duration");
    return json;
}

static void feed(const char *events) {
    wk_decoder *decoder = wk_decoder_new(last.scenario);
    g_auto(GStrv) texts = g_strsplit(events, ";", -1);
    g_autoptr(GString) problem = g_string_new(nullptr);
    for (char **text = texts; *text; text++) {
        cJSON *json = event_as_json(g_strstrip(*text));
        wk_event event;
        const bool ok = wk_decoder_read(decoder, &(wk_line){*text, json, problem}, &event);
        ck_assert_msg(ok, "%s: %s", *text, problem->str);
        wk_judge_accept(last.judge, &event);
        cJSON_Delete(json);
    }
    wk_decoder_free(decoder);
}

static const wk_judged *judge(const char *json, const char *events, bool live) {
    forget_last();
    g_autofree char *source = g_strdelimit(g_strdup(json), "'", '"');
    last.scenario = wk_scenario_parse("test", source, strlen(source), last.story);
    ck_assert_msg(last.scenario != nullptr, "%s", last.story->str);

    // A judge with nobody downstream takes a short cut, and must come to the same end.
    last.judge = wk_judge_new(last.scenario, live, (wk_sink){});
    feed(events);
    g_autoptr(GString) quiet_report = g_string_new(nullptr);
    wk_report_append_json(last.judge, quiet_report);
    wk_judge_free(last.judge);

    wk_narrator *narrator = wk_narrator_new(last.scenario, WK_STYLE_PLAIN);
    last.judge = wk_judge_new(last.scenario, live, (wk_sink){keep, narrator});
    feed(events);
    wk_narrator_free(narrator);
    wk_report_append_json(last.judge, last.report);
    ck_assert_str_eq(quiet_report->str, last.report->str);
    wk_summary_append(last.judge, &(wk_summary_options){}, last.summary);
    wk_summary_append_failures(last.judge, &(wk_summary_options){}, last.failures);
    return &last;
}

const wk_judged *wk_test_judge(const char *json, const char *events) {
    return judge(json, events, false);
}

const wk_judged *wk_test_judge_live(const char *json, const char *events) {
    return judge(json, events, true);
}

int64_t wk_test_figure(const char *path) {
    cJSON *report = cJSON_Parse(last.report->str);
    const cJSON *item = report;
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    for (char **key = keys; *key; key++) {
        item = cJSON_IsArray(item) ? cJSON_GetArrayItem(item, g_ascii_digit_value(**key))
                                   : cJSON_GetObjectItemCaseSensitive(item, *key);
    }
    ck_assert_msg(cJSON_IsNumber(item) || cJSON_IsBool(item), "the report has no %s", path);
    const int64_t figure = cJSON_IsBool(item) ? cJSON_IsTrue(item) : (int64_t)item->valuedouble;
    cJSON_Delete(report);
    return figure;
}
