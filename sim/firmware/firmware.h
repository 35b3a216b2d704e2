// Users' C: compiled by the host's compiler, loaded into this process, and tied to a scenario.
#ifndef WK_FIRMWARE_H
#define WK_FIRMWARE_H

#include "sim/scenario/scenario.h"

typedef struct wk_firmware wk_firmware;

// It decides whether the C is instrumented, for sim/probe.
typedef enum {
    WK_FIRMWARE_VIRTUAL,
    WK_FIRMWARE_LIVE, // none; also for firmware that is only to be looked at
} wk_firmware_use;

typedef struct {
    const char *const *sources; // ends in null
    wk_firmware_use use;
} wk_firmware_options;

// Appends to `messages` what the compiler said, warnings too. Returns null if it failed.
wk_firmware *wk_firmware_new(const wk_firmware_options *options, GString *messages);

// Another instance, tied to a scenario like one that the original has loaded, from `path`. Its
// globals are as at power-on, whatever the original has done. null after an error.
wk_firmware *wk_firmware_copy(const wk_firmware *original, const wk_scenario *scenario,
                              const char *path, GString *errors);

// No run of it may be left. Takes null.
void wk_firmware_free(wk_firmware *firmware);

// Loads a scenario as wk_scenario_load does, with all that the firmware declares added, and ties
// the two together by their names. With no firmware, it refuses a scenario that needs one; with no
// path, the firmware stands alone. Pass the firmware to wk_run_new, for one run at a time.
wk_scenario *wk_firmware_load_scenario(wk_firmware *firmware, const char *path, GString *errors);

// From dlopen, and a path at which other processes too can read the object, while it is loaded.
void *wk_firmware_handle(const wk_firmware *firmware);
const char *wk_firmware_path(const wk_firmware *firmware);

// Such as "app.c:12", for an address in the firmware's code; null if that is not known. It lasts as
// long as the firmware. The first question about an address takes some milliseconds.
const char *wk_firmware_line_at(const wk_firmware *firmware, const void *address);

// The size of each task's C frame, by task; 0 for a script. null with no firmware.
const uint32_t *wk_firmware_frame_sizes(const wk_firmware *firmware);

// The path, as the compiler was given it, of one of the scenario's `sources`.
const char *wk_firmware_source_path(const wk_firmware *firmware, uint32_t source);

// The C files and the headers that they include, but for the system's. It ends in null.
const char *const *wk_firmware_inputs(const wk_firmware *firmware);

// Where the C function of a task or a handler begins, as a step's number; otherwise 0.
uint32_t wk_firmware_first_step(const wk_firmware *firmware, const wk_scenario *scenario,
                                wk_id who);

// If CFLAGS asks for AddressSanitizer and this process lacks it, starts the program again with it.
void wk_firmware_prepare_process(void);

#endif
