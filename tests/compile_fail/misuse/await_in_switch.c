// An await inside the user's own switch.
// gcc: switch-outside-range|overflow
// clang: overflow converting case value
#include "tests/compile_fail/common.h"

WK_ASYNC(demo, self) {
#ifdef MISUSE
    switch (self->count) {
    case 1: WK_AWAIT(wk_yield()); break;
    default: break;
    }
#else
    if (self->count == 1) WK_AWAIT(wk_yield());
#endif
}
WK_END
