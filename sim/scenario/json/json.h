// From text to a cJSON tree in which each number is kept as it was written.
#ifndef WK_JSON_H
#define WK_JSON_H

#include <cJSON.h>

#include "sim/scenario/arena.h"

// Builds the tree in `arena`, so it is not to be deleted. A number is a cJSON_Raw item, with its
// digits in `valuestring`. Takes any byte-order mark out of `text`. For bad text, returns NULL and
// appends ":line:column: cause" to `fault`.
const cJSON *wk_json_parse(GString *text, wk_arena *arena, GString *fault);

#endif
