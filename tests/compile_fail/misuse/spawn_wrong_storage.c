// Spawning a function into the storage of another.
// gcc: incompatible types
// clang: incompatible type
#include "tests/compile_fail/common.h"

static WK_TASK(other) storage;

WK_ASYNC(demo, self) {
#ifdef MISUSE
    WK_SPAWN(&executor, &storage, demo);
#else
    WK_SPAWN(&executor, &storage, other);
#endif
}
WK_END
