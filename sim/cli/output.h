// The files and streams that a command writes.
#ifndef WK_OUTPUT_H
#define WK_OUTPUT_H

#include <stdatomic.h>
#include <sys/stat.h>

#include "sim/cli/cli.h"
#include "sim/trace/text.h"

typedef struct {
    const char *path; // "-" for standard output; null for an output that is not wanted
    GString *pending; // append here, then flush; null until it is open
    int descriptor;
    struct stat file;
    bool is_borrowed;            // standard output or error, which is not ours to empty or close
    bool is_new;                 // opening it made it
    int error;                   // from the first write that failed; the rest are dropped
    const atomic_bool *in_haste; // once it is set, a reader that has stalled is not waited for
} wk_output;

// Opens each output that has a path. Only when all are open, and none is an input or another, are
// they emptied. Otherwise it complains, leaves every file as it was, and returns false.
bool wk_outputs_open(wk_output *const *outputs, size_t count, const wk_arguments *inputs);

// For standard output or error.
void wk_output_borrow(wk_output *output, int descriptor);

// Colour for a terminal, unless NO_COLOR is set or the terminal is dumb.
wk_style wk_output_style(const wk_output *output);

// Returns false once the output has failed, or its reader has left.
bool wk_output_flush(wk_output *output);

// Flushes and closes. Complains and returns false if a write failed; a closed pipe is no failure.
bool wk_output_close(wk_output *output);

// All of the above, for one text on standard output.
wk_exit_status wk_print(const char *text);

#endif
