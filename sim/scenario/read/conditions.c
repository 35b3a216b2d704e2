// Reads the values that scripts compute with, and conditions between two of them.
#include <string.h>

#include "sim/scenario/read/loader.h"
#include "sim/scenario/units.h"

static const char *const comparisons[] = {WK_COMPARISONS(WK_WORD_TEXT) nullptr};

void wk_check_variable(wk_loader *loader, const wk_item *item, wk_id variable) {
    const wk_scenario *scenario = loader->scenario;
    const wk_runner runner = loader->around.runner;
    if (runner == WK_RUN_BY_TASK || runner == WK_RUN_BY_NODE) return;
    if (!wk_is(scenario, variable, WK_IS(VAR))) return;
    if (!scenario->objects[wk_index(scenario, variable)].per_task) return;
    wk_fail(loader, item,
            "%s has a copy in each task, so only a task's steps can use it; use a var without "
            "\"per_task\" here",
            wk_quote(loader, wk_name(scenario, variable)));
}

static wk_value read_variable(wk_loader *loader, const wk_item *item, const char *name) {
    const wk_id variable = wk_resolve(loader, item, name, WK_ANY_VARIABLE);
    wk_check_variable(loader, item, variable);
    return (wk_value){.variable = variable};
}

static bool names_variable(const wk_loader *loader, const char *text) {
    return wk_store_namesake(loader->store, wk_store_spelling(loader->store, text),
                             WK_ANY_VARIABLE);
}

static bool is_numeral(const wk_loader *loader, const char *text) {
    wk_amount amount;
    return wk_amount_parse(text, 0, &amount) != WK_AMOUNT_MALFORMED &&
           !names_variable(loader, text);
}

void wk_read_value(wk_loader *loader, const wk_item *item, const wk_key *key, wk_value *value) {
    wk_range range;
    if (cJSON_IsString(item->json) && !is_numeral(loader, item->json->valuestring))
        *value = read_variable(loader, item, item->json->valuestring);
    else if (wk_read_scalar(loader, item, key, &range))
        *value = (wk_value){.least = (int32_t)range.least, .most = (int32_t)range.most};
}

static wk_value read_operand(wk_loader *loader, const wk_item *item, char *text) {
    static const wk_key integer = {.type = WK_KEY_NUMBER, .least = INT32_MIN, .most = INT32_MAX};
    if (!is_numeral(loader, text)) return read_variable(loader, item, text);
    const cJSON number = {.type = cJSON_Raw, .valuestring = text};
    wk_item numeral = *item;
    numeral.json = &number;
    wk_value value = {};
    wk_read_value(loader, &numeral, &integer, &value);
    return value;
}

// A name may hold < or =, so a comparison with spaces around it goes before one without.
static char *find_comparison(char *text, wk_comparison *comparison) {
    char *found = nullptr;
    for (char *at = text; *(at += strcspn(at, "=!<>")); at++) {
        for (size_t i = 0; comparisons[i]; i++) {
            const size_t length = strlen(comparisons[i]);
            if (strncmp(at, comparisons[i], length) != 0) continue;
            const bool spaced = at > text && at[-1] == ' ' && at[length] == ' ';
            if (found && !spaced) continue;
            found = at;
            *comparison = (wk_comparison)i;
            if (spaced) return found;
        }
    }
    return found;
}

static bool is_operand(const wk_loader *loader, const char *text) {
    return *text && (!strpbrk(text, " \t=!<>") || names_variable(loader, text));
}

const wk_condition *wk_read_condition(wk_loader *loader, const wk_item *item) {
    wk_condition *condition = WK_STORE_NEW(loader->store, wk_condition, 1);
    const char *text = wk_read_text(loader, item, "a condition, such as \"x <= 3\"");
    if (!text) return condition;
    condition->text = wk_add_text(loader, text);

    g_autofree char *copy = g_strdup(text);
    char *left = g_strstrip(copy);
    char *sign = find_comparison(left, &condition->comparison);
    char *right = sign ? g_strchug(sign + strlen(comparisons[condition->comparison])) : nullptr;
    if (sign) *sign = '\0';
    if (!right || !is_operand(loader, g_strchomp(left)) || !is_operand(loader, right)) {
        wk_fail(loader, item,
                "%s is not a condition; put one of %s between two values, as in \"x <= 3\"",
                wk_quote(loader, text), wk_join(loader, comparisons));
        return condition;
    }
    condition->left = read_operand(loader, item, left);
    condition->right = read_operand(loader, item, right);
    return condition;
}
