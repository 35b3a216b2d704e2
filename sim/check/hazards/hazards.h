// The searches for each hazard, and the wording that they share.
#ifndef WK_HAZARDS_H
#define WK_HAZARDS_H

#include "sim/check/survey.h"

typedef struct {
    const wk_scenario *scenario;
    wk_survey survey;
    const char *file;
    GString *out;
    GPtrArray *scratch;
    wk_hazard hazard; // the one being searched for
    uint32_t warnings;
} wk_checker;

void wk_find_masked_hangs(wk_checker *checker);
void wk_find_races(wk_checker *checker);
void wk_find_lost_wakes(wk_checker *checker);
void wk_find_inversions(wk_checker *checker);
void wk_find_overloads(wk_checker *checker);

void wk_warn(wk_checker *checker, const char *place, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Zeroed memory, which lasts as long as the checker.
void *wk_scratch(wk_checker *checker, size_t size);
#define WK_SCRATCH(checker, type, count) ((type *)wk_scratch(checker, sizeof(type) * (count)))

// Phrases for a warning, which last as long.
const char *wk_step_place(wk_checker *checker, const wk_step *step);
const char *wk_task_place(wk_checker *checker, uint32_t task);
const char *wk_actor_phrase(wk_checker *checker, wk_id actor, uint8_t core, wk_tier tier);

static inline const char *wk_script_phrase(wk_checker *checker, const wk_script *script) {
    return wk_actor_phrase(checker, script->id, script->core, script->tier);
}

#endif
