// An async function that is called like a plain one.
// gcc: unused-result
// clang: unused-result
#include "tests/compile_fail/common.h"

WK_ASYNC(other, self) {
    WK_AWAIT(wk_yield());
}
WK_END

WK_ASYNC(demo, self) {
#ifdef MISUSE
    other(&self->child.frame);
#else
    WK_AWAIT(wk_call(&self->child, other));
#endif
}
WK_END
