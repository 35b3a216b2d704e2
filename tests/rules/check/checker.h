// The runtime's rules, stated again over the stream of events, with no code from core/ or hal_sim/.
// Those of the supervisor are in tests/supervisor/random.
#ifndef WK_TEST_CHECKER_H
#define WK_TEST_CHECKER_H

#include "sim/scenario/scenario.h"

#define RULES(X)                                                                               \
    X(TIME_GOES_ON, "time never goes back")                                                    \
    X(ONLY_THE_TOP_ACTS, "only the innermost context of a core acts, and contexts nest")       \
    X(PENDED_ONCE, "a line runs once on its own core, however often it is pended")             \
    X(URGENT_PREEMPTS, "a line preempts only what is less urgent, and no critical section")    \
    X(PREEMPTS_AT_ONCE, "a line that may run does so before time passes")                      \
    X(CRITICAL_EXCLUDES, "critical sections nest, and exclude those of other cores")           \
    X(IDLE_CORE_SLEEPS, "a core sleeps just while it has nothing to run")                      \
    X(NO_NEEDLESS_INTERRUPT, "an alarm needs a due timer, and a doorbell a wake from afar")    \
    X(WAKES_ARRIVE,                                                                            \
      "a queued task's executor is running or pended, unless no doorbell could ring")          \
    X(WORK_IS_EXACT, "work takes just its own time")                                           \
    X(WORLD_GOES_FIRST, "at one instant, the outside world acts before any core")              \
    X(BOOT_ORDER, "at boot tasks are spawned in file order, before any is polled")             \
    X(QUEUE_ORDER, "an executor polls the first of its queue, in its order")                   \
    X(QUEUED_ONCE, "only a live task is woken, and it is queued at most once")                 \
    X(PENDED_WHEN_EMPTY, "an executor is pended only when its queue stops being empty")        \
    X(SPAWNED_ONCE, "a spawn is refused just while the task is alive or its executor missing") \
    X(CLEANS_UP, "a task that ends leaves no timer, wait, lock or subscription")               \
    X(INNERMOST_FIRST, "locks are released innermost first")                                   \
    X(NEVER_SHORT, "a delay is exact, and does not end in the poll that begins it")            \
    X(TIMER_ORDER, "only due timers wake: earliest first, and equal ones as they were armed")  \
    X(TIMERS_FIRE, "a due timer fires before time passes")                                     \
    X(TICKS_KEEP_TIME,                                                                         \
      "a ticker keeps to its grid and its policy, and a job counts from its tick")             \
    X(SERVED_IN_ORDER, "waiters are served in arrival order, and never overtaken")             \
    X(WAITS_FOR_CAUSE, "a task waits only where it cannot be served")                          \
    X(WAITERS_ARE_WOKEN, "a waiter that can be served is queued")                              \
    X(VALUES_KEEP_ORDER, "values leave a queue as they entered it, and it keeps its bounds")   \
    X(DROPS_WHEN_FULL, "only a full queue drops, as its policy says")                          \
    X(PERMITS_ADD_UP, "a lock has no more holders than permits")                               \
    X(EACH_CHANGE_ONCE, "a watch gives a reader the latest value, once")                       \
    X(EACH_MESSAGE_ONCE, "a subscriber gets each message, or is told how many it missed")
typedef enum { RULES(WK_WORD_ENUM) RULE_COUNT } rule;

// Enough for the generator's systems.
constexpr int MAX_IDS = 96;
constexpr int MAX_OBJECTS = 16;
constexpr int MAX_LIST = 64;

typedef struct {
    wk_id who;
    bool is_unsure; // of its place
    int64_t value;
} entry;

typedef struct {
    entry at[MAX_LIST];
    uint32_t length;
} list;

typedef struct {
    wk_time from, length;   // of work or a delay; or a ticker's next tick and its period
    uint64_t poll;          // in which its wait began
    wk_time tick, deadline; // the tick is the one awaited, or whose job is running
    wk_missed missed;
    bool has_origin;
} claim;

// A task, a handler, a dma's interrupt or an executor.
typedef struct {
    wk_time ran;
    uint64_t polls;
    uint8_t core;
    wk_tier tier;

    bool pending, may_be_withdrawn; // a line

    list queue; // an executor
    bool booted, may_be_pended, is_rung, is_stalled;

    wk_id executor; // a task
    bool alive, queued, in_cancel, is_ailing, has_arms;
    uint32_t receives_from;               // a bit for each object
    list locks, tickers;                  // by object, and by claim
    claim *sleeping, *starting, *ticking; // what its next timer is for

    int64_t cursors[MAX_OBJECTS]; // in a watch or pubsub: the number of the next message
    int64_t missed;
} actor_state;

typedef struct {
    list stack;  // what is running, outermost first
    list timers; // by task and due time, as they were armed
    uint32_t critical_depth;
    bool asleep, spins, may_ring;
    wk_id overdue; // the task whose timer fires with no alarm
} core_state;

typedef struct {
    list values, senders, receivers; // a lock's waiters are `receivers`, with a value once granted
    list subscribers;
    int64_t sent, cleared; // the numbers of the next message, and of the first since a clear
    uint32_t taken;        // permits
} object_state;

typedef struct {
    const wk_scenario *scenario;
    wk_time now, cores_acted_at;
    rule broken; // the first, or RULE_COUNT
    uint32_t next_at_boot;
    actor_state actors[MAX_IDS];
    core_state cores[WK_MAX_CORES];
    object_state objects[MAX_OBJECTS];
    GHashTable *claims;
} checker;

checker *wk_checker_new(const wk_scenario *scenario);
void wk_checker_free(checker *c);

// Does nothing once a rule is broken.
void wk_checker_accept(checker *c, const wk_event *event);

// The rest is shared by the checker's parts.

// Gives `holds`, so that a caller can stop short of what would make no sense.
static inline bool require(checker *c, rule which, bool holds) {
    if (!holds && c->broken == RULE_COUNT) c->broken = which;
    return holds;
}

static inline void push(list *l, wk_id who, int64_t value) {
    g_assert(l->length < MAX_LIST);
    l->at[l->length++] = (entry){.who = who, .value = value};
}

// The list's length if it is not there.
static inline uint32_t find(const list *l, wk_id who) {
    uint32_t i = 0;
    while (i < l->length && l->at[i].who != who) i++;
    return i;
}

static inline bool has(const list *l, wk_id who) {
    return find(l, who) < l->length;
}

// Gives false if there is no such place.
static inline bool take_out(list *l, uint32_t i) {
    if (i >= l->length) return false;
    for (l->length--; i < l->length; i++) l->at[i] = l->at[i + 1];
    return true;
}

static inline wk_id top_of(const list *l) {
    return l->length ? l->at[l->length - 1].who : WK_ID_NONE;
}

static inline wk_role role_of(const checker *c, wk_id id) {
    return c->scenario->symbols[id].role;
}

// Each part follows the events, and says what must hold whenever the clock is about to move.
void wk_machine_follow(checker *c, const wk_event *event);
void wk_machine_settle(checker *c, wk_time next);
void wk_executors_follow(checker *c, const wk_event *event);
void wk_executors_settle(checker *c);
void wk_timers_follow(checker *c, const wk_event *event);
void wk_timers_settle(checker *c, wk_time next);
void wk_objects_follow(checker *c, const wk_event *event);
void wk_objects_settle(checker *c);
void wk_claims_follow(checker *c, const wk_event *event);

// Whether not even the alarm and the doorbell can run.
bool wk_core_is_deaf(const core_state *core);

void wk_task_has_ended(checker *c, wk_id id);
bool wk_task_is_at_objects(const checker *c, wk_id task);
wk_time wk_task_deadline(checker *c, wk_id task);

#endif
