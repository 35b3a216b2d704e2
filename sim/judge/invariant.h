// An `always` expectation: a condition that is checked at the start and after every write.
#ifndef WK_INVARIANT_H
#define WK_INVARIANT_H

#include "sim/judge/sieve.h"

typedef struct {
    wk_id variable;  // WK_ID_NONE for a number
    int32_t value;   // for a per-task variable, that of a fresh copy
    int32_t *copies; // by task, for a per-task variable
} wk_operand;

typedef struct {
    const wk_scenario *scenario;
    wk_comparison comparison;
    wk_operand sides[2];
    bool broken;
    wk_event breach; // the first write that made it false; `who` is none if it began so
    int32_t seen[2];
} wk_invariant;

wk_invariant *wk_invariant_new(const wk_scenario *scenario, const wk_condition *condition);
void wk_invariant_free(wk_invariant *invariant);

void wk_invariant_listen(const wk_invariant *invariant, wk_sieve *sieve, uint32_t listener);
void wk_invariant_observe(wk_invariant *invariant, const wk_event *event);

// For a broken one: when, by whom, and with what values.
void wk_invariant_append_breach(const wk_invariant *invariant, GString *out);

#endif
