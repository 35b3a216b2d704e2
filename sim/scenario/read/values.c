// Reads plain values: text, words, numbers, times, and ranges of them.
#include "sim/scenario/read/loader.h"
#include "sim/scenario/units.h"

const char *wk_read_text(wk_loader *loader, const wk_item *item, const char *wanted) {
    if (cJSON_IsString(item->json)) return item->json->valuestring;
    wk_fail_type(loader, item, wanted);
    return nullptr;
}

bool wk_is_list(wk_loader *loader, const wk_item *item) {
    return cJSON_IsArray(item->json) || wk_fail_type(loader, item, "a list in [ ]");
}

bool wk_is_record(wk_loader *loader, const wk_item *item) {
    return cJSON_IsObject(item->json) || wk_fail_type(loader, item, "an object in { }");
}

int wk_find_word(const char *text, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (*text && wk_same_word(text, words[i])) return i;
    return -1;
}

int wk_read_word(wk_loader *loader, const wk_item *item, const char *const *words) {
    const char *text = cJSON_IsString(item->json) ? item->json->valuestring : "";
    const int index = wk_find_word(text, words);
    if (index >= 0) return index;
    // Among words with numbers in them, such as the tiers, the nearest is a poor guess.
    const bool numbered = *text && g_ascii_isdigit(text[1]);
    wk_fail(loader, item, "%s is not known here; %s", wk_show(loader, item->json),
            wk_advice(loader, numbered ? "" : text, words));
    return -1;
}

static bool in_bounds(wk_amount amount, const wk_key *key) {
    if (amount.negative) return key->least < 0 && amount.magnitude <= -(uint64_t)key->least;
    return amount.magnitude <= key->most && amount.magnitude >= (uint64_t)MAX(key->least, 0);
}

static bool fail_bounds(wk_loader *loader, const wk_item *item, const wk_key *key) {
    uint64_t most = key->most;
    for (int i = 0; i < key->places; i++) most /= 10;
    const bool is_signed = key->least < 0;
    const uint64_t least = is_signed ? -(uint64_t)key->least : (uint64_t)key->least;
    const char *digits = item->json->valuestring;
    return wk_fail(loader, item, "%s is %s; the limits are %s%s and %s", digits,
                   *digits == '-' && !is_signed ? "negative" : "out of range", is_signed ? "-" : "",
                   wk_show_number(loader, least), wk_show_number(loader, most));
}

static bool read_number(wk_loader *loader, const wk_item *item, const wk_key *key,
                        uint64_t *number) {
    const int places = key->places;
    if (!cJSON_IsRaw(item->json))
        return wk_fail_type(loader, item,
                            cJSON_IsString(item->json) ? "a number without quotes" : "a number");
    const char *digits = item->json->valuestring;
    wk_amount amount;
    const wk_amount_status status = wk_amount_parse(digits, places, &amount);
    if (status == WK_AMOUNT_TOO_FINE && places == 0)
        return wk_fail_type(loader, item, "a whole number");
    if (status == WK_AMOUNT_TOO_FINE)
        return wk_fail(loader, item, "%s is too fine; give at most %d decimal places", digits,
                       places);
    if (status != WK_AMOUNT_OK || !in_bounds(amount, key)) return fail_bounds(loader, item, key);
    *number = amount.negative ? -amount.magnitude : amount.magnitude;
    return true;
}

static bool read_time(wk_loader *loader, const wk_item *item, const char *endless, wk_time *time) {
    if (!cJSON_IsString(item->json) && !cJSON_IsRaw(item->json))
        return wk_fail_type(loader, item, "a time, such as \"10ms\"");
    const char *text = item->json->valuestring;
    if (endless && wk_same_word(text, endless)) {
        *time = WK_NEVER;
        return true;
    }
    const wk_amount_status status = wk_time_parse(text, time);
    if (status == WK_AMOUNT_OK) return true;
    const char *shown = wk_show(loader, item->json);
    if (status == WK_AMOUNT_NO_UNIT && cJSON_IsRaw(item->json))
        return wk_fail(loader, item,
                       "%s has no unit; write \"%sms\", \"%sus\" or \"%sns\", for example", text,
                       text, text, text);
    if (status == WK_AMOUNT_MALFORMED && endless)
        return wk_fail(loader, item, "%s %s, or \"%s\"", shown, wk_time_problem(status), endless);
    return wk_fail(loader, item, "%s %s", shown, wk_time_problem(status));
}

static bool read_single(wk_loader *loader, const wk_item *item, const wk_key *key,
                        uint64_t *number) {
    switch (key->type) {
    case WK_KEY_BOOL:
        *number = cJSON_IsTrue(item->json) != 0;
        return cJSON_IsBool(item->json) || wk_fail_type(loader, item, "true or false");
    case WK_KEY_WORD: {
        const int index = wk_read_word(loader, item, key->words);
        *number = (uint64_t)index;
        return index >= 0;
    }
    case WK_KEY_TIME: return read_time(loader, item, item->key ? key->endless : nullptr, number);
    default: return read_number(loader, item, key, number);
    }
}

static bool read_range(wk_loader *loader, const wk_item *item, const wk_key *key, wk_range *range) {
    const wk_item least = wk_first_in(item);
    if (!least.json || !least.json->next || least.json->next->next)
        return wk_fail(loader, item, "a range is a list of two, [least, most], but this has %u",
                       wk_length(item));
    const wk_item most = {least.json->next, item, nullptr, 1};
    const bool has_least = read_single(loader, &least, key, &range->least);
    if (!read_single(loader, &most, key, &range->most) || !has_least) return false;
    return (int64_t)range->least <= (int64_t)range->most ||
           wk_fail(loader, item, "this range runs backwards; write [least, most]");
}

bool wk_read_scalar(wk_loader *loader, const wk_item *item, const wk_key *key, wk_range *range) {
    if (key->ranged && cJSON_IsArray(item->json)) {
        if (!read_range(loader, item, key, range)) return false;
    } else {
        if (!read_single(loader, item, key, &range->least)) return false;
        range->most = range->least;
    }
    if (key->type == WK_KEY_TIME && range->most < (wk_time)key->least)
        return wk_fail(loader, item, "this must be more than 0: %s", key->help);
    return true;
}
