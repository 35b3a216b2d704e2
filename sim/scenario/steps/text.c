// Puts a step into words, from the same table that it was read by.
#include "sim/trace/text.h"
#include "sim/scenario/read/keys.h"
#include "sim/scenario/units.h"

static void append_number(const wk_key *key, uint64_t number, GString *out) {
    if (key->type == WK_KEY_TIME && number == WK_NEVER && key->endless) {
        wk_put(out, key->endless);
    } else if (key->type == WK_KEY_TIME) {
        wk_put_time(out, number);
    } else if (key->places) {
        wk_amount_append(number, key->places, out);
        wk_put(out, "%");
    } else {
        wk_put_number(out, (int64_t)number);
    }
}

// A member as the range that was stored in it; a value's variable is left out.
static wk_range range_of(const wk_key *key, const void *member) {
    uint64_t number = 0;
    if (key->type == WK_KEY_VALUE) {
        const wk_value *value = member;
        return (wk_range){(uint64_t)value->least, (uint64_t)value->most};
    }
    if (key->size == sizeof(wk_range)) return *(const wk_range *)member;
    if (key->size == sizeof(uint64_t)) number = *(const uint64_t *)member;
    if (key->size == sizeof(uint32_t)) number = *(const uint32_t *)member;
    if (key->size == sizeof(uint8_t)) number = *(const uint8_t *)member;
    return (wk_range){number, number};
}

// The name or text that a member holds, if it holds one.
static wk_id symbol_of(const wk_key *key, const void *member) {
    switch (key->type) {
    case WK_KEY_TARGET:
    case WK_KEY_MESSAGE: return *(const wk_id *)member;
    case WK_KEY_VALUE: return ((const wk_value *)member)->variable;
    case WK_KEY_CONDITION: return (*(const wk_condition *const *)member)->text;
    default: return WK_ID_NONE;
    }
}

static void append_argument(const wk_scenario *scenario, const wk_key *key, const void *member,
                            GString *out) {
    const wk_id symbol = symbol_of(key, member);
    const wk_range range = range_of(key, member);
    if (key->type == WK_KEY_BOOL || (key->type == WK_KEY_TARGET && !symbol)) return;
    wk_put(out, " ");
    if (key->type == WK_KEY_MESSAGE) {
        wk_put_quoted(out, wk_name(scenario, symbol));
    } else if (symbol) {
        wk_put_text(out, wk_name(scenario, symbol));
    } else if (key->type == WK_KEY_WORD) {
        wk_put(out, key->words[range.least]);
    } else {
        append_number(key, range.least, out);
        if (range.most == range.least) return;
        wk_put(out, " to ");
        append_number(key, range.most, out);
    }
}

void wk_step_append_text(const wk_scenario *scenario, const wk_step *step, GString *out) {
    const wk_shape *shape = &wk_step_form_of(step)->shape;
    wk_put(out, shape->keys[0].name);
    for (size_t i = 0; i < shape->key_count; i++) {
        const wk_key *key = &shape->keys[i];
        const void *member = (const char *)step + key->offset;
        if (key->size == 0 || key->type == WK_KEY_STEPS) continue;
        if (i > 0) {
            const wk_range range = range_of(key, member);
            const bool is_default = range.least == key->initial && range.most == key->initial &&
                                    !symbol_of(key, member);
            if (is_default && !key->required) continue;
            wk_put(out, key->required ? " " : ", ");
            wk_put(out, key->name);
        }
        append_argument(scenario, key, member, out);
    }
}
