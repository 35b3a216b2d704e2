// The system at one moment, as far as the events so far tell: a fold over the event stream.
#ifndef WK_UI_STATE_H
#define WK_UI_STATE_H

#include "sim/scenario/scenario.h"

// Later ones are more notable: they win where several share a pixel.
typedef enum {
    WK_PHASE_NONE, // not spawned, or idle
    WK_PHASE_EXITED,
    WK_PHASE_ASLEEP, // a core
    WK_PHASE_WAITING,
    WK_PHASE_LEVEL,  // an object that holds a value, or messages
    WK_PHASE_HELD,   // a mutex or a semaphore
    WK_PHASE_MARKED, // an instant: a span closed, a watchdog was fed, or something went wrong
    WK_PHASE_QUEUED, // for a handler: pended
    WK_PHASE_PREEMPTED,
    WK_PHASE_AWAKE, // a core; from here on, phases use the CPU
    WK_PHASE_HANDLING,
    WK_PHASE_RUNNING,
    WK_PHASE_CRITICAL,
    WK_PHASE_COUNT,
} wk_phase;

static inline bool wk_phase_is_busy(wk_phase phase) {
    return phase >= WK_PHASE_AWAKE;
}

// Whatever has a history on the timeline: each symbol, by its id, and then each tier of each core.
typedef uint32_t wk_lane;
constexpr int WK_LANE_PROBLEMS = WK_ID_NONE;
constexpr int WK_TIERS_A_CORE = WK_TIER_THREAD - WK_TIER_SYSTEM + 1;

static inline wk_lane wk_tier_lane(const wk_scenario *scenario, uint8_t core, wk_tier tier) {
    return scenario->symbol_count + (wk_lane)(core * WK_TIERS_A_CORE + tier - WK_TIER_SYSTEM);
}

static inline uint32_t wk_lane_count(const wk_scenario *scenario) {
    return wk_tier_lane(scenario, scenario->core_count, WK_TIER_SYSTEM);
}

// A member of a short list. Lists link by index, from 1, so that a state can be copied flat.
typedef enum { WK_TIE_WAITS, WK_TIE_HOLDS, WK_TIE_TIMER, WK_TIE_MESSAGE, WK_TIE_SLOT } wk_tie_kind;
typedef struct {
    wk_tie_kind kind;
    wk_id object;
    int64_t value; // a timer's due time, a message, a slot, or the event that began a wait
    uint32_t next;
    bool woken; // of a wait: the object has called the waker, and the task has yet to look
} wk_tie;

typedef struct {
    wk_phase phase;
    int32_t shows;      // on a tier, who runs there; on an object, its level or its holder
    wk_time since, ran; // when the phase began, and the CPU time used before that
    uint32_t ties, last_tie;

    // Tasks and handlers.
    bool queued;
    uint64_t queued_by; // the number of that event, which is also its place in the queue
    wk_time queued_at, worst_latency, tick, due;
    wk_id on, also_on;
    uint32_t step;

    // Objects and spans; an executor's value is 1 once it has booted.
    uint32_t length, slots;
    int64_t value;
} wk_actor;

// Why a node is not starting.
typedef struct {
    bool set;
    wk_fault_kind kind;
    wk_id culprit; // a dependency or a resource, where there is one
} wk_obstacle;

typedef struct {
    wk_node_state state;
    bool ready, busy, stale, disabled, held, detached;
    wk_injection injected; // stall, wedge, or heal for none
    wk_obstacle gate, fault;
    wk_id status;
} wk_node_view;

typedef struct {
    wk_id who;
    wk_tier tier;
    uint32_t critical_depth;
} wk_stack_frame;

// On each tier, an interrupt executor may be polling a task.
typedef struct {
    wk_stack_frame frames[2 * WK_TIERS_A_CORE];
    uint32_t depth;
} wk_core_stack;

typedef struct {
    const wk_scenario *scenario;
    uint64_t seen;    // how many events made it
    wk_actor *actors; // by lane
    wk_node_view *nodes;
    wk_core_stack stacks[WK_MAX_CORES];
    GArray *ties;
    uint32_t free_tie;
    wk_id touched; // the object whose change is the cause of any wakes that follow at once

    // Optional: told whenever a lane's phase, or what it shows, changes. A copy has no observer.
    void (*observe)(void *context, wk_lane lane, const wk_actor *actor);
    void *context;
} wk_state;

wk_state *wk_state_new(const wk_scenario *scenario);
wk_state *wk_state_copy(const wk_state *state);
void wk_state_free(wk_state *state);
size_t wk_state_bytes(const wk_state *state);

// Takes events in any order without harm, since a live run may lose some.
void wk_state_apply(wk_state *state, const wk_event *event);

// null for index 0, which ends a list.
static inline wk_tie *wk_state_tie(const wk_state *state, uint32_t index) {
    return index ? &g_array_index(state->ties, wk_tie, index - 1) : nullptr;
}

static inline wk_time wk_actor_ran(const wk_actor *actor, wk_time now) {
    const bool running = wk_phase_is_busy(actor->phase) && now > actor->since;
    return actor->ran + (running ? now - actor->since : 0);
}

// A wait in the queue that has not ended counts too.
static inline wk_time wk_actor_worst_latency(const wk_actor *actor, wk_time now) {
    return MAX(actor->worst_latency, actor->queued ? now - actor->queued_at : 0);
}

static inline uint32_t wk_slots_filled(const wk_object_decl *object, const wk_actor *resource) {
    return object->provided ? resource->slots - resource->length : resource->length;
}

// The declaration behind a lane, or null if it is something else.
const wk_task_decl *wk_task_of(const wk_scenario *scenario, wk_lane lane);
const wk_object_decl *wk_object_of(const wk_scenario *scenario, wk_lane lane);
bool wk_has_role(const wk_scenario *scenario, wk_lane lane, wk_role role);

// WK_NO_INDEX for what is not a node.
uint32_t wk_node_index_of(const wk_scenario *scenario, wk_lane lane);

// Where a task, a handler, a DMA interrupt or an executor runs.
uint8_t wk_core_of(const wk_scenario *scenario, wk_id id);
wk_tier wk_tier_of(const wk_scenario *scenario, wk_id id);

#endif
