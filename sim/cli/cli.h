// What the commands of `waken` share.
#ifndef WK_CLI_H
#define WK_CLI_H

#include "sim/firmware/firmware.h"

typedef enum {
    WK_EXIT_OK,
    WK_EXIT_FAILED,    // an expectation failed, or a fault or finding was unexpected
    WK_EXIT_BAD_INPUT, // or bad usage, or an output that cannot be written
} wk_exit_status;

constexpr int WK_MAX_OPTIONS = 16;

typedef struct {
    const char *name;
    const char *argument; // its name in the help, or null for a flag
    const char *help;
} wk_option;

typedef struct wk_command wk_command;

typedef struct {
    const wk_command *command;
    const char *values[WK_MAX_OPTIONS]; // by option: null if it is not given, and "" for a flag
    GPtrArray *files;                   // of const char; may be empty if optional, or given C
    GPtrArray *sources;                 // the C files, of const char; ends in null if it has any
    GPtrArray *also_read;               // other files that no output may replace; it owns the paths
} wk_arguments;

struct wk_command {
    const char *name, *summary;
    const char *details, *example;
    bool takes_many_files, file_is_optional, takes_no_file;
    bool takes_firmware;
    const char *file_noun;             // null for a scenario
    wk_option options[WK_MAX_OPTIONS]; // up to the first with no name
    wk_exit_status (*run)(const wk_arguments *arguments);
};

extern const wk_command wk_run_command, wk_explore_command, wk_check_command, wk_graph_command,
    wk_schema_command, wk_manual_command, wk_decode_command;
extern const wk_command *const wk_commands[]; // ends in null

// Undoes what a process may inherit that would mislead it. Call it first.
void wk_prepare_process(void);

static inline const char *wk_file_noun(const wk_command *command) {
    return command->file_noun ? command->file_noun : "scenario";
}

// Appends "waken check FILE... [OPTION...]".
void wk_command_append_usage(const wk_command *command, GString *out);

// Reads the command's arguments, with its name in argv[0], and runs it or prints its help.
wk_exit_status wk_command_start(const wk_command *command, int argc, char **argv);

// Both print one line to standard error, and return WK_EXIT_BAD_INPUT. The second adds where to
// find help; its `command` is null for `waken` itself.
G_GNUC_PRINTF(1, 2) wk_exit_status wk_complain(const char *format, ...);
G_GNUC_PRINTF(2, 3) wk_exit_status wk_misuse(const wk_command *command, const char *format, ...);

// Both leave the result alone if the option is not given; for a bad value they complain, and return
// false.
bool wk_option_read_time(const wk_arguments *arguments, int option, wk_time *time);
bool wk_option_read_number(const wk_arguments *arguments, int option, uint64_t *number);

// Complains if both are given.
bool wk_options_clash(const wk_arguments *arguments, int one, int other);

// The first scenario file, or null where firmware stands alone.
const char *wk_scenario_argument(const wk_arguments *arguments);

// The same, or else the first C file; null if there is neither.
const char *wk_first_argument(const wk_arguments *arguments);

// Gives a lesson that ships with waken its C file, unless the user has named others.
void wk_add_shipped_source(const wk_arguments *arguments);

// Compiles the C files, and prints what the compiler says. With none, `*firmware` is null.
bool wk_compile_or_complain(const wk_arguments *arguments, wk_firmware_use use,
                            wk_firmware **firmware);

// Prints what is wrong with a bad file, and returns null. The first is for a run, which needs all
// the C that the file names; the second is only for a look, and compiles any C files itself.
wk_scenario *wk_load_or_complain(wk_firmware *firmware, const char *path);
wk_scenario *wk_read_or_complain(const wk_arguments *arguments);

#endif
