// Each actor's luck: a SplitMix64 stream made from the run's seed and the actor's name, so that
// editing one actor changes no other's draws. It is fixed here, and not left to a library, because
// a file and a seed must give the same run for ever.
#ifndef WK_RANDOM_H
#define WK_RANDOM_H

#include "sim/scenario/step.h"

typedef struct {
    uint64_t state;
} wk_random;

static inline uint64_t wk_random_next(wk_random *random) {
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

static inline void wk_random_stir(wk_random *random, uint64_t bits) {
    random->state = wk_random_next(random) ^ bits;
}

static inline wk_random wk_random_for(uint64_t seed, const char *name) {
    wk_random random = {seed};
    for (; *name; name++) wk_random_stir(&random, (unsigned char)*name);
    return random;
}

// Uniform, ends included. A plain number draws nothing.
static inline uint64_t wk_draw(wk_random *random, wk_range range) {
    typedef unsigned _BitInt(128) wide;
    if (range.least == range.most) return range.least;
    const wide choices = (wide)(range.most - range.least) + 1;
    return range.least + (uint64_t)((choices * wk_random_next(random)) >> 64);
}

#endif
