// A poll function whose result is ignored.
// gcc: unused-result
// clang: unused-result
#include "tests/compile_fail/common.h"

WK_ASYNC(demo, self) {
#ifdef MISUSE
    wk_poll_sleep(&self->frame, 5);
#else
    WK_AWAIT(wk_poll_sleep(WK_HERE, 5));
#endif
}
WK_END
