// Who uses what, and from which tier: one walk over every script, for the checks and the graph.
#ifndef WK_SURVEY_H
#define WK_SURVEY_H

#include "sim/scenario/store.h"

// A script and where it runs. A pool's members share theirs, so the first stands for all.
typedef struct {
    wk_id id;    // a task, a node, a pool, a reaction, a handler, or the world
    wk_id owner; // for a reaction its node or pool, and otherwise `id`
    wk_block body;
    uint32_t executor; // WK_NO_INDEX for a handler or the world
    uint8_t core;      // WK_NO_CORE for the world
    wk_tier tier;
} wk_script;

// The locks that are held around a step, innermost first.
typedef struct wk_held {
    wk_id lock;
    const struct wk_held *outer;
} wk_held;

typedef enum {
    WK_ACCESS_TARGET, // the step acts on it; a request for the whole graph, on the supervisor
    WK_ACCESS_INTO,
    WK_ACCESS_READ, // as a value, or in a condition
} wk_access;

typedef struct {
    const wk_script *script;
    const wk_step *step;
    const wk_held *held;
    wk_id symbol;
    wk_access access;
    bool in_critical;
} wk_mention;

typedef struct {
    const wk_mention *begin, *end;
} wk_mentions;

typedef struct {
    const wk_scenario *scenario;
    wk_script *scripts;
    uint32_t script_count;
    wk_mention *mentions; // by symbol
    uint32_t *starts;     // for each symbol, and one more: its first mention
    GPtrArray *holds;
} wk_survey;

wk_survey wk_survey_make(const wk_scenario *scenario);
void wk_survey_clear(wk_survey *survey);

static inline wk_mentions wk_mentions_of(const wk_survey *survey, wk_id symbol) {
    return (wk_mentions){survey->mentions + survey->starts[symbol],
                         survey->mentions + survey->starts[symbol + 1]};
}

// Whether the step writes to this var or pin, or sends to this object.
bool wk_mention_writes(const wk_mention *mention);

// A task's own symbol, or for a pool member or a reaction, its node's or pool's.
wk_id wk_owner_of(const wk_scenario *scenario, wk_id id);

#endif
