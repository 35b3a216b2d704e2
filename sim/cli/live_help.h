// How to interrupt a live run from a shell.
#ifndef WK_LIVE_HELP_H
#define WK_LIVE_HELP_H

#include "sim/scenario/scenario.h"

// Appends the process id, and each `kill` command that this scenario answers to.
void wk_live_help_append(const wk_scenario *scenario, GString *out);

#endif
