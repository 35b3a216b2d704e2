// A loop that awaits, and counts in a local.
// gcc: jump-misses-init
// clang: uninitialized
#include "tests/compile_fail/common.h"

WK_ASYNC(demo, self) {
#ifdef MISUSE
    for (int i = 0; i < 3; i++) WK_AWAIT(wk_yield());
#else
    for (self->count = 0; self->count < 3; self->count++) WK_AWAIT(wk_yield());
#endif
}
WK_END
