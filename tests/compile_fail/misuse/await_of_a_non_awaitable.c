// An await of something that is not an awaitable.
// gcc: _Generic
// clang: generic association
#include "tests/compile_fail/common.h"

WK_ASYNC(demo, self) {
#ifdef MISUSE
    WK_AWAIT(wk_channel_try_recv(&channel, &self->count));
#else
    WK_AWAIT(wk_channel_recv(&channel, &self->count));
#endif
}
WK_END
