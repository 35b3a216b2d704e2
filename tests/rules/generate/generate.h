// Random scenarios that use every step, kind of object, tier, order and count of cores.
//
// Scripts say what they are about to do, in `log` steps whose first word is a verb. Those with
// numbers are *claims*, which check/claims.c holds the run to.
#ifndef WK_TEST_RULES_GENERATE_H
#define WK_TEST_RULES_GENERATE_H

#include <glib.h>

#include "sim/run/random.h"

// The scenario's JSON, to be freed with g_free.
char *wk_random_scenario(uint64_t seed);

// The rest is shared by the two halves of the generator. In all their text, ' stands for ".

// Every scenario has these, as "o0" and so on. A set of them is one word.
enum {
    RESOURCE,
    SIGNAL,
    WATCH,
    CHANNEL,
    OTHER_CHANNEL,
    PUBSUB,
    MUTEX,
    OTHER_MUTEX,
    SEMAPHORE,
    PIN,
    DMA,
    UART,
    WATCHDOG,
    VAR,
    OWN_VAR,
    OBJECT_COUNT,
};
#define ONE(object) (1U << (object))

// What a place in a script allows.
constexpr int MAY_WAIT = 1 << 0;
constexpr int MAY_WORK = 1 << 1;
constexpr int MAY_NEST = 1 << 2;
constexpr int IN_TASK = 1 << 3;
constexpr int IN_NODE = 1 << 4;
constexpr int IN_LOOP = 1 << 5;
constexpr int HAS_NODES = 1 << 6;
// Nothing but the end of its task can cancel it, so the events show when a deadline is
// withdrawn.
constexpr int UNCONTESTED = 1 << 7;

// An event names a task and an object, but not which arm waits, nor to send or to receive. So arms
// get no object in common, and a task waits on each object in one direction only.
typedef struct {
    unsigned allows, objects, receives_from;
    int depth;
} place;

typedef struct {
    wk_random random;
    GString *text;
    unsigned tasks, nodes, handlers, claims;
} generator;

static inline unsigned below(generator *g, unsigned count) {
    return (unsigned)wk_draw(&g->random, (wk_range){0, count - 1});
}

// Few and small, in microseconds, so that things often fall due together.
unsigned wk_random_time(generator *g);

void wk_put_random_steps(generator *g, place here);

// Appends `form`, with each (a|b|c) replaced by one of its choices, and each
// %-code of generate/steps.c by what it stands for.
void wk_put_form(generator *g, place here, const char *form);

#endif
