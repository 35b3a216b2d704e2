// The probe sees each access that firmware makes to memory, in virtual time. It finds races, lets
// time pass in busy-waits, and offers each access to a guide as a place to preempt.
#ifndef WK_PROBE_H
#define WK_PROBE_H

#include "hal_sim/chip.h"

typedef struct wk_probe wk_probe;
struct wk_firmware;
struct wk_run;

// A site is a place in the firmware's code, as an offset. Tables of them wrap round at this.
constexpr int WK_SITE_SLOTS = 1 << 16;

// Such as "app.c:12".
const char *wk_site_line(const struct wk_firmware *firmware, uint32_t site);

typedef struct {
    uintptr_t address;
    size_t size;
    uint32_t site;
    uint8_t context; // a number for its core and tier
    bool is_write;
} wk_access;

// Whoever decides which way a run goes.
typedef struct wk_guide {
    wk_chooser chooser;
    void (*begin)(struct wk_guide *guide, uint64_t seed); // at each boot
    // By slot: preemption is offered only where this is not 0. null for everywhere.
    const uint8_t *heeded_sites;
    void (*notice)(struct wk_guide *guide, const wk_access *access); // may be null
} wk_guide;

// What the compiler and the linker must be told, so that firmware calls the probe.
const char *wk_probe_compiler_flags(bool is_clang);
const char *wk_probe_linker_flags(void);

// Puts the probe between the chip and its tracers. Once the run is built, it is to be attached.
wk_probe *wk_probe_new(struct wk_run *run, wk_chip_config *config);
void wk_probe_attach(wk_probe *probe);
void wk_probe_free(wk_probe *probe); // takes null

// Rewinding also puts the firmware's globals back as they were when marked.
void wk_probe_mark(wk_probe *probe);
void wk_probe_rewind(wk_probe *probe);

// For firmware that learns of others' doings by a call that leaves no trace. All that came before
// a `tell` on some object comes before all that follows a later `hear`.
void wk_probe_tell(const void *object);
void wk_probe_hear(const void *object);

#endif
