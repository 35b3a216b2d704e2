// Busy-waits. C takes no virtual time, so `while (!done);` would never end. Once a loop has only
// read the same few places for long enough, each further pass takes time, and is cut short the
// moment that anything happens. A loop that counts its tries therefore still runs out of them.
#include "sim/probe/state.h"

constexpr int BUSY_WEIGHT = 64 * WK_SPIN_HEAVY;
constexpr int PASS_NS = 100;

// After this many, passes grow with the time waited so far, so that a long wait is soon simulated.
constexpr int STEADY_PASSES = 1'000'000;
constexpr int GROWTH = 1024;

static void begin(wk_spin *spin) {
    *spin = (wk_spin){.reads = WK_SPIN_FREE_READS + 1, .instant = *wk_this_cpu.clock};
}

// Gives false if it is new. `seen` is filled from its start.
static bool remember(wk_spin *spin, uintptr_t read) {
    size_t place = 0;
    while (place < WK_SPIN_READS && spin->seen[place] && spin->seen[place] != read) place++;
    if (place == WK_SPIN_READS) {
        begin(spin);
        place = 0;
    }
    const bool is_known = spin->seen[place] == read;
    spin->seen[place] = read;
    return is_known;
}

static void wait_one_pass(wk_spin *spin) {
    if (!spin->waits) spin->began = spin->instant;
    const wk_time grown = spin->waits < STEADY_PASSES ? 0 : (spin->instant - spin->began) / GROWTH;
    wk_spin_wait(MAX(grown, (wk_time)PASS_NS), spin->waits++ == 0);
    spin->instant = *wk_this_cpu.clock;
}

void wk_spin_weigh(wk_spin *spin, uintptr_t read, uint32_t weight) {
    const bool is_fresh = spin->reads == WK_SPIN_FREE_READS + 1;
    if (is_fresh || spin->instant != *wk_this_cpu.clock) begin(spin);
    spin->reads = WK_SPIN_FREE_READS + 1;
    if (!remember(spin, read)) {
        spin->weight = 0;
        spin->waits = 0;
    } else if (spin->weight < BUSY_WEIGHT) {
        spin->weight += weight;
        spin->anchor = read;
    } else if (read == spin->anchor) {
        wait_one_pass(spin);
    }
}
