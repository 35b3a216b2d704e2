// Reads a JSON object into a struct, as the table of its shape says.
#include <string.h>

#include "sim/scenario/read/loader.h"

static void store_range(const wk_key *key, void *member, wk_range range) {
    if (key->type == WK_KEY_VALUE)
        *(wk_value *)member =
            (wk_value){.least = (int32_t)range.least, .most = (int32_t)range.most};
    else if (key->size == sizeof(wk_range))
        *(wk_range *)member = range;
    else if (key->size == sizeof(uint64_t))
        *(uint64_t *)member = range.least;
    else if (key->size == sizeof(uint32_t))
        *(uint32_t *)member = (uint32_t)range.least;
    else if (key->size == sizeof(uint8_t))
        *(uint8_t *)member = (uint8_t)range.least;
}

static uint32_t read_words(wk_loader *loader, const wk_item *list, const wk_key *key) {
    uint32_t bits = 0;
    if (!wk_is_list(loader, list)) return bits;
    WK_EACH(element, loader, list) {
        const int index = wk_read_word(loader, &element, key->words);
        if (index >= 0) bits |= 1U << index;
    }
    return bits;
}

static const char *read_any_text(wk_loader *loader, const wk_item *item) {
    const char *text = wk_read_text(loader, item, "text in double quotes");
    return text ? text : "";
}

// Returns false where the key's own reader should not look at it.
static bool read_key(wk_loader *loader, const wk_item *item, const wk_key *key, void *target) {
    void *member = (char *)target + key->offset;
    wk_range range;
    switch (key->type) {
    case WK_KEY_TRUE:
        return cJSON_IsTrue(item->json) ||
               wk_fail(loader, item, "this step takes no argument; write it as just \"%s\"",
                       key->name);
    case WK_KEY_BOOL:
    case WK_KEY_NUMBER:
    case WK_KEY_TIME:
    case WK_KEY_WORD:
        if (wk_read_scalar(loader, item, key, &range)) store_range(key, member, range);
        break;
    case WK_KEY_WORDS: *(uint32_t *)member = read_words(loader, item, key); break;
    case WK_KEY_TEXT: {
        const char *text = read_any_text(loader, item);
        if (key->size) *(const char **)member = wk_store_copy(loader->store, text);
        break;
    }
    case WK_KEY_MESSAGE: *(wk_id *)member = wk_add_text(loader, read_any_text(loader, item)); break;
    case WK_KEY_TARGET:
        if (key->may_be_bare && cJSON_IsTrue(item->json)) break;
        *(wk_id *)member = wk_read_target(loader, item, key->classes);
        wk_check_variable(loader, item, *(wk_id *)member);
        loader->misplaced |= key->classes == WK_ANY_EXECUTOR && !*(wk_id *)member;
        break;
    case WK_KEY_VALUE: wk_read_value(loader, item, key, member); break;
    case WK_KEY_CONDITION: *(const wk_condition **)member = wk_read_condition(loader, item); break;
    case WK_KEY_STEPS: *(wk_block *)member = wk_read_steps(loader, item); break;
    case WK_KEY_ARMS: wk_read_arms(loader, item, target); break;
    case WK_KEY_PATTERN: *(wk_pattern *)member = wk_read_pattern(loader, item); break;
    case WK_KEY_FIRMWARE:
        *(const char **)member = wk_store_copy(loader->store, read_any_text(loader, item));
        loader->scenario->needs_firmware = true;
        return !wk_peek(item->parent, "do").json ||
               wk_fail(loader, item->parent, "\"do\" and \"run\" cannot go together; keep one");
    case WK_KEY_RECORD: return wk_is_record(loader, item);
    case WK_KEY_LIST: return wk_is_list(loader, item);
    case WK_KEY_NAME:
    case WK_KEY_OTHER: break;
    }
    return true;
}

int wk_find_key(const wk_shape *shape, const char *name) {
    for (int i = 0; i < shape->key_count; i++)
        if (wk_same_word(name, shape->keys[i].name)) return i;
    return -1;
}

// Returns the bit of the key that was probably meant, or 0.
static uint32_t fail_stray(wk_loader *loader, const wk_fields *fields, const char *name) {
    const wk_shape *shape = fields->shape;
    const char *names[WK_MAX_KEYS + 2] = {"note"};
    size_t count = 0;
    for (size_t i = 0; i < shape->key_count; i++) names[count++] = shape->keys[i].name;
    names[count] = "note";
    wk_fail(loader, fields->item, "unknown key %s in %s; %s", wk_quote(loader, name), shape->noun,
            wk_advice(loader, name, names));
    const char *meant = wk_nearest(name, names);
    const int index = meant ? wk_find_key(shape, meant) : -1;
    return index < 0 ? 0 : 1U << index;
}

// Returns a bit for each key whose absence has been explained already.
static uint32_t sort_members(wk_loader *loader, wk_fields *fields) {
    uint32_t explained = 0;
    const cJSON *note = nullptr;
    WK_EACH(member, loader, fields->item) {
        const char *name = member.json->string;
        const int index = wk_find_key(fields->shape, name);
        if (index < 0 && !wk_same_word(name, "note")) {
            fields->has_strays = true;
            explained |= fail_stray(loader, fields, name);
            continue;
        }
        const cJSON **slot = index < 0 ? &note : &fields->members[index];
        if (*slot)
            wk_fail(loader, fields->item, "the key %s is given twice; keep one",
                    wk_quote(loader, name));
        else
            *slot = member.json;
        if (index >= 0 && fields->shape->keys[index].type == WK_KEY_FIRMWARE)
            explained |= 1U << MAX(wk_find_key(fields->shape, "do"), 0);
    }
    return explained;
}

void wk_read_fields(wk_loader *loader, const wk_item *item, const wk_shape *shape, void *target,
                    wk_fields *fields) {
    const uint32_t errors_before = loader->error_count;
    g_assert(shape->key_count <= WK_MAX_KEYS);
    *fields = (wk_fields){.item = item, .shape = shape};
    const bool given = item->json && wk_is_record(loader, item);
    const uint32_t explained = given ? sort_members(loader, fields) : UINT32_MAX;

    for (size_t i = 0; i < shape->key_count; i++) {
        const wk_key *key = &shape->keys[i];
        if (!fields->members[i] && !key->initial && !key->required) continue;
        const wk_item member = {fields->members[i], item, key->name, 0};
        if (key->initial)
            store_range(key, (char *)target + key->offset, (wk_range){key->initial, key->initial});
        if (member.json && !read_key(loader, &member, key, target)) fields->members[i] = nullptr;
        if (!member.json && key->required && !(explained & 1U << i))
            wk_fail(loader, item, "%s needs \"%s\": %s", shape->noun, key->name, key->help);
    }
    fields->sound = loader->error_count == errors_before && !wk_gave_up(loader);
}

wk_item wk_field_item(const wk_fields *fields, const char *key) {
    const int index = wk_find_key(fields->shape, key);
    return (wk_item){index < 0 ? nullptr : fields->members[index], fields->item, key, 0};
}

bool wk_has_field(const wk_fields *fields, const char *key) {
    return wk_field_item(fields, key).json != nullptr;
}

wk_item wk_peek(const wk_item *item, const char *key) {
    const cJSON *member = cJSON_IsObject(item->json) ? item->json->child : nullptr;
    while (member && !wk_same_word(member->string, key)) member = member->next;
    return (wk_item){member, item, key, 0};
}

void *wk_allocate_for(wk_loader *loader, const wk_item *list, size_t size, uint32_t *count) {
    *count = wk_length(list);
    void *memory = wk_arena_allocate(&loader->store->arena, size * *count);
    if (memory) return memset(memory, 0, size * *count);
    wk_fail(loader, list, "there is not enough memory for a list of %s",
            wk_show_number(loader, *count));
    loader->error_count = WK_MAX_ERRORS + 1;
    *count = 0;
    return nullptr;
}
