// Everything that a capture mentions, by its address on the chip. What the firmware has not
// described is known by how it is used.
#ifndef WK_CENSUS_H
#define WK_CENSUS_H

#include "sim/capture/records.h"
#include "sim/scenario/scenario.h"

typedef struct wk_thing {
    uint64_t address;
    wk_record_code kind; // the description that fits it
    bool is_described, is_mailbox;
    const char *given_name; // the firmware's bytes, or null
    uint64_t number[WK_RECORD_NUMBERS];
    uint64_t executor;      // of a task or a node
    struct wk_thing *first; // of a member's pool or resource
    uint32_t member, more_members;
    uint64_t holders; // of a lock
    GArray *links;    // of a node: its DEPENDS and USES records
    // In the scenario.
    char *name;
    wk_id id;
} wk_thing;

typedef struct {
    GHashTable *by_address;
    GPtrArray *things; // in the order met
    const wk_thing *supervisor;
    wk_records end; // where the records stop, and why
} wk_census;

wk_census wk_census_take(wk_records records);
void wk_census_clear(wk_census *census);

// null for an address that is nothing's.
static inline wk_thing *wk_census_find(const wk_census *census, uint64_t address) {
    return g_hash_table_lookup(census->by_address, &address);
}

// Makes the scenario that a trace begins with, and gives each thing its name and id in that.
// Returns null, and appends the loader's errors, if the things do not make one.
wk_scenario *wk_census_to_scenario(const wk_census *census, const char *title, GString *errors);

#endif
