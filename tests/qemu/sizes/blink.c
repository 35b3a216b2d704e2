// The smallest program: one task that toggles a pin twice a second. With BY_HAND defined, the task
// is the state machine that one would write without the macros.
#include <wk_start.h>

volatile uint32_t wk_pins;
wk_task wk_task_header; // only to be measured

struct blink {
    wk_frame frame;
    uint32_t pin;
};

#ifndef BY_HAND

static WK_ASYNC(blink, self) {
    for (;;) {
        wk_pins ^= self->pin;
        WK_AWAIT(wk_sleep(wk_ms(500)));
    }
}
WK_END

#else

// It keeps its state where the macros keep theirs, and like them refuses one that it does not know.
static wk_poll blink(wk_frame *frame) {
    enum { TOGGLING, WAITING };
    const struct blink *self = (struct blink *)frame;
    for (;;) {
        switch (frame->line) {
        case TOGGLING:
            wk_pins ^= self->pin;
            frame->line = WAITING;
            return wk_timer_arm(frame, wk_after(wk_ms(500)));
        case WAITING:
            if (wk_timer_check(frame) == WK_PENDING) return WK_PENDING;
            frame->line = TOGGLING;
            break;
        default: WK_PANIC("no such state");
        }
    }
}

#endif

static wk_chip_executor thread;
static WK_TASK(blink) blinker;

static void boot(void) {
    wk_add_executor(&thread, "main", 0, WK_TIER_THREAD);
    WK_SPAWN(&thread.executor, &blinker, blink, .pin = 1);
}

int main(void) {
    wk_start(boot);
}
