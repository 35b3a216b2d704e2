// A pattern is an event's name and some of its fields. Its keys come from the table of events, and
// its shape is put together from those and from the keys of whatever holds it.
#include <string.h>

#include "sim/scenario/parts/parts.h"

static const wk_key event_key = {"event", "the kind of event to match", WK_KEY_OTHER,
                                 .words = wk_event_names, .required = true};

// Returns -1 after a message.
static int read_kind(wk_loader *loader, const wk_item *item) {
    if (!cJSON_IsObject(item->json)) {
        wk_fail_type(loader, item, "a pattern, such as {\"event\": \"poll\", \"who\": \"blink\"}");
        return -1;
    }
    const wk_item event = wk_peek(item, event_key.name);
    if (event.json) return wk_read_word(loader, &event, wk_event_names);
    wk_fail_keyless(loader, item, "a pattern", (const char *const[]){event_key.name, nullptr},
                    event_key.help);
    return -1;
}

static wk_key key_for_number(const wk_loader *loader, const wk_field *field) {
    switch (field->type) {
    case WK_FIELD_CORE: {
        const bool all_known = loader->error_count == 0;
        return (wk_key){.type = WK_KEY_NUMBER,
                        .most = (all_known ? loader->scenario->core_count : WK_MAX_CORES) - 1U};
    }
    case WK_FIELD_NS: return (wk_key){.type = WK_KEY_TIME};
    case WK_FIELD_BOOL: return (wk_key){.type = WK_KEY_BOOL};
    case WK_FIELD_WORD: return (wk_key){.type = WK_KEY_WORD, .words = field->words};
    default: return (wk_key){.type = WK_KEY_NUMBER, .least = INT32_MIN, .most = UINT32_MAX};
    }
}

static const char *read_field_text(wk_loader *loader, const wk_item *item, const wk_field *field) {
    const char *text = wk_read_text(loader, item, "text in double quotes");
    if (!text) return "";
    if (field->type == WK_FIELD_STEP && !loader->error_count &&
        !wk_step_path_exists(loader->scenario, text))
        wk_fail(loader, item,
                "no task has a step at %s; write a path such as \"tasks[0].do[1].loop[0]\"",
                wk_quote(loader, text));
    return wk_store_copy(loader->store, text);
}

static wk_constraint read_constraint(wk_loader *loader, const wk_item *item, wk_event_kind kind,
                                     const wk_field *field) {
    wk_constraint constraint = {.field = field};
    if (field->type == WK_FIELD_NAME) {
        const wk_id id = wk_read_target(loader, item, wk_field_classes(kind, field));
        constraint.number = loader->scenario->symbols[id].spelling;
    } else if (field->type == WK_FIELD_TEXT || field->type == WK_FIELD_STEP ||
               field->type == WK_FIELD_EXPLANATION) {
        constraint.text = read_field_text(loader, item, field);
    } else {
        const wk_key key = key_for_number(loader, field);
        wk_range range = {};
        wk_read_scalar(loader, item, &key, &range);
        constraint.number = (int64_t)range.least;
    }
    return constraint;
}

void wk_read_pattern_with(wk_loader *loader, const wk_item *item, const wk_shape *holder,
                          void *target, wk_pattern *pattern) {
    const int kind = read_kind(loader, item);
    if (kind < 0) return;
    const wk_event_shape *event = &wk_event_shapes[kind];

    // The holder's keys come first, so a caption's `text` hides an event's.
    wk_key keys[WK_MAX_KEYS];
    char noun[64];
    wk_shape shape = {noun, keys, 0};
    g_strlcpy(noun, "a pattern for ", sizeof noun);
    g_strlcat(noun, wk_event_names[kind], sizeof noun);
    for (size_t i = 0; i < holder->key_count; i++) keys[shape.key_count++] = holder->keys[i];
    keys[shape.key_count++] = event_key;
    const size_t first_field = shape.key_count;
    for (size_t i = 0; i < event->field_count; i++)
        keys[shape.key_count++] = (wk_key){.name = event->fields[i].name, .type = WK_KEY_OTHER};

    wk_fields fields;
    wk_read_fields(loader, item, &shape, target, &fields);
    wk_constraint *constraints =
        WK_STORE_NEW(loader->store, wk_constraint, MIN(wk_length(item), event->field_count));
    *pattern = (wk_pattern){(wk_event_kind)kind, constraints, 0};
    for (size_t i = 0; i < event->field_count; i++) {
        const wk_item member = {fields.members[first_field + i], item, event->fields[i].name, 0};
        if (member.json)
            constraints[pattern->constraint_count++] =
                read_constraint(loader, &member, pattern->kind, &event->fields[i]);
    }
}

wk_pattern wk_read_pattern(wk_loader *loader, const wk_item *item) {
    wk_pattern pattern = {};
    wk_read_pattern_with(loader, item, &(wk_shape){}, &pattern, &pattern);
    return pattern;
}
