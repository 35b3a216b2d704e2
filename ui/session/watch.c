#include "ui/session/watch.h"

#include <sys/stat.h>

// An editor may take a file away for a moment while it saves, which is no change yet.
static bool restamp(const char *path, struct stat *stamp) {
    struct stat now;
    if (stat(path, &now) != 0 || !S_ISREG(now.st_mode)) return false;
    const struct stat before = *stamp;
    *stamp = now;
    return now.st_ino != before.st_ino || now.st_size != before.st_size ||
           now.st_mtim.tv_sec != before.st_mtim.tv_sec ||
           now.st_mtim.tv_nsec != before.st_mtim.tv_nsec;
}

wk_watch_list *wk_watch_list_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void wk_watch_list_add(wk_watch_list *list, const char *path) {
    if (g_hash_table_contains(list, path)) return;
    struct stat *stamp = g_new0(struct stat, 1);
    restamp(path, stamp);
    g_hash_table_insert(list, g_strdup(path), stamp);
}

bool wk_watch_list_changed(wk_watch_list *list) {
    bool changed = false;
    GHashTableIter each;
    g_hash_table_iter_init(&each, list);
    for (gpointer path, stamp; g_hash_table_iter_next(&each, &path, &stamp);)
        changed |= restamp(path, stamp);
    return changed;
}
