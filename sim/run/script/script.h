// The script interpreter: an ordinary future on the core's public API. Each list of steps being run
// is a *level* with a frame of its own, so cancelling a script is the core's one clean-up.
#ifndef WK_SCRIPT_H
#define WK_SCRIPT_H

#include "hal_sim/chip.h"
#include "sim/run/random.h"
#include "sim/scenario/scenario.h"

// Where the present poll has given up, and on what: gathered for its `pending` event.
typedef struct {
    uint32_t step;
    wk_id on, also_on;
} wk_suspension;

typedef struct {
    wk_random random;
    wk_id name;
    uint32_t salt; // tells apart the entries of the outside world, which share a name
    bool has_salt, has_begun;
} wk_luck;

// Whoever takes steps: a task, a handler, or one entry of the outside world.
typedef struct wk_actor {
    struct wk_run *run;
    struct wk_actor *preempted; // during its poll: the task that was innermost before
    wk_id id;
    bool may_wait; // a task or the world, outside critical sections
    wk_suspension suspension;
    wk_node *node; // whom "ready" and the like are about
    wk_luck luck;
    bool took_waker;    // since its spawn
    GString *line;      // what its C has printed since the last newline, or null
    GHashTable *locals; // object's id to wk_local; null until there is one
} wk_actor;

// Uniform, ends included. With the second, the run's guide may pick another number in the range.
uint64_t wk_draw_fairly(wk_actor *actor, wk_range range);
uint64_t wk_draw_or_ask(wk_actor *actor, wk_range range, bool is_time);

static inline uint64_t wk_draw_number(wk_actor *actor, wk_range range) {
    return range.least == range.most ? range.least : wk_draw_or_ask(actor, range, false);
}

static inline wk_time wk_draw_time(wk_actor *actor, wk_range range) {
    return range.least == range.most ? range.least : wk_draw_or_ask(actor, range, true);
}

// How a step or a list of steps has ended, or that it has not.
typedef enum { WK_FLOW_WAIT, WK_FLOW_NEXT, WK_FLOW_BREAK, WK_FLOW_EXIT } wk_flow;

typedef struct wk_level {
    wk_frame frame;
    wk_actor *actor;
    const wk_step *step, *end;
    struct wk_level *children; // kept for the next list at this depth
    uint32_t child_count;
    uint8_t phase;   // the present step's own; 0 at its first poll
    uint8_t outcome; // a wk_flow
    uint64_t passes_left;
    union {
        wk_ticker ticker;
        wk_permit permit;
        wk_arms arms;
        int32_t value;
    };
} wk_level;

// Readies a level that is all zeros, or whose frame has been dropped, for wk_poll_level.
void wk_level_load(wk_level *level, wk_actor *actor, wk_block block);
void wk_level_free(wk_level *level);
wk_poll_fn wk_poll_level;

// Awaitable, for a `level` that is not the frame's own.
WK_MUST_USE wk_poll wk_poll_script(wk_frame *frame, wk_level *level, wk_actor *actor,
                                   wk_block block);

// What one actor has of one object.
typedef struct {
    int32_t value; // of a per_task var
    wk_watch_reader reader;
    wk_subscriber subscriber;
} wk_local;

wk_local *wk_local_of(wk_actor *actor, wk_id object);

// At a task's spawn: resets its locals, and subscribes it to each pubsub that these lists receive
// from, until `holder` is dropped.
void wk_actor_begin(wk_actor *actor, wk_frame *holder, wk_block body, wk_block cleanup);
void wk_actor_free(wk_actor *actor);

#endif
