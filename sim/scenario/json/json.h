// From text to a cJSON tree in which each number is kept as it was written.
#ifndef WK_JSON_H
#define WK_JSON_H

#include <cJSON.h>

#include "sim/scenario/store.h"

// Parses the store's source. A number is a cJSON_Raw item, with its digits in `valuestring`.
// For bad text, returns NULL and appends ":line:column: cause" to `fault`.
cJSON *wk_json_parse(wk_store *store, GString *fault);

#endif
