// A guide that reads its answers from a fuzzer's bytes: draws from the front, and the schedule from
// the back, so that a change to one does not shift the other. Where they meet, the run goes on in
// the usual way.
#ifndef WK_TAPE_H
#define WK_TAPE_H

#include "sim/explore/steering/survey.h"

typedef struct {
    wk_guide guide;
    const uint8_t *bytes;
    size_t front, back;
    uint8_t is_shared[WK_SITE_SLOTS];
} wk_tape;

void wk_tape_init(wk_tape *tape, const wk_survey *survey);

// For the next run, which the bytes must outlast.
void wk_tape_load(wk_tape *tape, const uint8_t *bytes, size_t size);

#endif
