// Two awaits on one line.
// gcc: duplicate case value
// clang: duplicate case value
#include "tests/compile_fail/common.h"

WK_ASYNC(demo, self) {
#ifdef MISUSE
    // clang-format off
    WK_AWAIT(wk_yield()); WK_AWAIT(wk_yield());
// clang-format on
#else
    WK_AWAIT(wk_yield());
    WK_AWAIT(wk_yield());
#endif
}
WK_END
