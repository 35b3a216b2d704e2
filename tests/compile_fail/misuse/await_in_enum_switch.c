// An await inside the user's own switch on an enum.
// gcc: switch-outside-range|overflow
// clang: overflow converting case value
#include "tests/compile_fail/common.h"

WK_ASYNC(demo, self) {
#ifdef MISUSE
    switch (self->order) {
    case WK_ORDER_FIFO: WK_AWAIT(wk_yield()); break;
    default: break;
    }
#else
    if (self->order == WK_ORDER_FIFO) WK_AWAIT(wk_yield());
#endif
}
WK_END
