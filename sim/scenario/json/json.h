// From text to a cJSON tree in which each number is kept as it was written.
#ifndef WK_JSON_H
#define WK_JSON_H

#include <cJSON.h>

#include "sim/scenario/arena.h"

// Builds the tree in `arena`, so it is not to be deleted. A number is a cJSON_Raw item, with its
// digits in `valuestring`. Takes any byte-order mark out of `text`. For bad text, returns null and
// appends ":line:column: cause" to `fault`.
const cJSON *wk_json_parse(GString *text, wk_arena *arena, GString *fault);

// Adds the members of the object `more` to the object in `text`. Where both have a list or an
// object, those are joined in turn; otherwise `text` has its way. Bad text is left as it is.
void wk_json_merge(GString *text, const char *more);

#endif
