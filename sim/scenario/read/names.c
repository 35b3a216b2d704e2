// Declaring names, and finding what a name in the file refers to.
#include <string.h>

#include "sim/scenario/read/loader.h"

// Keeps a huge file of misspelt names as quick to refuse as any other.
constexpr int MAX_COMPARISONS = 1'000'000;

// By bit of wk_classes.
static const char *const class_nouns[] = {
    "a signal",
    "a watch",
    "a channel",
    "a pubsub",
    "a mutex",
    "a semaphore",
    "a var",
    "a pin",
    "a dma",
    "a uart",
    "a watchdog",
    "a resource",
    "a task",
    "a node",
    "a pool",
    "a node's reaction",
    "the supervisor",
    "a thread executor",
    "an interrupt executor",
    "a handler",
    "a span",
    "a core",
    "the world",
    "the timer",
    "the alarm or doorbell",
    "the mailbox",
    "a kind of wait",
    "a text",
};
static_assert(1U << WK_COUNT_OF(class_nouns) == WK_IS_FAULTY, "a noun for each class");

static wk_id add_symbol(wk_loader *loader, wk_symbol symbol, wk_classes classes) {
    wk_store *store = loader->store;
    const wk_id id = store->symbols->len;
    wk_symbol_link link = {.classes = classes};
    if (symbol.spelling) {
        wk_symbol_link *first = wk_store_link(store, symbol.spelling);
        link.namesake = first->namesake;
        first->namesake = id;
        symbol.text = wk_name(loader->scenario, symbol.spelling);
    } else {
        symbol.spelling = id;
        symbol.text = wk_store_copy(store, symbol.text);
        if (classes != WK_IS_FAULTY)
            g_hash_table_insert(store->spellings, (char *)symbol.text, GUINT_TO_POINTER(id));
    }
    g_array_append_val(store->symbols, symbol);
    g_array_append_val(store->links, link);
    loader->scenario->symbols = &g_array_index(store->symbols, wk_symbol, 0);
    loader->scenario->symbol_count = store->symbols->len;
    return id;
}

wk_id wk_add_symbol(wk_loader *loader, const char *text, wk_role role, uint32_t index,
                    wk_classes classes) {
    const wk_symbol symbol = {text, role, index, wk_store_spelling(loader->store, text)};
    return add_symbol(loader, symbol, classes);
}

wk_id wk_add_text(wk_loader *loader, const char *text) {
    const wk_id spelling = wk_store_spelling(loader->store, text);
    const wk_id known = wk_store_namesake(loader->store, spelling, WK_IS_TEXT);
    return known ? known
                 : add_symbol(loader, (wk_symbol){text, WK_ROLE_TEXT, 0, spelling}, WK_IS_TEXT);
}

// A symbol that no name leads to.
static wk_id add_nameless(wk_loader *loader, wk_role role, uint32_t index) {
    return add_symbol(loader, (wk_symbol){"", role, index, WK_ID_NONE}, WK_IS_FAULTY);
}

void wk_declare_builtins(wk_loader *loader) {
    static const struct {
        const char *text;
        wk_classes classes;
    } builtins[WK_ID_CORE0] = {
        [WK_ID_WORLD] = {"world", WK_IS_WORLD},
        [WK_ID_TIMER] = {"timer", WK_IS_TIMER},
        [WK_ID_ALARM] = {"alarm", WK_IS_SYSTEM_LINE},
        [WK_ID_DOORBELL] = {"doorbell", WK_IS_SYSTEM_LINE},
        [WK_ID_YIELD] = {"yield", WK_IS_WAIT},
        [WK_ID_PARK] = {"park", WK_IS_WAIT},
        [WK_ID_WAKER] = {"waker", WK_IS_WAIT},
        [WK_ID_MAILBOX] = {"mailbox", WK_IS_MAILBOX},
        [WK_ID_NOTHING] = {"nothing", WK_IS_WAIT},
    };
    add_nameless(loader, WK_ROLE_BUILTIN, 0);
    for (wk_id id = WK_ID_WORLD; id < WK_ID_CORE0; id++)
        wk_add_symbol(loader, builtins[id].text, WK_ROLE_BUILTIN, 0, builtins[id].classes);
    // A core has no class until something is put on it.
    for (char name[] = "core0"; name[4] < '0' + WK_MAX_CORES; name[4]++)
        wk_add_symbol(loader, name, WK_ROLE_CORE, (uint32_t)(name[4] - '0'), 0);
}

static void check_spelling(wk_loader *loader, const wk_item *item, const char *name,
                           wk_id spelling) {
    if (!*name) wk_fail(loader, item, "a name cannot be empty");
    if ((spelling >= WK_ID_WORLD && spelling <= WK_ID_DOORBELL) || strcmp(name, "supervisor") == 0)
        wk_fail(loader, item, "the name \"%s\" is reserved; choose another", name);
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        if (g_ascii_isalnum(*at)) continue;
        if (*at != '.' && *at != '#' && !g_unichar_isspace(g_utf8_get_char(at))) continue;
        wk_fail(loader, item, "a name cannot hold a space, \".\" or \"#\", as %s does; use \"_\"",
                wk_quote(loader, name));
        return;
    }
}

static const char *place_of(wk_loader *loader, wk_id id) {
    static const char *const sections[] = {
        [WK_ROLE_EXECUTOR] = "executors", [WK_ROLE_IRQ] = "irqs",   [WK_ROLE_OBJECT] = "objects",
        [WK_ROLE_POOL] = "pools",         [WK_ROLE_SPAN] = "spans",
    };
    const wk_symbol *symbol = &loader->scenario->symbols[id];
    const uint32_t first = symbol->role == WK_ROLE_POOL ? loader->store->first_pool : 0;
    GString *place = g_string_new(nullptr);
    if (symbol->role == WK_ROLE_TASK)
        wk_task_append_path(loader->scenario, symbol->index, place);
    else
        g_string_printf(place, "%s[%u]", sections[symbol->role], symbol->index - first);
    return wk_keep(loader, place);
}

wk_id wk_declare(wk_loader *loader, const wk_item *entry, wk_role role, uint32_t index,
                 wk_classes classes) {
    const wk_item item = wk_peek(entry, "name");
    const char *name = item.json ? wk_read_text(loader, &item, "a name in double quotes") : nullptr;
    if (!name) {
        loader->names_missing = true;
        return add_nameless(loader, role, index);
    }
    const wk_id spelling = wk_store_spelling(loader->store, name);
    check_spelling(loader, &item, name, spelling);

    const wk_classes rivals = role == WK_ROLE_EXECUTOR
                                  ? WK_ANY_EXECUTOR
                                  : WK_ANY_NAME & ~(WK_ANY_EXECUTOR | WK_ANY_BUILTIN);
    const wk_id rival = wk_store_namesake(loader->store, spelling, rivals);
    if (!rival) return add_symbol(loader, (wk_symbol){name, role, index, spelling}, classes);
    wk_fail(loader, &item, "the name %s is used twice, here and by %s; rename one of them",
            wk_quote(loader, name), place_of(loader, rival));
    wk_store_link(loader->store, rival)->classes |= WK_IS_FAULTY;
    loader->names_missing |= role == WK_ROLE_POOL;
    return add_nameless(loader, role, index);
}

const char *wk_describe(wk_loader *loader, wk_classes classes) {
    const char *nouns[WK_COUNT_OF(class_nouns) + 1];
    size_t count = 0;
    if (classes & WK_IS_WAIT) return "a name";
    if (classes == WK_ANY_EXECUTOR) return "an executor";
    if (classes == WK_ANY_OBJECT) return "an object";
    if (classes & WK_IS_TASK) classes &= ~(wk_classes)(WK_IS_REACTION | WK_IS_SUPERVISOR);
    for (size_t bit = 0; bit < WK_COUNT_OF(class_nouns); bit++)
        if (classes & 1U << bit) nouns[count++] = class_nouns[bit];
    nouns[count] = nullptr;
    return wk_join(loader, nouns);
}

static void fail_unknown(wk_loader *loader, const wk_item *item, const char *name,
                         wk_classes classes) {
    const wk_scenario *scenario = loader->scenario;
    wk_guess guess = wk_guess_begin(name);
    for (wk_id id = 1; id < scenario->symbol_count && loader->comparisons < MAX_COMPARISONS; id++) {
        loader->comparisons++;
        if (wk_is(scenario, id, classes)) wk_guess_offer(&guess, wk_name(scenario, id));
    }
    // It may be the name of something that was refused, unless it looks like a slip for another.
    if (loader->names_missing && (!guess.best || strchr(name, '#'))) return;
    if (guess.best)
        wk_fail(loader, item, "nothing is named %s; did you mean %s?", wk_quote(loader, name),
                wk_quote(loader, guess.best));
    else
        wk_fail(loader, item, "nothing is named %s; this needs %s that the file declares",
                wk_quote(loader, name), wk_describe(loader, classes));
}

static void fail_class(wk_loader *loader, const wk_item *item, wk_id id, wk_classes classes) {
    const char *name = wk_quote(loader, wk_name(loader->scenario, id));
    const wk_classes found = wk_store_link(loader->store, id)->classes;
    const char *hint = "";
    if (found == WK_IS_POOL && (classes & WK_IS_NODE))
        hint = "; name one of its members, by adding #0, #1 and so on";
    else if ((found & (WK_IS_NODE | WK_IS_POOL)) && classes == WK_IS_TASK)
        hint = "; the supervisor runs nodes, so use \"start_node\" or \"stop_node\"";
    wk_fail(loader, item, "%s is %s, but this needs %s%s", name, wk_describe(loader, found),
            wk_describe(loader, classes), hint);
}

wk_id wk_resolve(wk_loader *loader, const wk_item *item, const char *name, wk_classes classes) {
    const wk_scenario *scenario = loader->scenario;
    const wk_id spelling = wk_store_spelling(loader->store, name);
    if (wk_store_namesake(loader->store, spelling, WK_IS_FAULTY)) return WK_ID_NONE;
    const wk_id id = wk_store_namesake(loader->store, spelling, classes);
    if (id && wk_is(scenario, id, WK_IS_POOL)) {
        const uint32_t member = scenario->groups[wk_index(scenario, id)].first_node;
        return scenario->tasks[scenario->nodes[member].task].id;
    }
    if (id) return id;

    const wk_id other = wk_scenario_find(scenario, name, false);
    if (other && !wk_is(scenario, other, WK_IS_WAIT))
        fail_class(loader, item, other, classes);
    else
        fail_unknown(loader, item, name, classes);
    return WK_ID_NONE;
}

wk_id wk_read_target(wk_loader *loader, const wk_item *item, wk_classes classes) {
    if (cJSON_IsString(item->json))
        return wk_resolve(loader, item, item->json->valuestring, classes);
    wk_fail(loader, item, "this should name %s, in double quotes; it is %s",
            wk_describe(loader, classes), wk_show(loader, item->json));
    return WK_ID_NONE;
}
