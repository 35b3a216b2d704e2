// A struct that does not begin with its frame.
// gcc: must begin with
// clang: must begin with
#include "tests/compile_fail/common.h"

struct counter {
#ifdef MISUSE
    int count;
#endif
    wk_frame frame;
};

wk_poll_fn counter;

WK_ASYNC(counter, self) {
    WK_AWAIT(wk_yield());
}
WK_END
