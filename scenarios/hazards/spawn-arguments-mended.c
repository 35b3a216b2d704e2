// The same firmware, with the hook that runs on the node's own executor.
#define LOGGER_HOOK at_first_poll
#include "spawn-arguments.c" // NOLINT(bugprone-suspicious-include)
