// A future is a function that says
// "ready" or "pending".
#include <stdio.h>
#include <wk_board.h>

static struct {
    bool pressed;
    wk_waker waker;
} button;

// The scenario raises it at each edge.
void on_edge(void) {
    button.pressed = true;
    wk_wake(button.waker);
}

// The section keeps a press from falling
// between the look and the store.
static wk_poll poll_button(wk_frame *frame) {
    const wk_key key = wk_critical_enter();
    const bool pressed = button.pressed;
    button.pressed = false;
    if (!pressed) button.waker = wk_waker_of(frame);
    wk_critical_exit(key);
    return pressed ? WK_READY : WK_PENDING;
}

struct menu {
    wk_frame frame;
    int presses;
};

static WK_ASYNC(menu, self) {
    for (;;) {
        WK_AWAIT(poll_button(WK_HERE));
        wk_work(wk_us(200));
        printf("press %d\n", ++self->presses);
    }
}
WK_END
