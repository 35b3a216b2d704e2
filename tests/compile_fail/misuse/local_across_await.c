// A local that lives across an await.
// gcc: jump-misses-init
// clang: uninitialized
#include "tests/compile_fail/common.h"

WK_ASYNC(demo, self) {
#ifdef MISUSE
    const int count = produce();
    WK_AWAIT(wk_yield());
    consume(count);
#else
    self->count = produce();
    WK_AWAIT(wk_yield());
    consume(self->count);
#endif
}
WK_END
