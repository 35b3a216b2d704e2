// A census as a scenario file: the same executors, tasks, objects and graph, with empty scripts.
#include <cJSON.h>

#include "sim/capture/census.h"
#include "sim/scenario/store.h"

// What each kind of thing is in a scenario. One with no section has no entry of its own.
static const struct {
    const char *section, *noun;
    wk_classes classes;
} forms[WK_RECORD_CODE_COUNT] = {
    [WK_RECORD_IS_EXECUTOR] = {"executors", "executor", WK_ANY_EXECUTOR},
    [WK_RECORD_IS_HANDLER] = {"irqs", "handler", WK_IS_HANDLER},
    [WK_RECORD_IS_TASK] = {"tasks", "task", WK_IS_TASK},
    [WK_RECORD_IS_SIGNAL] = {"objects", "signal", WK_ANY_OBJECT},
    [WK_RECORD_IS_WATCH] = {"objects", "watch", WK_ANY_OBJECT},
    [WK_RECORD_IS_CHANNEL] = {"objects", "channel", WK_ANY_OBJECT},
    [WK_RECORD_IS_PUBSUB] = {"objects", "pubsub", WK_ANY_OBJECT},
    [WK_RECORD_IS_MUTEX] = {"objects", "mutex", WK_ANY_OBJECT},
    [WK_RECORD_IS_SEMAPHORE] = {"objects", "semaphore", WK_ANY_OBJECT},
    [WK_RECORD_IS_RESOURCE] = {"objects", "resource", WK_ANY_OBJECT},
    [WK_RECORD_IS_NODE] = {"nodes", "node", WK_IS_NODE},
    [WK_RECORD_IS_POOL] = {"pools", "pool", WK_IS_POOL},
};

// Names

static char *allowed_name(const char *given) {
    g_autofree char *text = g_utf8_make_valid(given ? given : "", -1);
    GString *name = g_string_new(nullptr);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        const bool is_barred = letter == '.' || letter == '#' || g_unichar_isspace(letter);
        g_string_append_unichar(name, is_barred ? '_' : letter);
    }
    return g_string_free(name, FALSE);
}

static GHashTable *new_namespace(void) {
    static const char *const reserved[] = {"", "world", "timer", "alarm", "doorbell", "supervisor"};
    GHashTable *taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < WK_COUNT_OF(reserved); i++) g_hash_table_add(taken, (char *)reserved[i]);
    return taken;
}

// The address tells apart those with the same name, or with none.
static void name_things(const wk_census *census) {
    g_autoptr(GHashTable) executors = new_namespace();
    g_autoptr(GHashTable) others = new_namespace();
    for (guint i = 0; i < census->things->len; i++) {
        wk_thing *thing = census->things->pdata[i];
        if (!forms[thing->kind].section) continue;
        GHashTable *taken = thing->kind == WK_RECORD_IS_EXECUTOR ? executors : others;
        thing->name = allowed_name(thing->given_name);
        while (g_hash_table_contains(taken, thing->name)) {
            g_autofree char *stem = thing->name;
            thing->name = g_strdup_printf("%s@%" G_GINT64_MODIFIER "x",
                                          *stem ? stem : forms[thing->kind].noun, thing->address);
        }
        g_hash_table_add(taken, thing->name);
    }
}

// Entries. A number that is out of range becomes something that the loader refuses.

#define WORD(list, number)                          \
    word((const char *const[]){list(WK_WORD_TEXT)}, \
         WK_COUNT_OF(((const char *const[]){list(WK_WORD_TEXT)})), number)

static const char *word(const char *const *words, size_t count, uint64_t number) {
    return number < count ? words[number] : "?";
}

static cJSON *list_in(cJSON *object, const char *key) {
    cJSON *list = cJSON_GetObjectItemCaseSensitive(object, key);
    return list ? list : cJSON_AddArrayToObject(object, key);
}

static void add_executor(const wk_census *census, const wk_thing *thing, cJSON *entry) {
    const wk_thing *executor = wk_census_find(census, thing->executor);
    if (executor && executor->name) cJSON_AddStringToObject(entry, "executor", executor->name);
}

static void add_link(const wk_census *census, const wk_record *link, cJSON *entry) {
    const wk_thing *other = wk_census_find(census, link->address[1]);
    if (other && other->first) other = other->first;
    if (!other || !other->name) return;
    if (link->code == WK_RECORD_USES) {
        cJSON_AddItemToArray(list_in(entry, link->number[0] ? "provides" : "resources"),
                             cJSON_CreateString(other->name));
        return;
    }
    g_autofree char *dep = g_strjoin(" ", other->name, WORD(WK_NEEDS, link->number[0]), nullptr);
    cJSON_AddItemToArray(list_in(entry, "deps"), cJSON_CreateString(g_strchomp(dep)));
}

static void fill_group(const wk_census *census, const wk_thing *thing, cJSON *entry) {
    if (thing->kind == WK_RECORD_IS_POOL) {
        cJSON_AddNumberToObject(entry, "min", (double)thing->number[0]);
        cJSON_AddNumberToObject(entry, "max", thing->more_members + 1);
    } else {
        cJSON_AddStringToObject(entry, "mode", WORD(WK_MODES, thing->number[0]));
    }
    cJSON_AddBoolToObject(entry, "disabled", thing->number[1] != 0);
    for (guint i = 0; thing->links && i < thing->links->len; i++) {
        add_link(census, &g_array_index(thing->links, wk_record, i), entry);
    }
}

static void fill_object(const wk_thing *thing, cJSON *entry) {
    const uint64_t *number = thing->number;
    cJSON_AddStringToObject(entry, "kind", forms[thing->kind].noun);
    if (thing->kind == WK_RECORD_IS_CHANNEL || thing->kind == WK_RECORD_IS_PUBSUB) {
        cJSON_AddNumberToObject(entry, "capacity", (double)CLAMP(number[0], 1, WK_MAX_CAPACITY));
        cJSON_AddStringToObject(entry, "full", WORD(WK_FULL_POLICIES, number[1]));
    } else if (thing->kind == WK_RECORD_IS_SEMAPHORE) {
        cJSON_AddNumberToObject(entry, "permits", (double)CLAMP(number[0], 1, WK_MAX_CAPACITY));
    } else if (thing->kind == WK_RECORD_IS_RESOURCE && thing->is_described) {
        cJSON_AddStringToObject(entry, "use", WORD(WK_USES, number[0]));
        cJSON_AddBoolToObject(entry, "provided", number[1] != 0);
    }
}

static void add_entry(const wk_census *census, const wk_thing *thing, cJSON *file) {
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddItemToArray(list_in(file, forms[thing->kind].section), entry);
    cJSON_AddStringToObject(entry, "name", thing->name);
    const wk_classes classes = forms[thing->kind].classes;
    if (classes == WK_ANY_OBJECT) {
        fill_object(thing, entry);
        return;
    }
    if (classes & (WK_ANY_EXECUTOR | WK_IS_HANDLER)) {
        cJSON_AddNumberToObject(entry, "core", (double)thing->number[0]);
        cJSON_AddStringToObject(entry, "tier",
                                word(wk_tier_names, WK_TIER_THREAD + 1, thing->number[1]));
    } else {
        add_executor(census, thing, entry);
    }
    if (classes & (WK_IS_NODE | WK_IS_POOL)) fill_group(census, thing, entry);
    if (classes != WK_ANY_EXECUTOR) cJSON_AddArrayToObject(entry, "do");
}

// Ids

static wk_id id_named(const wk_scenario *scenario, const char *name, wk_classes classes) {
    return wk_store_namesake(scenario->store, wk_store_spelling(scenario->store, name), classes);
}

static wk_id id_of(const wk_scenario *scenario, const wk_thing *thing) {
    if (thing->is_mailbox) return WK_ID_MAILBOX;
    if (thing->kind == WK_RECORD_IS_ALARM) return WK_ID_ALARM;
    if (thing->kind == WK_RECORD_IS_DOORBELL) return WK_ID_DOORBELL;
    if (thing->kind == WK_RECORD_IS_SUPERVISOR) {
        return id_named(scenario, "supervisor", WK_IS_SUPERVISOR);
    }
    const wk_thing *first = thing->first ? thing->first : thing;
    if (!first->name) return WK_ID_NONE;
    if (first->kind != WK_RECORD_IS_POOL) {
        return id_named(scenario, first->name, forms[first->kind].classes);
    }
    g_autofree char *member = g_strdup_printf("%s#%u", first->name, thing->member);
    return id_named(scenario, member, WK_IS_NODE);
}

wk_scenario *wk_census_to_scenario(const wk_census *census, const char *title, GString *errors) {
    name_things(census);
    cJSON *file = cJSON_CreateObject();
    g_autofree char *duration = g_strdup_printf("%" G_GUINT64_FORMAT "ns", MAX(census->end.now, 1));
    cJSON_AddStringToObject(file, "title", title);
    cJSON_AddStringToObject(file, "duration", duration);
    for (guint i = 0; i < census->things->len; i++) {
        const wk_thing *thing = census->things->pdata[i];
        if (thing->name) add_entry(census, thing, file);
    }
    if (census->supervisor &&
        (cJSON_HasObjectItem(file, "nodes") || cJSON_HasObjectItem(file, "pools"))) {
        add_executor(census, census->supervisor, cJSON_AddObjectToObject(file, "supervisor"));
    }
    g_autofree char *text = cJSON_PrintUnformatted(file);
    cJSON_Delete(file);

    wk_scenario *scenario = wk_scenario_parse("the capture", text, strlen(text), errors);
    for (guint i = 0; scenario && i < census->things->len; i++) {
        wk_thing *thing = census->things->pdata[i];
        thing->id = id_of(scenario, thing);
    }
    return scenario;
}
