// The options of `waken lab`. The lab's program reads them, and `waken` lists them in its manual.
#ifndef WK_LAB_COMMAND_H
#define WK_LAB_COMMAND_H

#include "sim/cli/cli.h"

enum { LIVE, SEED, REPLAY, AT, SELECT, KEYS, SIZE, SCREENSHOT };

extern const wk_command wk_lab_command; // with no `run`

#endif
