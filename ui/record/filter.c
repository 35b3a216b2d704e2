#include "ui/record/filter.h"

#include <string.h>

#include "sim/trace/story/story.h"
#include "ui/record/search.h"

constexpr int BATCH = 4096;

void wk_filter_init(wk_filter *filter) {
    *filter = (wk_filter){
        .text = g_string_new(""),
        .kind = WK_EVENT_KIND_COUNT,
        .matches = g_array_new(false, false, sizeof(uint64_t)),
    };
}

void wk_filter_clear(wk_filter *filter) {
    g_string_free(filter->text, true);
    g_array_unref(filter->matches);
}

void wk_filter_restart(wk_filter *filter) {
    g_array_set_size(filter->matches, 0);
    filter->scanned = 0;
}

bool wk_filter_is_set(const wk_filter *filter) {
    return filter->text->len || filter->subject || filter->kind != WK_EVENT_KIND_COUNT;
}

bool wk_filter_is_done(const wk_filter *filter, const wk_recording *recording) {
    return !wk_filter_is_set(filter) || filter->scanned == recording->end;
}

bool wk_contains(const char *text, const char *word) {
    if (g_str_is_ascii(word)) return strcasestr(text, word) != nullptr;
    g_autofree char *folded_text = g_utf8_casefold(text, -1);
    g_autofree char *folded_word = g_utf8_casefold(word, -1);
    return strstr(folded_text, folded_word) != nullptr;
}

static bool involves(const wk_event *event, wk_id subject) {
    const wk_event_shape *shape = &wk_event_shapes[event->kind];
    for (uint8_t i = 0; i < shape->field_count; i++) {
        const wk_field *field = &shape->fields[i];
        if (field->type == WK_FIELD_NAME && wk_event_get(event, field->member) == subject) {
            return true;
        }
    }
    return false;
}

static bool passes(const wk_filter *filter, const wk_scenario *scenario, const wk_event *event,
                   GString *line) {
    if (filter->kind != WK_EVENT_KIND_COUNT && event->kind != filter->kind) return false;
    if (filter->subject && !involves(event, filter->subject)) return false;
    if (!filter->text->len) return true;
    wk_story_append_sentence(scenario, event, g_string_truncate(line, 0));
    return wk_contains(line->str, filter->text->str) ||
           wk_contains(wk_event_names[event->kind], filter->text->str);
}

static uint32_t matches_before(const wk_filter *filter, uint64_t event) {
    return wk_count_below(filter->matches->data, filter->matches->len, sizeof event, event);
}

void wk_filter_work(wk_filter *filter, const wk_recording *recording) {
    g_array_remove_range(filter->matches, 0, matches_before(filter, recording->first));
    filter->scanned = MAX(filter->scanned, recording->first);
    g_autoptr(GString) line = g_string_new("");
    const uint64_t stop = MIN(recording->end, filter->scanned + BATCH);
    for (; filter->scanned < stop; filter->scanned++) {
        const wk_event *event = wk_recording_event(recording, filter->scanned);
        if (passes(filter, recording->scenario, event, line)) {
            g_array_append_val(filter->matches, filter->scanned);
        }
    }
}

uint64_t wk_filter_lines_before(const wk_filter *filter, const wk_recording *recording,
                                uint64_t event) {
    if (!wk_filter_is_set(filter)) return event - recording->first;
    return matches_before(filter, event) - matches_before(filter, recording->first);
}

uint64_t wk_filter_event(const wk_filter *filter, const wk_recording *recording, uint64_t line) {
    if (!wk_filter_is_set(filter)) return recording->first + line;
    return g_array_index(filter->matches, uint64_t,
                         matches_before(filter, recording->first) + line);
}
