// Random supervised systems, as scenario files.
#ifndef WK_TEST_GENERATE_H
#define WK_TEST_GENERATE_H

#include <glib.h>

// A system has at most 32 nodes, and is quiet long before its run ends. The caller frees the text.
// `world_requests` is set to how many requests its outside world makes.
char *wk_generate_system(guint32 seed, guint *world_requests);

#endif
