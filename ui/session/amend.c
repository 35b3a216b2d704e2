// Values are copied as text, with cJSON only finding where they end: it would lose the digits of a
// large number.
#include "ui/session/amend.h"

#include <cJSON.h>

#include "sim/trace/text.h"

// The next key or value of valid JSON, as written; null at the end of its list or object.
static char *take_value(const char **at) {
    const char *start = *at + strspn(*at, " \t\r\n,:");
    if (*start == ']' || *start == '}') return nullptr;
    cJSON_Delete(cJSON_ParseWithOpts(start, at, false));
    return g_strndup(start, (size_t)(*at - start));
}

static bool key_is(const char *written, const char *name) {
    cJSON *key = cJSON_Parse(written);
    const bool same = g_ascii_strcasecmp(cJSON_GetStringValue(key), name) == 0;
    cJSON_Delete(key);
    return same;
}

static void put_item(GString *out, const char *indent, const char *item) {
    const char last = out->str[out->len - 1];
    g_string_append_printf(out, "%s\n%s%s", last == '{' || last == '[' ? "" : ",", indent, item);
}

// A list gets a line for each item, so that the saved file can be read and edited.
static void put_member(GString *out, const char *key, const char *value, const GPtrArray *more) {
    put_item(out, "  ", key);
    wk_put(out, ": ");
    if (*value != '[') {
        wk_put(out, value);
        return;
    }
    wk_put(out, "[");
    value++;
    for (char *item; (item = take_value(&value)); g_free(item)) put_item(out, "    ", item);
    for (guint i = 0; more && i < more->len; i++) put_item(out, "    ", more->pdata[i]);
    wk_put(out, "\n  ]");
}

char *wk_amend_source(const char *source, const wk_scenario *scenario, const GPtrArray *entries,
                      uint64_t seed, wk_time duration) {
    const bool new_seed = seed != scenario->seed;
    const bool new_duration = duration != scenario->duration;
    bool lacks_events = entries->len > 0;
    GString *out = g_string_new("{");
    const char *at = strchr(source, '{') + 1;
    for (char *key; (key = take_value(&at)); g_free(key)) {
        g_autofree char *value = take_value(&at);
        if ((new_seed && key_is(key, "seed")) || (new_duration && key_is(key, "duration")))
            continue;
        const bool events = key_is(key, "events");
        put_member(out, key, value, events ? entries : nullptr);
        lacks_events &= !events;
    }
    if (lacks_events) put_member(out, "\"events\"", "[]", entries);
    if (new_seed) g_string_append_printf(out, ",\n  \"seed\": %" G_GUINT64_FORMAT, seed);
    if (new_duration)
        g_string_append_printf(out, ",\n  \"duration\": \"%" G_GUINT64_FORMAT "ns\"", duration);
    wk_put(out, "\n}\n");
    return g_string_free(out, false);
}
