// Warnings for the hazards that show in a scenario without running it.
#ifndef WK_CHECK_H
#define WK_CHECK_H

#include "sim/scenario/scenario.h"

// Appends a line for each hazard whose kind the file does not `allow`, and returns how many there
// are. `name` is the file's, for the messages.
uint32_t wk_check_scenario(const wk_scenario *scenario, const char *name, GString *out);

#endif
