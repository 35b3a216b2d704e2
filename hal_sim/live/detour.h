// Catching a core as it comes out of a library. A loop around printf is in its own code for one
// instruction in a hundred, so a retried kick would seldom find it there. A detour replaces the
// library call's return address with that of a stub, which kicks its own thread and goes on.
//
// It only makes a tier start sooner. Where none can be made, the retries get there in the end.
#ifndef WK_DETOUR_H
#define WK_DETOUR_H

#include <stdint.h>

// Once on each thread, before its first signal.
void wk_detour_prepare(void);

// For a signal handler that has interrupted a library at this address. The thread is kicked again
// when it next returns to an address that `is_own`.
void wk_detour_make(uintptr_t interrupted_at, bool (*is_own)(uintptr_t address));

#endif
