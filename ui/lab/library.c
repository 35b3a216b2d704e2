#include "ui/lab/library.h"

#include <cJSON.h>
#include <string.h>

#include "sim/places.h"
#include "sim/scenario/scenario.h"

const wk_shelf wk_shelves[] = {
    {"lessons", "Lessons", "Short, captioned, and in teaching order"},
    {"systems", "Systems", "Whole products to explore and to break"},
    {"hazards", "Hazards", "What goes wrong, and how it is mended"},
};

static void clear_book(void *item) {
    wk_book *book = item;
    g_free(book->path);
    g_free(book->title);
    g_free(book->about);
}

// "a.json" goes before "a-mended.json".
static int compare_names(const void *left, const void *right) {
    const char *a = *(char *const *)left;
    const char *b = *(char *const *)right;
    const size_t shorter = MIN(strlen(a), strlen(b)) - strlen(".json");
    const int order = strncmp(a, b, shorter);
    return order ? order : (int)strlen(a) - (int)strlen(b);
}

static GPtrArray *list_scenarios(const char *folder) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, nullptr);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        if (g_str_has_suffix(name, ".json")) g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_names);
    return names;
}

static char *copy_text(const cJSON *json, const char *key, const char *otherwise) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(json, key));
    return g_utf8_make_valid(text ? text : otherwise, -1);
}

// A lesson in C may not load without its firmware, and the menu must not wait for a compiler.
static wk_book read_cover(char *path, const char *name) {
    g_autofree char *text = nullptr;
    g_file_get_contents(path, &text, nullptr, nullptr);
    cJSON *json = cJSON_Parse(text);
    const wk_book book = {.path = path,
                          .title = copy_text(json, "title", name),
                          .about = copy_text(json, "about", "")};
    cJSON_Delete(json);
    return book;
}

static wk_book read_book(const char *folder, const char *name) {
    wk_book book = {.path = g_build_filename(folder, name, nullptr)};
    g_autofree char *c_file = wk_shipped_source(book.path);
    if (c_file) return read_cover(book.path, name);
    g_autoptr(GString) errors = g_string_new("");
    wk_scenario *scenario = wk_scenario_load(book.path, errors);
    book.title = g_strdup(scenario && scenario->title[0] ? scenario->title : name);
    book.about = g_strdup(scenario ? scenario->about : errors->str);
    g_clear_pointer(&scenario, wk_scenario_free);
    return book;
}

static void shelve(GArray *books, const char *folder, uint32_t shelf, uint32_t *place) {
    g_autoptr(GPtrArray) names = list_scenarios(folder);
    for (guint i = 0; i < names->len; i++) {
        wk_book book = read_book(folder, g_ptr_array_index(names, i));
        book.shelf = shelf;
        book.place = (*place)++;
        g_array_append_val(books, book);
    }
}

GArray *wk_library_read(const char *root) {
    GArray *books = g_array_new(false, false, sizeof(wk_book));
    g_array_set_clear_func(books, clear_book);
    for (uint32_t shelf = 0; shelf < WK_SHELF_COUNT; shelf++) {
        g_autofree char *folder = g_build_filename(root, wk_shelves[shelf].folder, nullptr);
        uint32_t place = 0;
        if (shelf == WK_SHELF_SYSTEMS) shelve(books, root, shelf, &place);
        shelve(books, folder, shelf, &place);
    }
    return books;
}
