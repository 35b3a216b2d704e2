// The memory behind a loaded scenario, and the indexes that only its own functions use.
#ifndef WK_STORE_H
#define WK_STORE_H

#include "sim/scenario/arena.h"
#include "sim/scenario/scenario.h"

// What a name can stand for, as a set of bits. The lowest are the kinds of object.
typedef uint32_t wk_classes;
#define WK_IS(kind) (1U << WK_OBJECT_##kind)
constexpr int WK_IS_TASK = WK_IS(RESOURCE) << 1; // a plain one
constexpr int WK_IS_NODE = WK_IS_TASK << 1;
constexpr int WK_IS_POOL = WK_IS_TASK << 2;
constexpr int WK_IS_REACTION = WK_IS_TASK << 3;
constexpr int WK_IS_SUPERVISOR = WK_IS_TASK << 4;
constexpr int WK_IS_THREAD_EXECUTOR = WK_IS_TASK << 5;
constexpr int WK_IS_TIER_EXECUTOR = WK_IS_TASK << 6;
constexpr int WK_IS_HANDLER = WK_IS_TASK << 7;
constexpr int WK_IS_SPAN = WK_IS_TASK << 8;
constexpr int WK_IS_CORE = WK_IS_TASK << 9;
constexpr int WK_IS_WORLD = WK_IS_TASK << 10;
constexpr int WK_IS_TIMER = WK_IS_TASK << 11;
constexpr int WK_IS_SYSTEM_LINE = WK_IS_TASK << 12;
constexpr int WK_IS_MAILBOX = WK_IS_TASK << 13;
constexpr int WK_IS_WAIT = WK_IS_TASK << 14;
constexpr int WK_IS_TEXT = WK_IS_TASK << 15;
constexpr int WK_IS_FAULTY = WK_IS_TASK
                             << 16; // its declaration was refused, so its uses are not judged

constexpr int WK_ANY_OBJECT = WK_IS_TASK - 1;
constexpr int WK_ANY_QUEUE = WK_IS(CHANNEL) | WK_IS(PUBSUB);
constexpr int WK_ANY_CARRIER = WK_IS(SIGNAL) | WK_IS(WATCH) | WK_ANY_QUEUE;
constexpr int WK_ANY_LOCK = WK_IS(MUTEX) | WK_IS(SEMAPHORE);
constexpr int WK_ANY_VARIABLE = WK_IS(VAR) | WK_IS(PIN);
constexpr int WK_ANY_TASK = WK_IS_TASK | WK_IS_NODE | WK_IS_REACTION | WK_IS_SUPERVISOR;
constexpr int WK_ANY_EXECUTOR = WK_IS_THREAD_EXECUTOR | WK_IS_TIER_EXECUTOR;
constexpr int WK_ANY_LINE = WK_IS_HANDLER | WK_IS(DMA) | WK_IS_TIER_EXECUTOR;
constexpr int WK_ANY_BUILTIN =
    WK_IS_CORE | WK_IS_WORLD | WK_IS_TIMER | WK_IS_SYSTEM_LINE | WK_IS_MAILBOX | WK_IS_WAIT;
constexpr int WK_ANY_NAME = WK_IS_TEXT - 1;

// What each section of the report has entries for.
extern const wk_classes wk_section_classes[WK_SECTION_COUNT];

// Beside each symbol.
typedef struct {
    wk_classes classes;
    wk_id namesake; // the next symbol with the same text
} wk_symbol_link;

// Where a list of steps stands in the file: under `key` of a step, or of an entry of `section`.
typedef struct {
    const wk_step *steps;
    const char *section, *key;
    uint32_t parent; // the step's number, or 0
    uint32_t index;  // the entry's, the arm's, or WK_NO_INDEX
} wk_list_origin;

typedef struct {
    const wk_step *step;
    const wk_list_origin *list;
} wk_step_origin;

typedef struct wk_scenario_store {
    wk_arena arena;
    GString *source;
    GArray *symbols;       // of wk_symbol
    GArray *links;         // of wk_symbol_link
    GHashTable *spellings; // from a text to its first symbol
    GArray *steps;         // of wk_step_origin, by number less 1
    uint32_t first_pool;   // in `groups`
} wk_store;

// An empty scenario, which takes over `source`.
wk_scenario *wk_scenario_new(GString *source);

// Zeroed memory that lasts as long as the scenario.
void *wk_store_allocate(wk_store *store, size_t size) __attribute__((returns_nonnull));
#define WK_STORE_NEW(store, type, count) ((type *)wk_store_allocate(store, sizeof(type) * (count)))
const char *wk_store_copy(wk_store *store, const char *text);

// The first symbol with this text, and of those, the first of these classes; or WK_ID_NONE.
wk_id wk_store_spelling(const wk_store *store, const char *text);
wk_id wk_store_namesake(const wk_store *store, wk_id spelling, wk_classes classes);

static inline wk_symbol_link *wk_store_link(const wk_store *store, wk_id id) {
    return &g_array_index(store->links, wk_symbol_link, id);
}

static inline bool wk_is(const wk_scenario *scenario, wk_id id, wk_classes classes) {
    return (wk_store_link(scenario->store, id)->classes & classes) != 0;
}

#endif
