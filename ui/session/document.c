#include "ui/session/document.h"

#include <cJSON.h>
#include <stdio.h>

#include "sim/trace/text.h"

// Tabs become spaces, and anything else that is not text is spelled out.
static GPtrArray *read_listing(const char *path) {
    GPtrArray *listing = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *bytes = nullptr;
    gsize size = 0;
    if (!path || !g_file_get_contents(path, &bytes, &size, nullptr)) return listing;
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(GString) spaced = g_string_new(g_strchomp(*line));
        GString *shown = g_string_new(nullptr);
        g_string_replace(spaced, "\t", "    ", 0);
        wk_put_text(shown, spaced->str);
        g_ptr_array_add(listing, g_string_free(shown, false));
    }
    return listing;
}

// A trace knows its files only by name.
static const char *find_source(const char *name, const char *const *paths) {
    for (; *paths; paths++) {
        g_autofree char *last = g_path_get_basename(*paths);
        if (g_str_equal(name, last) || g_str_equal(name, *paths)) return *paths;
    }
    return nullptr;
}

static void read_listings(wk_document *document, const char *const *paths) {
    document->listings = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (uint32_t i = 0; i < document->scenario->source_count; i++) {
        const char *path = document->firmware ? wk_firmware_source_path(document->firmware, i)
                                              : find_source(document->scenario->sources[i], paths);
        g_ptr_array_add(document->listings, read_listing(path));
    }
}

static bool read_trace(wk_document *document, const char *path, GString *errors) {
    document->reader = wk_reader_open(path, errors);
    if (!document->reader) return false;
    const wk_trace_header *header = wk_reader_header(document->reader);
    document->scenario = header->scenario;
    document->seed = header->seed;
    document->duration = header->duration;
    return true;
}

static bool compile(wk_document *document, const wk_firmware_options *c, GString *errors) {
    g_autoptr(GString) messages = g_string_new(nullptr);
    document->firmware = wk_firmware_new(c, messages);
    if (!document->firmware) {
        wk_put(errors, messages->str);
        return false;
    }
    (void)fputs(messages->str, stderr);
    document->has_warnings = messages->len > 0;
    return true;
}

// null for a pipe, or for a file that has been spoilt since it was loaded.
static char *read_own_text(const char *path) {
    g_autofree char *text = path ? nullptr : g_strdup("{}");
    if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_file_get_contents(path, &text, nullptr, nullptr);
    cJSON *json = cJSON_Parse(text);
    const bool is_whole = cJSON_IsObject(json);
    cJSON_Delete(json);
    return is_whole ? g_steal_pointer(&text) : nullptr;
}

static bool read_scenario(wk_document *document, const char *path, const wk_firmware_options *c,
                          GString *errors) {
    if (*c->sources && !compile(document, c, errors)) return false;
    if (g_str_has_suffix(path, ".c")) path = nullptr;
    document->scenario = document->loaded =
        wk_firmware_load_scenario(document->firmware, path, errors);
    if (!document->loaded) return false;
    document->seed = document->scenario->seed;
    document->duration = document->scenario->duration;
    if (document->firmware) document->own_text = read_own_text(path);
    return true;
}

bool wk_document_read(wk_document *document, const char *path, const wk_firmware_options *c,
                      GString *errors) {
    *document = (wk_document){};
    const bool is_read = g_str_has_suffix(path, ".jsonl")
                             ? read_trace(document, path, errors)
                             : read_scenario(document, path, c, errors);
    if (is_read) {
        read_listings(document, c->sources);
    } else {
        wk_document_clear(document);
    }
    return is_read;
}

bool wk_document_add_replay(wk_document *document, const char *which, GString *errors) {
    if (document->reader) {
        wk_put(errors, "A trace is a finished run. A replay needs the scenario and its C files.\n");
        return false;
    }
    g_autoptr(GString) messages = g_string_new(nullptr);
    const wk_sources sources = {document->scenario, document->firmware};
    document->replay = wk_replay_new(which, &sources, messages);
    if (!document->replay) {
        wk_put(errors, messages->str);
        return false;
    }
    (void)fputs(messages->str, stderr);
    document->seed = wk_replay_seed(document->replay);
    if (messages->len)
        document->replay_doubts = g_strndup(messages->str, strcspn(messages->str, "\n"));
    return true;
}

void wk_document_clear(wk_document *document) {
    g_clear_pointer(&document->replay, wk_replay_free);
    g_clear_pointer(&document->replay_doubts, g_free);
    g_clear_pointer(&document->loaded, wk_scenario_free);
    g_clear_pointer(&document->reader, wk_reader_free);
    g_clear_pointer(&document->firmware, wk_firmware_free);
    g_clear_pointer(&document->own_text, g_free);
    g_clear_pointer(&document->listings, g_ptr_array_unref);
}

char *wk_document_text(const wk_document *document) {
    if (document->scenario->source_count) return g_strdup(document->own_text);
    GString *text = g_string_new(nullptr);
    wk_scenario_append_source(document->scenario, text);
    return g_string_free(text, false);
}
