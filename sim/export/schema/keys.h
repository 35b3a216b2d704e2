// The schemas of single keys and shapes. They refer by name to the definitions in schema.c.
#ifndef WK_SCHEMA_KEYS_H
#define WK_SCHEMA_KEYS_H

#include "sim/scenario/parts/parts.h"

// Each takes over the schemas that it is given, and returns a new one.

G_GNUC_PRINTF(1, 2) cJSON *wk_schema_parse(const char *format, ...);
cJSON *wk_schema_with(const char *keyword, cJSON *value);
cJSON *wk_schema_named(const char *definition);
cJSON *wk_schema_either(cJSON *one, cJSON *other);
cJSON *wk_schema_list_of(cJSON *element);

cJSON *wk_schema_of_time(void);
cJSON *wk_schema_of_key(const wk_key *key);
cJSON *wk_schema_of_shape(const wk_shape *shape);

// Matches a string that is this word, in any letter case.
cJSON *wk_schema_of_word(const char *word);

// The object, or the list, under this keyword; it is added if it is not there.
cJSON *wk_schema_members(cJSON *schema, const char *keyword);
cJSON *wk_schema_elements(cJSON *schema, const char *keyword);

#endif
