// An await in a plain function.
// gcc: not within a switch
// clang: not in switch
#include "tests/compile_fail/common.h"

#ifdef MISUSE
wk_poll demo(wk_frame *frame) {
    WK_AWAIT(wk_yield());
    return WK_READY;
}
#else
wk_poll demo(wk_frame *frame) {
    return wk_poll_yield(frame);
}
#endif
