// Files to keep an eye on.
#ifndef WK_UI_WATCH_H
#define WK_UI_WATCH_H

#include <glib.h>

typedef GHashTable wk_watch_list; // from a path to its last struct stat

wk_watch_list *wk_watch_list_new(void);

// Does nothing for a path that is there already.
void wk_watch_list_add(wk_watch_list *list, const char *path);

// True once for each change to any of them.
bool wk_watch_list_changed(wk_watch_list *list);

#endif
