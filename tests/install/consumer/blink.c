// Someone else's firmware, for an installed waken to compile and run.
#include <wk_board.h>

WK_EXTERN(wk_pin, led);

struct blink {
    wk_frame frame;
};

static WK_ASYNC(blink, self) {
    for (;;) {
        WK_AWAIT(wk_sleep(wk_ms(500)));
        wk_pin_toggle(&led);
    }
}
WK_END
