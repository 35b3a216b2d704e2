#include "sim/scenario/json/json.h"

#include <stdlib.h>
#include <string.h>

#include "sim/scenario/json/syntax.h"

// Most of a parse is malloc and free, so ours is given an arena. cJSON's hooks are global; for
// every other use, on any thread, they pass straight through.
static thread_local wk_arena *tree_arena;

static void *allocate(size_t size) {
    return tree_arena ? wk_arena_allocate(tree_arena, size) : malloc(size);
}

static void release(void *memory) {
    if (!tree_arena) free(memory);
}

static gpointer install_hooks(gpointer unused) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate, release});
    return unused;
}

static cJSON *parse_into(wk_arena *arena, const GString *text) {
    static GOnce hooks = G_ONCE_INIT;
    g_once(&hooks, install_hooks, nullptr);
    tree_arena = arena;
    cJSON *root = cJSON_ParseWithLength(text->str, text->len);
    tree_arena = nullptr;
    return root;
}

// Gives each number in `json` and its later siblings its digits, and moves `next` past them.
static bool keep_digits(wk_arena *arena, cJSON *json, const GPtrArray *numbers, guint *next) {
    for (; json && *next < numbers->len; json = json->next) {
        if (json->child && !keep_digits(arena, json->child, numbers, next)) return false;
        if (json->type != cJSON_Number) continue;
        const char *digits = numbers->pdata[(*next)++];
        const size_t length = strspn(digits, "0123456789+-.eE");
        json->valuestring = wk_arena_allocate(arena, length + 1);
        if (!json->valuestring) return false;
        *(char *)mempcpy(json->valuestring, digits, length) = '\0';
        json->type = cJSON_Raw;
    }
    return true;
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

const cJSON *wk_json_parse(GString *text, wk_arena *arena, GString *fault) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (g_str_has_prefix(text->str, byte_order_mark))
        g_string_erase(text, 0, sizeof byte_order_mark - 1);

    g_autoptr(GPtrArray) numbers = g_ptr_array_new();
    const wk_syntax_fault found = wk_syntax_check(text, numbers);
    if (found.cause) {
        append_fault(text->str, found, fault);
        return nullptr;
    }
    cJSON *root = parse_into(arena, text);
    if (root && keep_digits(arena, root, numbers, &(guint){})) return root;
    wk_arena_clear(arena);
    g_string_append(fault, ": there is not enough memory to read this file");
    return nullptr;
}

static void merge(cJSON *into, const cJSON *more) {
    for (const cJSON *item = more->child; item; item = item->next) {
        cJSON *own = cJSON_IsObject(into) ? cJSON_GetObjectItem(into, item->string) : nullptr;
        if (!own)
            cJSON_AddItemToArray(into, cJSON_Duplicate(item, true));
        else if (own->type == item->type)
            merge(own, item);
    }
}

void wk_json_merge(GString *text, const char *more) {
    g_autoptr(GString) fault = g_string_new(nullptr);
    g_autoptr(GString) more_text = g_string_new(more);
    wk_arena arena = {};
    const cJSON *own = wk_json_parse(text, &arena, fault);
    const cJSON *added = wk_json_parse(more_text, &arena, fault);
    if (added && cJSON_IsObject(own)) {
        cJSON *merged = cJSON_Duplicate(own, true);
        merge(merged, added);
        char *printed = cJSON_PrintUnformatted(merged);
        if (printed) g_string_assign(text, printed);
        cJSON_free(printed);
        cJSON_Delete(merged);
    }
    wk_arena_clear(&arena);
}
