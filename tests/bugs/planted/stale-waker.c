// The driver keeps the first waker that it is given. Once that task has been replaced, an interrupt
// wakes one that is gone.
#include <wk_board.h>

static volatile bool has_packet;
static wk_waker waker;

void on_packet(void) {
    has_packet = true;
    wk_wake(waker);
    waker = (wk_waker){0};
}

static wk_poll poll_packet(wk_frame *frame) {
    const wk_key key = wk_critical_enter();
    const wk_waker own = wk_waker_of(frame);
#ifdef MENDED
    waker = own;
#else
    if (!waker.task) waker = own;
#endif
    wk_critical_exit(key);
    return has_packet ? WK_READY : WK_PENDING;
}

struct listen {
    wk_frame frame;
};

static WK_ASYNC(listen, self) {
    WK_AWAIT(poll_packet(WK_HERE));
}
WK_END
