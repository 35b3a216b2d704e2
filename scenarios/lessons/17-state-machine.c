// One blink, written twice.
#include <wk_board.h>

WK_EXTERN(wk_pin, red);
WK_EXTERN(wk_pin, green);

// By hand: a state for each wait, and
// a switch to get back to it.
struct by_hand {
    wk_frame frame;
    enum { START, LIT, DARK } state;
};

static wk_poll by_hand(wk_frame *frame) {
    struct by_hand *self = (void *)frame;
    for (;;) {
        switch (self->state) {
        case START:
            wk_pin_set(&red, true);
            self->state = LIT;
            break;
        case LIT:
            if (wk_poll_sleep(frame, wk_ms(100)) == WK_PENDING) return WK_PENDING;
            wk_pin_set(&red, false);
            self->state = DARK;
            break;
        case DARK:
            if (wk_poll_sleep(frame, wk_ms(400)) == WK_PENDING) return WK_PENDING;
            self->state = START;
            break;
        }
    }
}
WK_RUNNABLE(by_hand);

// With async: the state is the line
// of the last await.
struct with_async {
    wk_frame frame;
};

static WK_ASYNC(with_async, self) {
    for (;;) {
        wk_pin_set(&green, true);
        WK_AWAIT(wk_sleep(wk_ms(100)));
        wk_pin_set(&green, false);
        WK_AWAIT(wk_sleep(wk_ms(400)));
    }
}
WK_END
