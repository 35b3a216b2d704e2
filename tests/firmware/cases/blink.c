#include <stdio.h>
#include <wk_board.h>

WK_EXTERN(wk_pin, led);

struct blink {
    wk_frame frame;
    int count;
};

static WK_ASYNC(blink, self) {
    for (;;) {
        wk_pin_toggle(&led);
        printf("blink %d\n", ++self->count);
        WK_AWAIT(wk_sleep(wk_ms(500)));
    }
}
WK_END
