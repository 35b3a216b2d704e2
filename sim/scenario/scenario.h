// A scenario, loaded and checked: names are resolved, defaults filled in, and pools expanded.
// Nothing changes it afterwards, so runs and threads can share one.
#ifndef WK_SCENARIO_H
#define WK_SCENARIO_H

#include <glib.h>

#include "sim/scenario/figure.h"
#include "sim/scenario/hazard.h"
#include "sim/scenario/step.h"
#include "sim/trace/event.h"

constexpr int WK_FORMAT_VERSION = 1;

// Past these limits a file is refused.
constexpr int WK_MAX_FILE_BYTES = 16 << 20;
constexpr int WK_MAX_TASKS = 100'000; // in `tasks`
constexpr int WK_MAX_NODES = 4096;    // with pool members
constexpr int WK_MAX_NESTING = 64;    // steps around a list of steps
constexpr int WK_MAX_CAPACITY = 1'000'000;
constexpr uint64_t WK_MAX_TIME = UINT64_C(100) * 24 * 3600 * 1'000'000'000;

constexpr uint32_t WK_NO_INDEX = UINT32_MAX;

typedef struct {
    wk_id id;
    uint8_t core;
    wk_tier tier;
    wk_order order;
    wk_time boot; // WK_NEVER for never
} wk_executor_decl;

// When something outside the cores happens. `at` is a schedule with one occurrence.
typedef struct {
    wk_range first; // equal to `period` where `from` is left out
    wk_range period;
    wk_range times; // 0 for a handler with no `every`; WK_ENDLESS where left out
} wk_schedule;

typedef struct {
    wk_id id;
    uint8_t core;
    wk_tier tier;
    wk_host_signal signal;
    wk_schedule schedule;
    wk_block body;
    const char *run; // a C function in place of `body`, or null
} wk_irq_decl;

#define WK_OBJECT_KINDS(X)              \
    X(WK_OBJECT_SIGNAL, "signal")       \
    X(WK_OBJECT_WATCH, "watch")         \
    X(WK_OBJECT_CHANNEL, "channel")     \
    X(WK_OBJECT_PUBSUB, "pubsub")       \
    X(WK_OBJECT_MUTEX, "mutex")         \
    X(WK_OBJECT_SEMAPHORE, "semaphore") \
    X(WK_OBJECT_VAR, "var")             \
    X(WK_OBJECT_PIN, "pin")             \
    X(WK_OBJECT_DMA, "dma")             \
    X(WK_OBJECT_UART, "uart")           \
    X(WK_OBJECT_WATCHDOG, "watchdog")   \
    X(WK_OBJECT_RESOURCE, "resource")
typedef enum { WK_OBJECT_KINDS(WK_WORD_ENUM) } wk_object_kind;

typedef struct {
    wk_id id;
    wk_object_kind kind;
    uint32_t capacity; // channel, pubsub, and a uart's FIFO
    wk_full full;
    uint32_t permits; // semaphore; 1 for a mutex
    int32_t value;    // var, pin
    bool per_task;
    wk_id irq; // pin, uart: the handler that it raises
    wk_pin_event edge;
    uint32_t baud;
    wk_time per_byte; // dma
    uint8_t core;
    wk_tier tier;
    wk_time timeout; // watchdog
    wk_use use;      // resource
    bool local, provided;
} wk_object_decl;

typedef enum {
    WK_TASK_PLAIN,      // from `tasks`; these come first, in file order
    WK_TASK_NODE,       // a node or a pool member, "NAME#0"
    WK_TASK_REACTION,   // a node's on_stale or on_exit steps, "NAME#on_stale" or "NAME#on_exit"
    WK_TASK_SUPERVISOR, // last, where there is a node
} wk_task_kind;

// Everything that an executor polls.
typedef struct {
    wk_id id;
    wk_task_kind kind;
    uint32_t executor;
    uint8_t priority;
    wk_time start; // WK_NEVER for never, and for nodes and reactions; 0 for the supervisor
    wk_block body;
    const char *run; // a C function in place of `body`, or null
    uint32_t node;   // for a node or a reaction, and otherwise WK_NO_INDEX
} wk_task_decl;

typedef struct {
    uint32_t node;
    wk_need need;
} wk_dep_decl;

// One entry of `nodes` or `pools`: what its members have in common. A node is a group of one.
typedef struct {
    wk_id id; // the node's, or the pool's
    bool is_pool;
    uint32_t first_node, min, max; // min and max are 1 for a node
    wk_time cooldown;
    wk_mode mode; // of a node; a pool's first `min` members are terminate, and the rest on_demand
    bool disabled;
    const wk_dep_decl *deps;
    const uint32_t *resources, *provides; // indexes into objects
    uint32_t dep_count, resource_count, provide_count;
    wk_block cleanup;
    wk_time slot_timeout, ack_timeout;
    wk_time beat_timeout; // 0 for none
    uint32_t beat_window;
    uint32_t restart_max; // counts only where restart_within is not 0
    wk_time restart_within;
} wk_group_decl;

typedef struct {
    uint32_t group, task;
    uint32_t on_stale, on_exit; // the reaction's task, or WK_NO_INDEX
} wk_node_decl;

// One entry of `events`.
typedef struct {
    wk_schedule schedule;
    wk_block body;
} wk_stimulus_decl;

// What one field of an event must be. A name is its symbol's `spelling`, and a word its enum; a
// text or a step's path is in `text`.
typedef struct {
    const wk_field *field;
    int64_t number;
    const char *text;
} wk_constraint;

typedef struct {
    wk_event_kind kind;
    const wk_constraint *constraints;
    uint32_t constraint_count;
} wk_pattern;

#define WK_PAIRINGS(X)        \
    X(WK_PAIR_ORDER, "order") \
    X(WK_PAIR_VALUE, "value") \
    X(WK_PAIR_ALL, "all")
typedef enum { WK_PAIRINGS(WK_WORD_ENUM) } wk_pairing;

typedef struct {
    wk_id id;
    wk_pattern from, to;
    wk_time deadline; // WK_NEVER for none
    wk_pairing pair;
} wk_span_decl;

typedef enum {
    WK_EXPECT_MATCH,
    WK_EXPECT_ORDER,
    WK_EXPECT_REPORT,
    WK_EXPECT_ALWAYS
} wk_expect_form;

typedef struct {
    wk_expect_form form;
    const char *source;         // its JSON, on one line
    bool names_time;            // a time or an `_ns` field: a live run skips it
    const wk_pattern *patterns; // one for a match, and the list for an order
    uint32_t pattern_count;
    bool has_count, has_first, has_at;
    wk_range count, first;
    const wk_time *at;
    uint32_t at_count;
    wk_figure_ref figure;
    bool has_other; // `is` names another figure
    wk_figure_ref other;
    int64_t least, most; // in the figure's unit
    wk_condition always;
} wk_expect_decl;

typedef struct {
    wk_pattern pattern;
    const char *text;
} wk_caption_decl;

struct wk_scenario {
    const char *title, *about; // "" where left out
    wk_time duration;
    uint64_t seed;
    wk_time poll_cost, irq_cost;
    bool doorbell;
    uint8_t core_count;
    uint32_t supervisor; // its task, or WK_NO_INDEX
    uint32_t allowed;    // a bit for each wk_hazard in `allow`

    const wk_symbol *symbols;
    const wk_executor_decl *executors;
    const wk_irq_decl *irqs;
    const wk_object_decl *objects;
    const wk_task_decl *tasks;
    const wk_group_decl *groups;
    const wk_node_decl *nodes;
    const wk_stimulus_decl *stimuli;
    const wk_span_decl *spans;
    const wk_expect_decl *expectations;
    const wk_caption_decl *captions;
    uint32_t symbol_count, executor_count, irq_count, object_count, task_count, group_count,
        node_count, stimulus_count, span_count, expectation_count, caption_count;

    const char *const *sources; // the names of its firmware's files
    uint32_t source_count;
    bool needs_firmware; // something in it has a `run`

    struct wk_scenario_store *store; // the loader's: what the pointers above point into
};

// The tiers by number, "thread" last; and the kinds of object. Both end in null.
extern const char *const wk_tier_names[], *const wk_object_kind_names[];

// Both return null for a bad file, and append to `errors` one line for each fault in it, with its
// place, cause and likely fix. The path "-" is standard input; `name` is for the messages.
wk_scenario *wk_scenario_load(const char *path, GString *errors);
wk_scenario *wk_scenario_parse(const char *name, const char *text, size_t length, GString *errors);

// The same, with the members of the JSON object `more` added to the file's own: lists are joined.
// With no path, `more` stands alone.
wk_scenario *wk_scenario_load_with(const char *path, const char *more, GString *errors);

void wk_scenario_free(wk_scenario *scenario);

// Appends the file's JSON on one line, such that parsing it gives the same scenario.
void wk_scenario_append_source(const wk_scenario *scenario, GString *out);

// The symbol with this name, or WK_ID_NONE. An executor is found only if nothing else has its name,
// or if `prefer_executor` is set.
wk_id wk_scenario_find(const wk_scenario *scenario, const char *name, bool prefer_executor);

uint32_t wk_scenario_step_count(const wk_scenario *scenario);
const wk_step *wk_scenario_step(const wk_scenario *scenario, uint32_t number);

// Appends a step's place in the file, such as "tasks[0].do[1].loop[0]", or in C, "app.c:12".
void wk_step_append_path(const wk_scenario *scenario, uint32_t number, GString *out);

// The number for a path such as "app.c:12", or 0.
uint32_t wk_step_find_in_c(const wk_scenario *scenario, const char *path);

// Appends a step without the lists inside it, for people: "every 10ms, deadline 2ms".
void wk_step_append_text(const wk_scenario *scenario, const wk_step *step, GString *out);

// Appends the place of an entry of `tasks`, `nodes` or `pools`, such as "pools[1]".
void wk_task_append_path(const wk_scenario *scenario, uint32_t task, GString *out);

static inline const char *wk_name(const wk_scenario *scenario, wk_id id) {
    return scenario->symbols[id].text;
}

// Of a `log`, a `status` or an `assert`.
static inline const char *wk_event_text(const wk_scenario *scenario, const wk_event *event) {
    return event->has_text ? event->text : wk_name(scenario, event->object);
}

// A copy that outlasts a sink's call. Any text goes into `*texts`, which is made if it is null.
static inline wk_event wk_event_keep(const wk_event *event, GStringChunk **texts) {
    wk_event kept = *event;
    if (!WK_RARELY(event->has_text)) return kept;
    if (!*texts) *texts = g_string_chunk_new(4096);
    kept.text = g_string_chunk_insert_const(*texts, event->text);
    return kept;
}

// A symbol's place in the array for its role.
static inline uint32_t wk_index(const wk_scenario *scenario, wk_id id) {
    return scenario->symbols[id].index;
}

#endif
