// Running the host's C compiler, as CC and CFLAGS say.
#ifndef WK_COMPILER_H
#define WK_COMPILER_H

#include "sim/firmware/firmware.h"

// Builds a shared object, and returns a descriptor of it that is in no folder; or -1. Adds to
// `inputs` a new copy of the path of each file that it read, but for the system's headers.
int wk_compile(const wk_firmware_options *options, GPtrArray *inputs, GString *messages);

// A descriptor of a new copy of a shared object, or -1.
int wk_copy_to_memory(const char *library, GString *messages);

#endif
