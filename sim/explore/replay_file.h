// A route as a file, with a digest of each source that it was found in.
#ifndef WK_REPLAY_FILE_H
#define WK_REPLAY_FILE_H

#include "sim/explore/replay.h"
#include "sim/explore/steering/route.h"

constexpr int WK_REPLAY_VERSION = 1;

void wk_replay_file_append(const wk_route *route, const wk_sources *sources, GString *out);

// Appends a line to `messages` for each source that has changed. For a bad file it appends what is
// wrong, and gives false. `name` is for the messages. A turn about a name that is gone is kept, and
// can never be taken.
bool wk_replay_file_parse(const char *name, const char *text, size_t length,
                          const wk_sources *sources, wk_route *route, GString *messages);

#endif
