// The inside of a probe, for the files of this folder.
#ifndef WK_PROBE_STATE_H
#define WK_PROBE_STATE_H

#include "hal_sim/machine.h"
#include "sim/probe/globals.h"
#include "sim/probe/probe.h"
#include "sim/probe/variables.h"
#include "sim/run/stream.h"

// The reads that a loop has made since it last did anything else.
constexpr int WK_SPIN_READS = 16;
typedef struct {
    uint32_t reads;
    uint32_t weight; // of the reads that were repeats
    uint64_t waits;
    wk_time began, instant;
    uintptr_t anchor; // the one read of each pass at which it waits
    uintptr_t seen[WK_SPIN_READS];
} wk_spin;

// A context is one tier of one core, or the world. All that runs in it runs in turn, so only two
// contexts can race.
typedef struct wk_context {
    uint8_t index, core;
    wk_tier tier;
    uint64_t
        *clock; // a vector clock: for each context, the last of its times that comes before now
    // The rest is all zeros at boot.
    wk_id who;
    const wk_task *polling;
    uint32_t site;   // of its latest access; 0 outside the firmware
    uint32_t locks;  // taken since that access
    uint32_t points; // passed at `instant`
    wk_time instant;
    wk_tier runs_ahead_of; // this tier and those below it cannot go on until its lines are done
    struct {
        uintptr_t address;
        uint64_t value;
        uint32_t site;
    } volatile_read; // its latest
    wk_spin spin;
} wk_context;

// What is known to have happened before something was done to an object, or to a volatile word.
typedef struct {
    const void *object;
    uint64_t run; // in any other, it is all zeros
    wk_id writer;
    uint32_t writer_site;
    uint64_t clock[];
} wk_meeting;

// An access that a later one may race with.
typedef struct {
    uint64_t time;
    uint32_t site;
    wk_id who;
    uint8_t context, bytes; // a bit for each byte of its cell
    bool is_write;
} wk_footprint;

// What has been done to eight bytes.
constexpr int WK_CELL_BYTES = 8;
constexpr int WK_FOOTPRINTS = 4;
typedef struct {
    uint64_t run; // in any other, it has no footprints
    uint8_t count, oldest;
    bool is_typed, is_wide; // whether it is known to hold a number of two words; these last
    wk_footprint footprints[WK_FOOTPRINTS];
} wk_cell;

// Memory that can be shared: the firmware's globals, a task's frame, or a block from malloc.
typedef struct {
    uintptr_t start;
    size_t size;
    wk_cell *cells;
    wk_id task;          // of a frame
    uint32_t taken_site; // of a block
} wk_zone;

constexpr int WK_MEETING_CACHE = 256;

// In bytes, so two sites are at least this far apart.
constexpr int WK_SHORTEST_CALL = 4;

struct wk_probe {
    wk_run *run;
    uintptr_t code; // where site 0 is
    wk_tracer *tracers[WK_TRACE_KIND_COUNT];
    wk_tracer *const *next_tracers;

    wk_context *context_at[WK_WORLD + 1][WK_TIER_COUNT + 2]; // by tier + 1; null where no C can run
    wk_context *contexts;
    uint8_t context_count;
    uint64_t *clocks;

    wk_globals writable;
    void *as_loaded, *as_marked; // copies of it, for a run with a guide
    wk_zone globals;
    GArray *zones; // the others, by address
    uintptr_t zones_start, zones_end;
    uint32_t block_count;
    GPtrArray *dmas;
    wk_variables *variables;

    GHashTable *meetings; // by object
    wk_meeting *recent[WK_MEETING_CACHE];

    uint64_t run_number;
    uint64_t *points; // by actor: how many it has passed
    uint32_t steps;   // points and polls, going round
    bool is_starting; // no access has been made since time began to pass
    unsigned rand_state;
    GArray *reported; // of uint64_t: the pairs of lines that have raced in this run
};

// null off the chip, and in a live run.
static inline wk_probe *wk_this_probe(void) {
    const wk_scene *scene = wk_this_scene();
    return scene ? scene->run->probe : nullptr;
}

static inline wk_context *wk_this_context(const wk_probe *probe) {
    const wk_core *core = wk_this_cpu.core;
    return probe->context_at[core->index][core->running + 1];
}

static inline uint32_t wk_site_of(const wk_probe *probe, const void *return_address) {
    return (uint32_t)((uintptr_t)return_address - probe->code);
}

// access.c. Each is called before the access is made, and only while the port's lock is free.
void wk_probe_read(const void *address, size_t size, const void *from);
void wk_probe_write(const void *address, size_t size, const void *from);
void wk_probe_volatile(const void *address, size_t size, bool is_write, const void *from);
void wk_probe_before_atomic(const void *address, size_t size, bool may_write, const void *from);
void wk_probe_after_atomic(const void *address, bool has_changed);
void wk_probe_before_lock(void);
void wk_probe_count_step(wk_probe *probe);

// order.c
void wk_order_intercept(wk_probe *probe);
wk_meeting *wk_order_meeting(wk_probe *probe, const void *object);
void wk_order_release(wk_probe *probe, wk_context *context, wk_meeting *meeting);
void wk_order_acquire(const wk_probe *probe, wk_context *context, const wk_meeting *meeting);
void wk_order_hear_of_nodes(wk_probe *probe, wk_context *context);
void wk_order_end_start(wk_probe *probe);

// memory.c
void wk_zone_init(wk_zone *zone, const void *start, size_t size);
void wk_memory_add(wk_probe *probe, const wk_zone *zone);
wk_zone *wk_memory_search(const wk_probe *probe, uintptr_t address);
void wk_memory_free_blocks(wk_probe *probe);

static inline wk_zone *wk_zone_at(wk_probe *probe, uintptr_t address) {
    if (address - probe->globals.start < probe->globals.size) return &probe->globals;
    const bool is_near = address >= probe->zones_start && address < probe->zones_end;
    return is_near ? wk_memory_search(probe, address) : nullptr;
}

static inline wk_cell *wk_cell_at(const wk_zone *zone, uintptr_t address) {
    return &zone->cells[address / WK_CELL_BYTES - zone->start / WK_CELL_BYTES];
}

// races.c
void wk_races_check(wk_probe *probe, const wk_zone *zone, const wk_access *access);
void wk_races_check_dmas(wk_probe *probe, const wk_zone *zone, const wk_access *access);
void wk_races_check_update(wk_probe *probe, const wk_zone *zone, const wk_access *access,
                           const wk_meeting *word);

// spin.c. A read of what is meant to change weighs enough for a few dozen to make a busy-wait.
constexpr int WK_SPIN_FREE_READS = 16;
constexpr int WK_SPIN_LIGHT = 1;
constexpr int WK_SPIN_HEAVY = 1000;
void wk_spin_weigh(wk_spin *spin, uintptr_t read, uint32_t weight);

static inline void wk_spin_count_read(wk_spin *spin, uintptr_t address, uint32_t site,
                                      uint32_t weight) {
    if (WK_RARELY(++spin->reads > WK_SPIN_FREE_READS))
        wk_spin_weigh(spin, address * 31 + site, weight);
}

static inline void wk_spin_end(wk_spin *spin) {
    spin->reads = 0;
}

#endif
