// What the parts of the loader share: its state, places in the file, messages, and readers of
// values. A reader reports each fault and goes on, so that one load finds them all.
#ifndef WK_LOADER_H
#define WK_LOADER_H

#include <cJSON.h>

#include "sim/scenario/read/keys.h"

// A JSON value and its place in the file. `json` is null for a key that is left out.
typedef struct wk_item {
    const cJSON *json;
    const struct wk_item *parent;
    const char *key; // null for an element of a list
    uint32_t index;
} wk_item;

typedef enum { WK_RUN_BY_TASK, WK_RUN_BY_NODE, WK_RUN_BY_HANDLER, WK_RUN_BY_WORLD } wk_runner;

// What surrounds the step that is being read.
typedef struct {
    wk_runner runner;
    uint32_t parent, depth; // the number of the step around it, and how many there are
    bool in_critical, in_loop;
} wk_surroundings;

typedef struct {
    const char *file;
    GString *errors;
    uint32_t error_count;
    uint32_t comparisons; // spent on "did you mean"
    bool names_missing;   // a declaration was unreadable, so an unknown name may be no new fault
    bool misplaced;       // an executor's name was refused, so tasks may be on the wrong one
    wk_scenario *scenario;
    wk_store *store;
    wk_surroundings around;
    wk_id main_executor;     // core 0's thread executor
    bool *provided_is_given; // for each object
    uint32_t line_counts[WK_MAX_CORES];
} wk_loader;

constexpr int WK_MAX_ERRORS = 100;

static inline bool wk_gave_up(const wk_loader *loader) {
    return loader->error_count > WK_MAX_ERRORS;
}

static inline wk_item wk_first_in(const wk_item *list) {
    return (wk_item){.json = list->json ? list->json->child : nullptr, .parent = list};
}

// Visits each element of a list, or each member of an object, as the wk_item `element`.
#define WK_EACH(element, loader, list)                                               \
    for (wk_item element = wk_first_in(list); (element).json && !wk_gave_up(loader); \
         (element).json = (element).json->next, (element).index++)

static inline uint32_t wk_length(const wk_item *list) {
    return (uint32_t)cJSON_GetArraySize(list->json);
}

// messages.c. The texts that these return last as long as the loader.

// Reports a fault at a place, and returns false.
bool wk_fail(wk_loader *loader, const wk_item *item, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool wk_fail_type(wk_loader *loader, const wk_item *item, const char *wanted);
void wk_append_error(GString *errors, const char *file, const char *rest);
const char *wk_quote(wk_loader *loader, const char *text);
const char *wk_show(wk_loader *loader, const cJSON *json);
const char *wk_show_number(wk_loader *loader, uint64_t number);
const char *wk_keep(wk_loader *loader, GString *text); // frees `text`
const char *wk_join(wk_loader *loader, const char *const *words);

// suggest.c: the search for what a misspelt word was meant to be.

typedef struct {
    const char *typed, *best;
    size_t distance;
} wk_guess;

wk_guess wk_guess_begin(const char *typed);
bool wk_guess_offer(wk_guess *guess, const char *candidate); // whether it is the best so far
const char *wk_nearest(const char *typed, const char *const *words);

// Reports an object that has none of the keys that would say what it is.
void wk_fail_keyless(wk_loader *loader, const wk_item *item, const char *noun,
                     const char *const *keys, const char *help);

// "did you mean ...?", or else a list of the choices.
const char *wk_advice(wk_loader *loader, const char *typed, const char *const *choices);

// names.c

void wk_declare_builtins(wk_loader *loader);
wk_id wk_add_symbol(wk_loader *loader, const char *text, wk_role role, uint32_t index,
                    wk_classes classes);
wk_id wk_add_text(wk_loader *loader, const char *text);

// Declares an entry's `name`. It gives a symbol even if the name is refused.
wk_id wk_declare(wk_loader *loader, const wk_item *entry, wk_role role, uint32_t index,
                 wk_classes classes);

// The symbol of one of these classes, or WK_ID_NONE after a message. Where a pool will do, it
// stands for its first member.
wk_id wk_resolve(wk_loader *loader, const wk_item *item, const char *name, wk_classes classes);
wk_id wk_read_target(wk_loader *loader, const wk_item *item, wk_classes classes);
const char *wk_describe(wk_loader *loader, wk_classes classes); // "a signal or a channel"

// values.c. Each returns false, null or -1 after a message.

const char *wk_read_text(wk_loader *loader, const wk_item *item, const char *wanted);
int wk_find_word(const char *text, const char *const *words); // with no message
int wk_read_word(wk_loader *loader, const wk_item *item, const char *const *words);
bool wk_is_list(wk_loader *loader, const wk_item *item);
bool wk_is_record(wk_loader *loader, const wk_item *item);

// Reads a bool, word, number or time as `key` describes it; negative numbers in two's complement.
bool wk_read_scalar(wk_loader *loader, const wk_item *item, const wk_key *key, wk_range *range);

// conditions.c

void wk_read_value(wk_loader *loader, const wk_item *item, const wk_key *key, wk_value *value);
const wk_condition *wk_read_condition(wk_loader *loader, const wk_item *item);
void wk_check_variable(wk_loader *loader, const wk_item *item, wk_id variable);

// fields.c

// Zeroed room for what each element of a list is read into. A short file can ask for a great deal,
// so if there is none the loader gives up, with a message, and WK_EACH visits nothing more.
void *wk_allocate_for(wk_loader *loader, const wk_item *list, size_t size, uint32_t *count);
#define WK_NEW_FOR(loader, type, list, count) \
    ((type *)wk_allocate_for(loader, list, sizeof(type), count))

// An object's members, sorted by the keys of its shape.
typedef struct {
    const wk_item *item;
    const wk_shape *shape;
    const cJSON *members[WK_MAX_KEYS];
    bool sound;      // nothing in it was refused
    bool has_strays; // it has keys that the shape lacks
} wk_fields;

int wk_find_key(const wk_shape *shape, const char *name); // -1 for none

// Fills `target`, which starts zeroed, from an object, or with defaults if the item is left out.
void wk_read_fields(wk_loader *loader, const wk_item *item, const wk_shape *shape, void *target,
                    wk_fields *fields);
wk_item wk_field_item(const wk_fields *fields, const char *key);
bool wk_has_field(const wk_fields *fields, const char *key);

// One member, for a look ahead of wk_read_fields.
wk_item wk_peek(const wk_item *item, const char *key);

// The readers that wk_read_fields calls for scripts and patterns, from steps/ and expect/.

wk_block wk_read_steps(wk_loader *loader, const wk_item *list);
void wk_read_arms(wk_loader *loader, const wk_item *list, wk_step *step);
wk_pattern wk_read_pattern(wk_loader *loader, const wk_item *item);

#endif
