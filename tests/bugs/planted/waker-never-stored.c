// The driver never stores a waker, which shows only if a conversion is not over by the first poll.
#include <wk_board.h>

static volatile bool has_result;
static wk_waker waker;

void on_converted(void) {
    has_result = true;
    wk_wake(waker);
}

static wk_poll poll_result(wk_frame *frame) {
    const wk_key key = wk_critical_enter();
    const bool is_ready = has_result;
#ifdef MENDED
    waker = wk_waker_of(frame);
#else
    (void)frame;
#endif
    wk_critical_exit(key);
    return is_ready ? WK_READY : WK_PENDING;
}

struct reader {
    wk_frame frame;
};

static WK_ASYNC(reader, self) {
    WK_AWAIT(wk_sleep(wk_ms(1)));
    WK_AWAIT(poll_result(WK_HERE));
}
WK_END
