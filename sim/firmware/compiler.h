// Running the host's C compiler, as CC and CFLAGS say.
#ifndef WK_COMPILER_H
#define WK_COMPILER_H

#include "sim/firmware/firmware.h"

// Builds a shared object, and returns a descriptor of it that is in no folder; or -1.
int wk_compile(const wk_firmware_options *options, GString *messages);

#endif
