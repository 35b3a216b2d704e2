#include "sim/export/schema/keys.h"

#include "sim/scenario/units.h"
#include "sim/trace/text.h"

cJSON *wk_schema_parse(const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    // Apostrophes keep the schemas in the source legible.
    cJSON *schema = cJSON_Parse(g_strdelimit(text, "'", '"'));
    g_assert(schema);
    return schema;
}

cJSON *wk_schema_with(const char *keyword, cJSON *value) {
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddItemToObject(schema, keyword, value);
    return schema;
}

cJSON *wk_schema_members(cJSON *schema, const char *keyword) {
    cJSON *members = cJSON_GetObjectItemCaseSensitive(schema, keyword);
    return members ? members : cJSON_AddObjectToObject(schema, keyword);
}

cJSON *wk_schema_elements(cJSON *schema, const char *keyword) {
    cJSON *elements = cJSON_GetObjectItemCaseSensitive(schema, keyword);
    return elements ? elements : cJSON_AddArrayToObject(schema, keyword);
}

// Draft 7 ignores whatever stands beside a $ref, such as a description.
cJSON *wk_schema_named(const char *definition) {
    return wk_schema_parse("{'allOf': [{'$ref': '#/definitions/%s'}]}", definition);
}

cJSON *wk_schema_either(cJSON *one, cJSON *other) {
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddItemToArray(wk_schema_elements(schema, "anyOf"), one);
    cJSON_AddItemToArray(wk_schema_elements(schema, "anyOf"), other);
    return schema;
}

cJSON *wk_schema_list_of(cJSON *element) {
    cJSON *schema = wk_schema_parse("{'type': 'array'}");
    cJSON_AddItemToObject(schema, "items", element);
    return schema;
}

// Words

// A schema's patterns have no flag for letter case.
static void put_choice(GString *pattern, const char *word) {
    if (pattern->str[pattern->len - 1] != '(') wk_put(pattern, "|");
    for (; *word; word++) {
        if (g_ascii_isalpha(*word)) {
            g_string_append_printf(pattern, "[%c%c]", g_ascii_tolower(*word),
                                   g_ascii_toupper(*word));
        } else {
            g_string_append_c(pattern, *word);
        }
    }
}

static cJSON *matching(const char *pattern) {
    cJSON *schema = wk_schema_parse("{'type': 'string'}");
    cJSON_AddStringToObject(schema, "pattern", pattern);
    return schema;
}

static cJSON *any_case_of(const char *const *words) {
    g_autoptr(GString) pattern = g_string_new("^(");
    for (; *words; words++) {
        if (**words) put_choice(pattern, *words);
    }
    return matching(g_string_append(pattern, ")$")->str);
}

cJSON *wk_schema_of_word(const char *word) {
    return any_case_of((const char *const[]){word, nullptr});
}

// Editors offer what is in the enum.
static cJSON *of_words(const char *const *words) {
    cJSON *offered = cJSON_CreateArray();
    for (const char *const *word = words; *word; word++) {
        if (**word) cJSON_AddItemToArray(offered, cJSON_CreateString(*word));
    }
    return wk_schema_either(wk_schema_with("enum", offered), any_case_of(words));
}

// Numbers and times

cJSON *wk_schema_of_time(void) {
    g_autoptr(GString) pattern =
        g_string_new("^[0.\\s]+$|^[+\\s]*[0-9.][0-9.\\s]*([eE][-+]?[0-9]+)?\\s*(");
    for (size_t i = 0; wk_time_unit_name(i); i++) put_choice(pattern, wk_time_unit_name(i));
    return wk_schema_either(matching(g_string_append(pattern, ")\\s*$")->str),
                            wk_schema_parse("{'const': 0}"));
}

// cJSON would round a large integer.
static cJSON *exactly(uint64_t amount, int places) {
    g_autoptr(GString) digits = g_string_new(nullptr);
    wk_amount_append(amount, places, digits);
    return cJSON_CreateRaw(digits->str);
}

static cJSON *of_number(const wk_key *key) {
    cJSON *schema = wk_schema_parse("{'type': '%s'}", key->places ? "number" : "integer");
    cJSON_AddNumberToObject(schema, "minimum", (double)key->least);
    cJSON_AddItemToObject(schema, "maximum", exactly(key->most, key->places));
    return schema;
}

// A range may start at 0 even where a single time may not.
static cJSON *or_range(const wk_key *key, cJSON *single) {
    if (!key->ranged) return single;
    cJSON *range =
        wk_schema_list_of(key->type == WK_KEY_TIME ? wk_schema_named("time") : of_number(key));
    cJSON_AddNumberToObject(range, "minItems", 2);
    cJSON_AddNumberToObject(range, "maxItems", 2);
    return wk_schema_either(single, range);
}

static cJSON *of_time(const wk_key *key) {
    cJSON *time = or_range(key, wk_schema_named(key->least > 0 ? "period" : "time"));
    return key->endless
               ? wk_schema_either(time, of_words((const char *const[]){key->endless, nullptr}))
               : time;
}

// Keys

// null where leaving the key out means something that cannot be written.
static cJSON *default_of(const wk_key *key) {
    g_autoptr(GString) time = g_string_new(nullptr);
    if (key->required || !key->initial || key->initial >= INT64_MAX) return nullptr;
    switch (key->type) {
    case WK_KEY_NUMBER:
    case WK_KEY_VALUE: return exactly(key->initial, key->places);
    case WK_KEY_WORD: return cJSON_CreateString(key->words[key->initial]);
    case WK_KEY_TIME: wk_put_time(time, key->initial); return cJSON_CreateString(time->str);
    default: return nullptr;
    }
}

static cJSON *of_entry(const wk_key *list) {
    if (list->classes) return wk_schema_parse("{'type': 'string'}");
    return list->shape_count == 1 ? wk_schema_of_shape(list->shape) : nullptr;
}

// Where the table leaves a key to its shape's own reader, there is a definition with its name.
static cJSON *of_type(const wk_key *key) {
    switch (key->type) {
    case WK_KEY_TRUE: return wk_schema_parse("{'const': true}");
    case WK_KEY_BOOL: return wk_schema_parse("{'type': 'boolean'}");
    case WK_KEY_NUMBER: return or_range(key, of_number(key));
    case WK_KEY_TIME: return of_time(key);
    case WK_KEY_WORD: return of_words(key->words);
    case WK_KEY_WORDS: return wk_schema_list_of(of_words(key->words));
    case WK_KEY_TARGET:
        if (key->may_be_bare)
            return wk_schema_parse("{'anyOf': [{'type': 'string'}, {'const': true}]}");
        [[fallthrough]];
    case WK_KEY_TEXT:
    case WK_KEY_MESSAGE:
    case WK_KEY_FIRMWARE: return wk_schema_parse("{'type': 'string'}");
    case WK_KEY_VALUE:
        return wk_schema_either(or_range(key, of_number(key)),
                                wk_schema_parse("{'type': 'string'}"));
    case WK_KEY_CONDITION: return wk_schema_named("condition");
    case WK_KEY_STEPS: return wk_schema_list_of(wk_schema_named("step"));
    case WK_KEY_ARMS: return wk_schema_named("arms");
    case WK_KEY_PATTERN: return wk_schema_named("pattern");
    case WK_KEY_NAME: return wk_schema_named("name");
    case WK_KEY_RECORD: return wk_schema_of_shape(key->shape);
    case WK_KEY_LIST:
    case WK_KEY_OTHER: break;
    }
    cJSON *entry = key->type == WK_KEY_LIST ? of_entry(key) : nullptr;
    return entry ? wk_schema_list_of(entry) : wk_schema_named(key->name);
}

static void describe(cJSON *schema, const char *help) {
    g_autofree char *sentence = g_strconcat(help, ".", nullptr);
    sentence[0] = g_ascii_toupper(sentence[0]);
    cJSON_DeleteItemFromObjectCaseSensitive(schema, "description");
    cJSON_AddStringToObject(schema, "description", sentence);
}

cJSON *wk_schema_of_key(const wk_key *key) {
    cJSON *schema = of_type(key);
    cJSON *initial = default_of(key);
    describe(schema, key->help);
    if (initial) cJSON_AddItemToObject(schema, "default", initial);
    return schema;
}

// Shapes

// C firmware stands in for a script.
static void require(cJSON *schema, const wk_shape *shape, const wk_key *key) {
    if (key->type == WK_KEY_STEPS && wk_find_key(shape, "run") >= 0) {
        cJSON_AddItemToObject(schema, "oneOf",
                              wk_schema_parse("[{'required': ['do']}, {'required': ['run']}]"));
    } else {
        cJSON_AddItemToArray(wk_schema_elements(schema, "required"), cJSON_CreateString(key->name));
    }
}

static bool may_wait(const wk_shape *shape, const wk_key *key) {
    return shape != &wk_irq_shape && shape != &wk_stimulus_shape &&
           !g_str_equal(key->name, "critical");
}

cJSON *wk_schema_of_shape(const wk_shape *shape) {
    cJSON *schema = wk_schema_parse("{'type': 'object', 'additionalProperties': false}");
    cJSON *properties = wk_schema_members(schema, "properties");
    describe(schema, shape->noun);
    for (uint8_t i = 0; i < shape->key_count; i++) {
        const wk_key *key = &shape->keys[i];
        cJSON *property = wk_schema_of_key(key);
        cJSON_AddItemToObject(properties, key->name, property);
        if (key->required) require(schema, shape, key);
        if (key->type != WK_KEY_STEPS || may_wait(shape, key)) continue;
        cJSON_AddItemToArray(wk_schema_elements(property, "allOf"), wk_schema_named("no_waiting"));
    }
    cJSON_AddItemToObject(properties, "note", wk_schema_parse("{'description': 'Ignored.'}"));
    return schema;
}
