// Messages about a file: its name, the place, the cause and the likely fix, on one line.
#include <inttypes.h>
#include <string.h>

#include "sim/scenario/read/loader.h"
#include "sim/trace/text.h"

constexpr int LONGEST_QUOTE = 80;

static void append_shortened(const char *text, GString *out) {
    const char *end = text;
    for (int i = 0; *end && i < LONGEST_QUOTE; i++) end = g_utf8_next_char(end);
    g_string_append_len(out, text, end - text);
    if (*end) g_string_append(out, "...");
}

static void append_place(const wk_item *item, GString *out) {
    if (!item->parent) return;
    append_place(item->parent, out);
    if (!item->key) {
        g_string_append_printf(out, "[%" PRIu32 "]", item->index);
        return;
    }
    g_string_append(out, item->parent->parent ? "." : ": ");
    append_shortened(item->key, out);
}

void wk_append_error(GString *errors, const char *file, const char *rest) {
    g_autofree char *name = g_utf8_make_valid(file, -1);
    wk_put_text(errors, name);
    wk_put_text(errors, rest);
    g_string_append_c(errors, '\n');
}

bool wk_fail(wk_loader *loader, const wk_item *item, const char *format, ...) {
    if (wk_gave_up(loader)) return false;
    loader->error_count++;
    g_autoptr(GString) line = g_string_new(nullptr);
    if (wk_gave_up(loader)) {
        g_string_printf(line, ": there are more errors; mend these %d first", WK_MAX_ERRORS);
    } else {
        append_place(item, line);
        g_string_append(line, ": ");
        va_list arguments;
        va_start(arguments, format);
        g_string_append_vprintf(line, format, arguments);
        va_end(arguments);
    }
    wk_append_error(loader->errors, loader->file, line->str);
    return false;
}

bool wk_fail_type(wk_loader *loader, const wk_item *item, const char *wanted) {
    return wk_fail(loader, item, "this should be %s, not %s", wanted, wk_show(loader, item->json));
}

const char *wk_keep(wk_loader *loader, GString *text) {
    const char *kept = wk_store_copy(loader->store, text->str);
    g_string_free(text, true);
    return kept;
}

const char *wk_quote(wk_loader *loader, const char *text) {
    GString *quoted = g_string_new("\"");
    append_shortened(text, quoted);
    return wk_keep(loader, g_string_append_c(quoted, '"'));
}

const char *wk_show(wk_loader *loader, const cJSON *json) {
    if (cJSON_IsString(json)) return wk_quote(loader, json->valuestring);
    if (cJSON_IsRaw(json)) return json->valuestring;
    if (cJSON_IsBool(json)) return cJSON_IsTrue(json) ? "true" : "false";
    if (cJSON_IsArray(json)) return "a list";
    return cJSON_IsObject(json) ? "an object" : "null";
}

const char *wk_show_number(wk_loader *loader, uint64_t number) {
    GString *text = g_string_new(nullptr);
    g_string_printf(text, "%" PRIu64, number);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3) g_string_insert_c(text, at, ',');
    return wk_keep(loader, text);
}

const char *wk_join(wk_loader *loader, const char *const *words) {
    GString *text = g_string_new(nullptr);
    for (; *words; words++) {
        if (text->len > 0) g_string_append(text, words[1] ? ", " : " or ");
        g_string_append(text, *words);
    }
    return wk_keep(loader, text);
}
