#include "sim/scenario/json/json.h"

#include <string.h>

#include "sim/scenario/json/syntax.h"

// Returns the numbers that are left once `json` and its later siblings have taken theirs.
static gpointer *keep_digits(wk_store *store, cJSON *json, gpointer *numbers) {
    for (; json; json = json->next) {
        if (json->child) numbers = keep_digits(store, json->child, numbers);
        if (json->type != cJSON_Number) continue;
        const char *digits = *numbers++;
        const size_t length = strspn(digits, "0123456789+-.eE");
        json->valuestring = memcpy(wk_store_allocate(store, length + 1), digits, length);
        json->type = cJSON_Raw | cJSON_IsReference;
    }
    return numbers;
}

static void append_fault(const char *text, wk_syntax_fault fault, GString *out) {
    unsigned line = 1;
    const char *line_start = text;
    for (const char *at = text; at < fault.at; at++) {
        if (*at != '\n' && (*at != '\r' || at[1] == '\n')) continue;
        line++;
        line_start = at + 1;
    }
    const long column = g_utf8_pointer_to_offset(line_start, fault.at) + 1;
    g_string_append_printf(out, ":%u:%ld: %s", line, column, fault.cause);
}

cJSON *wk_json_parse(wk_store *store, GString *fault) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    GString *text = store->source;
    if (g_str_has_prefix(text->str, byte_order_mark))
        g_string_erase(text, 0, sizeof byte_order_mark - 1);

    g_autoptr(GPtrArray) numbers = g_ptr_array_new();
    const wk_syntax_fault found = wk_syntax_check(text, numbers);
    if (found.cause) {
        append_fault(text->str, found, fault);
        return NULL;
    }
    cJSON *root = cJSON_ParseWithLength(text->str, text->len);
    if (!root) g_string_append(fault, ": there is not enough memory to read this file");
    keep_digits(store, root, numbers->pdata);
    return root;
}
