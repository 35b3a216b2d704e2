// A bare return.
// gcc: return-(type|mismatch)
// clang: return-(type|mismatch)
#include "tests/compile_fail/common.h"

WK_ASYNC(demo, self) {
#ifdef MISUSE
    if (self->count) return;
#else
    if (self->count) WK_RETURN;
#endif
}
WK_END
