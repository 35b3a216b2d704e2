#include "sim/places.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "sim/places_config.h"

static const struct {
    const char *installed, *in_checkout;
} places[] = {
    [WK_PLACE_HEADERS] = {WK_INSTALLED_HEADERS, WK_CHECKOUT},
    [WK_PLACE_SCENARIOS] = {WK_INSTALLED_SCENARIOS, WK_CHECKOUT "/scenarios"},
};

static bool is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

// The prefix is worked out from the program's own path, so that an installation can be moved.
static char *find(wk_place_kind kind) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", nullptr);
    g_autofree char *prefix = g_path_get_dirname(program ? program : "");
    if (g_str_has_suffix(prefix, "/" WK_INSTALLED_PROGRAMS)) {
        prefix[strlen(prefix) - strlen(WK_INSTALLED_PROGRAMS)] = '\0';
        g_autofree char *nearby = g_canonicalize_filename(places[kind].installed, prefix);
        if (is_folder(nearby)) return g_steal_pointer(&nearby);
    }
    return is_folder(places[kind].in_checkout)
               ? g_strdup(places[kind].in_checkout)
               : g_canonicalize_filename(places[kind].installed, WK_PREFIX);
}

const char *wk_place(wk_place_kind kind) {
    g_autofree char *path = find(kind);
    return g_intern_string(path);
}

// Links are followed first, so that nobody's own C can pass for a lesson's.
char *wk_shipped_source(const char *path) {
    g_autofree char *shipped = realpath(wk_place(WK_PLACE_SCENARIOS), nullptr);
    g_autofree char *real = realpath(path, nullptr);
    if (!shipped || !real || !g_str_has_suffix(real, ".json")) return nullptr;
    if (!g_str_has_prefix(real, shipped) || real[strlen(shipped)] != '/') return nullptr;
    g_autofree char *source = g_strdup_printf("%.*sc", (int)(strlen(real) - strlen("json")), real);
    return g_file_test(source, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&source) : nullptr;
}
