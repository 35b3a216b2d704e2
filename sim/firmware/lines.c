// From an address in the firmware to its line of source, by asking addr2line.
#include <dlfcn.h>

#include "sim/firmware/loaded.h"
#include "sim/places.h"

// The code of waken's own headers is inlined into the firmware, and is of no interest.
static bool is_users_line(const char *place) {
    static const char *const own[] = {"/core/", "/hal_sim/"};
    const char *headers = wk_place(WK_PLACE_HEADERS);
    for (size_t i = 0; g_str_has_prefix(place, headers) && i < WK_COUNT_OF(own); i++)
        if (g_str_has_prefix(place + strlen(headers), own[i])) return false;
    return g_regex_match_simple(":[1-9]\\d*$", place, 0, 0);
}

// addr2line prints "path:line", and then the same for each function that this one is inlined into.
static char *ask_for_line(const wk_firmware *firmware, uintptr_t offset) {
    g_autofree char *number = g_strdup_printf("%" G_GINTPTR_MODIFIER "x", offset);
    const char *words[] = {"addr2line", "--inlines", "--exe", firmware->path, number, nullptr};
    g_autofree char *answer = nullptr;
    if (!g_spawn_sync(nullptr, (char **)words, nullptr,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, nullptr, nullptr, &answer,
                      nullptr, nullptr, nullptr)) {
        return nullptr;
    }
    g_autofree char *text = g_utf8_make_valid(answer, -1);
    g_auto(GStrv) places = g_regex_split_simple("(?: \\(discriminator \\d+\\))?\n", text, 0, 0);
    for (char **place = places; *place; place++)
        if (is_users_line(*place)) return g_path_get_basename(*place);
    return nullptr;
}

const char *wk_firmware_line_at(const wk_firmware *firmware, const void *address) {
    Dl_info object;
    if (!dladdr(address, &object) || strcmp(object.dli_fname, firmware->path) != 0) return nullptr;
    const uintptr_t offset = (uintptr_t)address - (uintptr_t)object.dli_fbase;
    gpointer key = GSIZE_TO_POINTER(offset); // NOLINT(performance-no-int-to-ptr)
    if (!g_hash_table_contains(firmware->lines, key))
        g_hash_table_insert(firmware->lines, key, ask_for_line(firmware, offset));
    return g_hash_table_lookup(firmware->lines, key);
}
