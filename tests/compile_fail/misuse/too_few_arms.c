// A select with more arms than its WK_ARMS.
// gcc: too few arms
// clang: too few arms
#include "tests/compile_fail/common.h"

WK_ASYNC(demo, self) {
#ifdef MISUSE
    WK_AWAIT(wk_select(self->arms, wk_sleep(1), wk_yield(), wk_park()));
#else
    WK_AWAIT(wk_select(self->arms, wk_sleep(1), wk_yield()));
#endif
}
WK_END
