// From a capture's records to the events of a trace.
#ifndef WK_RETELL_H
#define WK_RETELL_H

#include "sim/capture/census.h"

// Gives `sink` the events, from `scenario` on, and `end` only if the firmware ended the capture.
// Returns how many were left out for naming something that does not fit, such as a line that was
// never described.
uint64_t wk_retell(wk_records records, const wk_census *census, const wk_scenario *scenario,
                   wk_sink sink);

#endif
