// The zones of memory beside the globals, and the firmware's heap. A run may end at any moment, so
// the blocks that it leaves are freed for it.
#include <stdlib.h>

#include "sim/probe/state.h"

// A new block holds the same on every run, and nothing that passes for a value.
constexpr int JUNK = 0xA5;

void wk_zone_init(wk_zone *zone, const void *start, size_t size) {
    zone->start = (uintptr_t)start;
    zone->size = size;
    zone->cells = g_try_new0(wk_cell, size / WK_CELL_BYTES + 2);
    if (!zone->cells) zone->size = 0; // too large to be watched
}

static wk_zone *zone_at(const wk_probe *probe, guint place) {
    return &g_array_index(probe->zones, wk_zone, place);
}

// Of the first zone that starts after the address.
static guint place_after(const wk_probe *probe, uintptr_t address) {
    guint low = 0;
    for (guint high = probe->zones->len; low < high;) {
        const guint middle = (low + high) / 2;
        if (zone_at(probe, middle)->start <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

wk_zone *wk_memory_search(const wk_probe *probe, uintptr_t address) {
    const guint after = place_after(probe, address);
    wk_zone *const zone = after ? zone_at(probe, after - 1) : nullptr;
    return zone && address - zone->start < zone->size ? zone : nullptr;
}

void wk_memory_add(wk_probe *probe, const wk_zone *zone) {
    g_array_insert_vals(probe->zones, place_after(probe, zone->start), zone, 1);
    probe->zones_start = zone_at(probe, 0)->start;
    probe->zones_end = MAX(probe->zones_end, zone->start + zone->size);
}

static void *start_of(const wk_zone *zone) {
    return (void *)zone->start; // NOLINT(performance-no-int-to-ptr)
}

static void forget_block(wk_probe *probe, guint place) {
    g_free(zone_at(probe, place)->cells);
    g_array_remove_index(probe->zones, place);
    probe->block_count--;
}

void wk_memory_free_blocks(wk_probe *probe) {
    for (guint place = probe->zones->len; place-- > 0;) {
        if (zone_at(probe, place)->task) continue;
        free(start_of(zone_at(probe, place)));
        forget_block(probe, place);
    }
}

static void *adopt(void *block, size_t size, const void *caller) {
    wk_probe *const probe = wk_this_probe();
    if (!block || !probe) return block;
    wk_zone zone = {.taken_site = wk_site_of(probe, caller)};
    wk_zone_init(&zone, block, size);
    wk_memory_add(probe, &zone);
    probe->block_count++;
    return block;
}

// Gives the block's size, or SIZE_MAX for one that came from elsewhere, such as strdup.
static size_t disown(const void *block) {
    wk_probe *const probe = wk_this_probe();
    const guint after = probe ? place_after(probe, (uintptr_t)block) : 0;
    if (!after || start_of(zone_at(probe, after - 1)) != block || zone_at(probe, after - 1)->task)
        return SIZE_MAX;
    const size_t size = zone_at(probe, after - 1)->size;
    forget_block(probe, after - 1);
    return size;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
typeof(malloc) __wrap_malloc;
typeof(calloc) __wrap_calloc;
typeof(realloc) __wrap_realloc;
typeof(free) __wrap_free;

void *__wrap_malloc(size_t size) {
    void *const block = malloc(size);
    if (block) memset(block, JUNK, size);
    return adopt(block, size, __builtin_return_address(0));
}

void *__wrap_calloc(size_t count, size_t size) {
    return adopt(calloc(count, size), count * size, __builtin_return_address(0));
}

void *__wrap_realloc(void *block, size_t size) {
    const size_t old_size = block ? disown(block) : 0;
    char *const moved = realloc(block, MAX(size, 1));
    if (!moved) {
        if (old_size != SIZE_MAX) adopt(block, old_size, __builtin_return_address(0));
        return nullptr;
    }
    if (size > old_size) memset(moved + old_size, JUNK, size - old_size);
    return adopt(moved, size, __builtin_return_address(0));
}

void __wrap_free(void *block) {
    if (block) disown(block);
    free(block);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
