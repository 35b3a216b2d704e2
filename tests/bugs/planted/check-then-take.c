// Each step is atomic, but the last buffer can go between the check and the taking.
#include <assert.h>
#include <stdatomic.h>
#include <wk_board.h>

static atomic_int free_buffers = 1;

static bool take_buffer(void) {
#ifdef MENDED
    int seen = free_buffers;
    return seen > 0 && atomic_compare_exchange_strong(&free_buffers, &seen, seen - 1);
#else
    if (free_buffers == 0) return false;
    free_buffers--;
    return true;
#endif
}

struct user {
    wk_frame frame;
};

static WK_ASYNC(user, self) {
    for (;;) {
        WK_AWAIT(wk_sleep(wk_ms(1)));
        if (!take_buffer()) continue;
        assert(free_buffers >= 0);
        WK_AWAIT(wk_sleep(wk_us(300)));
        free_buffers++;
    }
}
WK_END
