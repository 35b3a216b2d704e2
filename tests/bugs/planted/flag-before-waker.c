// The flag is checked before the waker is stored, and the interrupt can come between the two.
#include <wk_board.h>

static volatile bool is_done;
static wk_waker waker;

void on_done(void) {
    is_done = true;
    wk_wake(waker);
}

static void store_waker(wk_frame *frame) {
    const wk_key key = wk_critical_enter();
    waker = wk_waker_of(frame);
    wk_critical_exit(key);
}

static wk_poll poll_done(wk_frame *frame) {
    if (is_done) return WK_READY;
    store_waker(frame);
#ifdef MENDED
    if (is_done) return WK_READY;
#endif
    return WK_PENDING;
}

struct reader {
    wk_frame frame;
};

static WK_ASYNC(reader, self) {
    WK_AWAIT(wk_sleep(wk_us(400)));
    WK_AWAIT(poll_done(WK_HERE));
}
WK_END
