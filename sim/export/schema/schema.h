// A JSON Schema (draft 7) of scenario files, made from the loader's tables. It knows keys in lower
// case only, and leaves to `waken check` what needs the whole file, such as whether a name exists.
#ifndef WK_SCHEMA_H
#define WK_SCHEMA_H

#include <glib.h>

void wk_schema_append(GString *out);

#endif
