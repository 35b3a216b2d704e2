// An awaitable with no await.
// gcc: this_must_be_inside_WK_AWAIT
// clang: this_must_be_inside_WK_AWAIT
#include "tests/compile_fail/common.h"

WK_ASYNC(demo, self) {
#ifdef MISUSE
    wk_sleep(5);
#else
    WK_AWAIT(wk_sleep(5));
#endif
}
WK_END
