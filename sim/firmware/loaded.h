// A loaded firmware's insides: what it declares, and what each name in the scenario is tied to.
#ifndef WK_LOADED_H
#define WK_LOADED_H

#include "hal_sim/board/declaration.h"
#include "hal_sim/live/linux.h"
#include "sim/firmware/firmware.h"

// What the firmware has of one name. All zeros is nothing.
typedef struct {
    void *storage;               // where the thing lives, in place of the run's own room for it
    const wk_declaration *owner; // if the firmware describes it too
    const wk_declaration *function, *cleanup; // for a `run`
    void (*handler)(void);
} wk_tie_to_c;

typedef struct {
    uintptr_t start, end;
    wk_id id;
} wk_named_room;

struct wk_firmware {
    void *handle;
    int descriptor;
    char *path;
    wk_code_range code;      // all of the loaded object
    GHashTable *lines;       // from an offset in it to wk_firmware_line_at's answer
    GPtrArray *inputs;       // of char; ends in null
    GPtrArray *declarations; // of const wk_declaration, by file and line
    GPtrArray *files;        // of const char: those with declarations, as the compiler names them
    const wk_declaration *graph;
    wk_supervisor *supervisor;
    void (*boot)(void);

    // For the scenario that was loaded last.
    wk_tie_to_c *ties; // by symbol
    GArray *rooms;     // of wk_named_room, by address
    uint32_t *frame_sizes, *first_steps;
};

static inline const wk_declaration *wk_declaration_at(const wk_firmware *firmware, guint index) {
    return firmware->declarations->pdata[index];
}

// Some address inside the loaded object.
const void *wk_firmware_address(const wk_firmware *firmware);

// The name of whatever is stored at or around an address, or WK_ID_NONE.
wk_id wk_firmware_name_at(const wk_firmware *firmware, const void *address);

// A place in the firmware as a step's number; 0 in a file that declares nothing.
uint32_t wk_firmware_step(const wk_firmware *firmware, const char *file, uint32_t line);

// A function of the firmware's own that is not static, or null.
void (*wk_firmware_function(const wk_firmware *firmware, const char *name))(void);

// Appends a line about a declaration, and returns false.
G_GNUC_PRINTF(3, 4)
bool wk_firmware_refuse(const wk_declaration *declaration, GString *errors, const char *format,
                        ...);

// description.c: all that the firmware declares, as part of a scenario file. null after an error.
char *wk_firmware_describe(const wk_firmware *firmware, GString *errors);

// ties.c
bool wk_firmware_tie(wk_firmware *firmware, const wk_scenario *scenario, const char *path,
                     GString *errors);
void wk_firmware_untie(wk_firmware *firmware);
uint32_t wk_item_size_of(const wk_declaration *owner);

#endif
