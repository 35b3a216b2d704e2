// Reads lists of steps: finds each one's verb, fills it by that verb's table, and numbers it.
#include "sim/scenario/parts/parts.h"

static const char *verb_of(const wk_step_form *form) {
    return form->shape.keys[0].name;
}

static const wk_step_form *find_form(const char *word) {
    for (size_t i = 0; i < wk_step_form_count; i++)
        if (wk_same_word(word, verb_of(&wk_step_forms[i]))) return &wk_step_forms[i];
    return nullptr;
}

static const char *nearest_verb(const char *word) {
    wk_guess guess = wk_guess_begin(word);
    for (size_t i = 0; i < wk_step_form_count; i++)
        wk_guess_offer(&guess, verb_of(&wk_step_forms[i]));
    return guess.best;
}

static void fail_unknown(wk_loader *loader, const wk_item *item, const char *word) {
    const char *meant = nearest_verb(word);
    if (meant)
        wk_fail(loader, item, "unknown step %s; did you mean \"%s\"?", wk_quote(loader, word),
                meant);
    else
        wk_fail(loader, item,
                "unknown step %s; common ones are work, sleep, every, loop, send, recv, lock, if "
                "and log",
                wk_quote(loader, word));
}

static bool is_option(const char *word) {
    for (size_t i = 0; i < wk_step_form_count; i++)
        if (wk_find_key(&wk_step_forms[i].shape, word) >= 0) return true;
    return wk_same_word(word, "note");
}

static void fail_verbless(wk_loader *loader, const wk_item *item) {
    WK_EACH(member, loader, item) {
        if (is_option(member.json->string)) continue;
        fail_unknown(loader, item, member.json->string);
        return;
    }
    wk_fail(loader, item, "this step has no verb; add one, as in {\"sleep\": \"1ms\"}");
}

static const wk_step_form *form_of_object(wk_loader *loader, const wk_item *item) {
    const wk_step_form *found = nullptr;
    WK_EACH(member, loader, item) {
        if (found && wk_find_key(&found->shape, member.json->string) >= 0) continue;
        const wk_step_form *form = find_form(member.json->string);
        if (form && found) {
            wk_fail(loader, item,
                    "a step has one verb, but this has \"%s\" and \"%s\"; make them two steps",
                    verb_of(found), verb_of(form));
            return nullptr;
        }
        if (form) found = form;
    }
    if (!found) fail_verbless(loader, item);
    return found;
}

static const wk_step_form *form_of_word(wk_loader *loader, const wk_item *item) {
    const wk_step_form *form = find_form(item->json->valuestring);
    if (!form) {
        fail_unknown(loader, item, item->json->valuestring);
        return nullptr;
    }
    const wk_key *verb = &form->shape.keys[0];
    if (verb->type == WK_KEY_TRUE || verb->may_be_bare) return form;
    wk_fail(loader, item, "\"%s\" needs an argument; write {\"%s\": ...} with %s", verb->name,
            verb->name, verb->help);
    return nullptr;
}

static void read_step(wk_loader *loader, const wk_item *item, wk_step *step) {
    const bool is_object = cJSON_IsObject(item->json);
    if (!is_object && !cJSON_IsString(item->json)) {
        wk_fail_type(loader, item, "a step, such as {\"sleep\": \"1ms\"} or \"yield\"");
        return;
    }
    const wk_step_form *form =
        is_object ? form_of_object(loader, item) : form_of_word(loader, item);
    if (!form) return;
    step->verb = form->verb;
    if (form->verb == WK_STEP_REQUEST) step->operation = (wk_operation)form->variant;
    if (form->verb == WK_STEP_INJECT) step->injection = (wk_injection)form->variant;

    const wk_surroundings outer = loader->around;
    wk_fields fields;
    if (is_object) {
        loader->around.parent = step->number;
        loader->around.depth++;
        loader->around.in_critical |= form->verb == WK_STEP_CRITICAL;
        loader->around.in_loop |= form->verb == WK_STEP_LOOP || form->verb == WK_STEP_EVERY;
        wk_read_fields(loader, item, &form->shape, step, &fields);
        loader->around = outer;
        step->has_else = wk_has_field(&fields, "else");
    } else {
        fields = (wk_fields){.item = item, .shape = &form->shape, .sound = true};
    }
    wk_check_step(loader, &fields, form, step);
}

// A list is a key of an entry or of a step, or else an arm in such a key.
static wk_list_origin origin_of(const wk_loader *loader, const wk_item *list) {
    const uint32_t parent = loader->around.parent;
    if (!list->key)
        return (wk_list_origin){.key = list->parent->key, .parent = parent, .index = list->index};
    if (parent) return (wk_list_origin){.key = list->key, .parent = parent, .index = WK_NO_INDEX};
    return (wk_list_origin){
        .section = list->parent->parent->key, .key = list->key, .index = list->parent->index};
}

wk_block wk_read_steps(wk_loader *loader, const wk_item *list) {
    if (!cJSON_IsArray(list->json)) {
        wk_fail_type(loader, list, "a list of steps in [ ]");
        return (wk_block){};
    }
    if (loader->around.depth > WK_MAX_NESTING) {
        wk_fail(loader, list, "this is past the limit of steps nested %d deep", WK_MAX_NESTING);
        return (wk_block){};
    }
    uint32_t count = 0;
    wk_step *steps = WK_NEW_FOR(loader, wk_step, list, &count);
    if (count == 0) return (wk_block){};

    wk_list_origin *origin = WK_STORE_NEW(loader->store, wk_list_origin, 1);
    *origin = origin_of(loader, list);
    origin->steps = steps;
    WK_EACH(item, loader, list) {
        const wk_step_origin place = {&steps[item.index], origin};
        steps[item.index].number = g_array_append_val(loader->store->steps, place)->len;
        read_step(loader, &item, &steps[item.index]);
    }
    return (wk_block){steps, count};
}

void wk_read_arms(wk_loader *loader, const wk_item *list, wk_step *step) {
    if (!wk_is_list(loader, list)) return;
    step->arm_count = wk_length(list);
    if (step->arm_count == 0)
        wk_fail(loader, list,
                "this has no arms; give a list of steps for each, as in [[...], [...]]");
    wk_block *arms = WK_STORE_NEW(loader->store, wk_block, step->arm_count);
    step->arms = arms;
    WK_EACH(arm, loader, list) arms[arm.index] = wk_read_steps(loader, &arm);
}
