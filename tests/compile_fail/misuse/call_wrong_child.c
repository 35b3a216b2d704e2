// Calling a function on the struct of another.
// gcc: incompatible types
// clang: incompatible type
#include "tests/compile_fail/common.h"

WK_ASYNC(demo, self) {
#ifdef MISUSE
    WK_AWAIT(wk_call(&self->child, demo));
#else
    WK_AWAIT(wk_call(&self->child, other));
#endif
}
WK_END
