// Where an object can have one of several shapes, a key of its own chooses. With a plain `anyOf`, a
// validator would try every shape on every nested step, and blame them all.
#include "sim/export/schema/schema.h"

#include "sim/export/schema/keys.h"
#include "sim/trace/text.h"

static const char *verb_of(const wk_step_form *form) {
    return form->shape.keys[0].name;
}

static void add_property(cJSON *schema, const wk_key *key) {
    cJSON *properties = wk_schema_members(schema, "properties");
    if (cJSON_GetObjectItemCaseSensitive(properties, key->name)) return;
    cJSON_AddItemToObject(properties, key->name, wk_schema_of_key(key));
}

static void add_name(cJSON *list, const char *name) {
    cJSON_AddItemToArray(list, cJSON_CreateString(name));
}

// The shape applies to an object that has this key, which editors offer.
static void add_form(cJSON *schema, const char *key, const char *help, cJSON *shape) {
    cJSON_AddItemToObject(wk_schema_members(schema, "properties"), key,
                          wk_schema_with("description", cJSON_CreateString(help)));
    cJSON_AddItemToObject(wk_schema_members(schema, "dependencies"), key, shape);
    cJSON_AddItemToArray(wk_schema_elements(schema, "anyOf"),
                         wk_schema_parse("{'required': ['%s']}", key));
}

static void add_form_of_shape(cJSON *schema, const wk_shape *shape) {
    add_form(schema, shape->keys[0].name, shape->keys[0].help, wk_schema_of_shape(shape));
}

// The shape applies to an object whose `key` is this word.
static void add_case(cJSON *schema, const char *key, const char *word, cJSON *shape) {
    cJSON *test = wk_schema_parse("{'required': ['%s']}", key);
    cJSON_AddItemToObject(test, "properties", wk_schema_with(key, wk_schema_of_word(word)));
    cJSON *rule = wk_schema_with("if", test);
    cJSON_AddItemToObject(rule, "then", shape);
    cJSON_AddItemToArray(wk_schema_elements(schema, "allOf"), rule);
}

// Steps

static cJSON *of_step(void) {
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    cJSON *forms = wk_schema_parse("{'type': 'object'}");
    for (const wk_step_form *form = wk_step_forms; form < wk_step_forms + wk_step_form_count;
         form++) {
        const wk_key *verb = &form->shape.keys[0];
        if (verb->type == WK_KEY_TRUE || verb->may_be_bare)
            g_ptr_array_add(words, (char *)verb->name);
        add_form_of_shape(forms, &form->shape);
    }
    g_ptr_array_add(words, nullptr);
    const wk_key bare = {.help = "a step with no argument",
                         .type = WK_KEY_WORD,
                         .words = (const char *const *)words->pdata};
    return wk_schema_either(wk_schema_of_key(&bare), forms);
}

static cJSON *of_steps_that_never_wait(void) {
    cJSON *step = wk_schema_parse("{'not': {'enum': []}, 'dependencies': {}, 'properties': {}}");
    cJSON *dependencies = wk_schema_members(step, "dependencies");
    cJSON *properties = wk_schema_members(step, "properties");
    for (const wk_step_form *form = wk_step_forms; form < wk_step_forms + wk_step_form_count;
         form++) {
        if (form->waits == WK_WAITS_ALWAYS) {
            add_name(wk_schema_elements(wk_schema_members(step, "not"), "enum"), verb_of(form));
            cJSON_AddFalseToObject(dependencies, verb_of(form));
        } else if (form->waits == WK_WAITS_WITHOUT_ELSE) {
            add_name(wk_schema_elements(dependencies, verb_of(form)), "else");
        }
        for (const wk_key *key = form->shape.keys; key < form->shape.keys + form->shape.key_count;
             key++) {
            if (key->type != WK_KEY_STEPS || cJSON_HasObjectItem(properties, key->name)) continue;
            cJSON_AddItemToObject(properties, key->name, wk_schema_named("no_waiting"));
        }
    }
    return wk_schema_with("items", step);
}

// Objects

static cJSON *of_object(void) {
    cJSON *schema = wk_schema_parse("{'type': 'object', 'required': ['name', 'kind']}");
    const wk_shape *plainest = &wk_object_shapes[WK_OBJECT_SIGNAL];
    for (uint8_t i = 0; i < plainest->key_count; i++) add_property(schema, &plainest->keys[i]);
    for (size_t kind = 0; kind < WK_OBJECT_KIND_COUNT; kind++) {
        add_case(schema, "kind", wk_object_kind_names[kind],
                 wk_schema_of_shape(&wk_object_shapes[kind]));
    }
    return schema;
}

// Patterns

static wk_key key_of_field(const wk_field *field) {
    static const wk_key keys[] = {
        [WK_FIELD_NAME] = {.help = "the name that this field must have", WK_KEY_TARGET},
        [WK_FIELD_TEXT] = {.help = "the text that it must have", WK_KEY_TEXT},
        [WK_FIELD_STEP] = {.help = "a step's path, such as \"tasks[0].do[1]\"", WK_KEY_TEXT},
        [WK_FIELD_CORE] = {.help = "the core that it happens on",
                           WK_KEY_NUMBER,
                           .most = WK_MAX_CORES - 1},
        [WK_FIELD_NUMBER] = {.help = "the number that this field must be",
                             WK_KEY_NUMBER,
                             .least = INT32_MIN,
                             .most = UINT32_MAX},
        [WK_FIELD_NS] = {.help = "the time that this field must be", WK_KEY_TIME},
        [WK_FIELD_BOOL] = {.help = "whether this field must be true", WK_KEY_BOOL},
        [WK_FIELD_WORD] = {.help = "the word that this field must be", WK_KEY_WORD},
        [WK_FIELD_EXPLANATION] = {.help = "the text that it must have", WK_KEY_TEXT},
    };
    wk_key key = keys[field->type];
    key.name = field->name;
    key.words = field->words;
    return key;
}

// The fields of each kind of event, which stand beside the keys of whatever holds the pattern.
static cJSON *of_pattern_in(const wk_shape *holder) {
    cJSON *schema = wk_schema_of_shape(holder);
    cJSON_DeleteItemFromObjectCaseSensitive(schema, "additionalProperties");
    add_property(schema, &(wk_key){"event", "the kind of event to match", WK_KEY_WORD,
                                   .words = wk_event_names});
    add_name(wk_schema_elements(schema, "required"), "event");
    const cJSON *shared = wk_schema_members(schema, "properties");
    for (wk_event_kind kind = 0; kind < WK_EVENT_KIND_COUNT; kind++) {
        cJSON *fields = wk_schema_parse("{'additionalProperties': false}");
        for (const cJSON *key = shared->child; key; key = key->next) {
            cJSON_AddTrueToObject(wk_schema_members(fields, "properties"), key->string);
        }
        for (uint8_t i = 0; i < wk_event_shapes[kind].field_count; i++) {
            const wk_key key = key_of_field(&wk_event_shapes[kind].fields[i]);
            add_property(fields, &key);
        }
        add_case(schema, "event", wk_event_names[kind], fields);
    }
    return schema;
}

static cJSON *of_expectation(void) {
    cJSON *schema = wk_schema_parse("{'type': 'object'}");
    add_form(schema, "event", "a kind of event, which must happen",
             of_pattern_in(&wk_expect_shapes[WK_EXPECT_MATCH]));
    for (size_t form = WK_EXPECT_ORDER; form < WK_EXPECT_FORM_COUNT; form++) {
        add_form_of_shape(schema, &wk_expect_shapes[form]);
    }
    return schema;
}

static cJSON *of_caption(void) {
    cJSON *schema = wk_schema_parse("{'if': {'required': ['when']}}");
    cJSON_AddItemToObject(schema, "then", wk_schema_of_shape(&wk_caption_shape));
    cJSON_AddItemToObject(schema, "else", of_pattern_in(&wk_caption_shape));
    return schema;
}

// The file

static void add_definitions(cJSON *definitions) {
    // clang-format off
    static const struct {
        const char *name, *schema;
    } plain[] = {
        {"name", "{'type': 'string', 'pattern': '^[^\\\\s.#]+$'}"},
        {"period", "{'type': 'string', 'pattern': '^[^eE]*[1-9]', 'allOf': [{'$ref': '#/definitions/time'}]}"},
        {"condition", "{'type': 'string', 'pattern': '[=!]=|[<>]'}"},
        {"arms", "{'type': 'array', 'minItems': 1, 'items': {'type': 'array', 'items': {'$ref': '#/definitions/step'}}}"},
        {"deps", "{'type': 'array', 'uniqueItems': true, 'items': {'type': 'string'}}"},
        {"at", "{'anyOf': [{'$ref': '#/definitions/time'}, {'type': 'array', 'items': {'$ref': '#/definitions/time'}}]}"},
        {"order", "{'type': 'array', 'minItems': 1, 'items': {'$ref': '#/definitions/pattern'}}"},
        {"report", "{'type': 'string'}"},
        {"is", "{'type': ['string', 'number', 'boolean', 'array'], 'minItems': 2, 'maxItems': 2}"},
        {"always", "{'$ref': '#/definitions/condition'}"},
    };
    // clang-format on
    for (size_t i = 0; i < WK_COUNT_OF(plain); i++) {
        cJSON_AddItemToObject(definitions, plain[i].name, wk_schema_parse("%s", plain[i].schema));
    }
    cJSON_AddItemToObject(definitions, "time", wk_schema_of_time());
    cJSON_AddItemToObject(definitions, "step", of_step());
    cJSON_AddItemToObject(definitions, "no_waiting", of_steps_that_never_wait());
    cJSON_AddItemToObject(definitions, "pattern", of_pattern_in(&(wk_shape){.noun = "a pattern"}));
    cJSON_AddItemToObject(definitions, "objects", wk_schema_list_of(of_object()));
    cJSON_AddItemToObject(definitions, "expect", wk_schema_list_of(of_expectation()));
}

void wk_schema_append(GString *out) {
    cJSON *schema = wk_schema_of_shape(&wk_file_shape);
    cJSON_AddStringToObject(schema, "$schema", "http://json-schema.org/draft-07/schema#");
    cJSON_AddStringToObject(schema, "title", "waken scenario");
    cJSON *captions = wk_schema_members(wk_schema_members(schema, "properties"), "captions");
    cJSON_ReplaceItemInObjectCaseSensitive(captions, "items", of_caption());
    add_definitions(wk_schema_members(schema, "definitions"));

    char *text = cJSON_Print(schema);
    wk_put(out, text);
    wk_put(out, "\n");
    cJSON_free(text);
    cJSON_Delete(schema);
}
