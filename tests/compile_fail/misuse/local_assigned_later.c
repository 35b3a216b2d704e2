// A local that is assigned before an await, and read after it.
// gcc: uninitialized
// clang: uninitialized
#include "tests/compile_fail/common.h"

WK_ASYNC(demo, self) {
#ifdef MISUSE
    int count;
    count = produce();
    WK_AWAIT(wk_yield());
    consume(count);
#else
    int count;
    WK_AWAIT(wk_yield());
    count = produce();
    consume(count);
#endif
}
WK_END
