// A driver for a device of the user's own, which thermometer-model.c simulates.
#include "thermometer.h"

#include <stdio.h>

static wk_signal reading = WK_SIGNAL(int32_t);

void on_converted(void) {
    const int32_t result = thermometer.result;
    wk_pin_set(&convert, false);
    wk_signal_send(&reading, &result);
}

struct measure {
    wk_frame frame;
    int32_t tenths;
};

static WK_ASYNC(measure, self) {
    for (;;) {
        wk_pin_set(&convert, true);
        WK_AWAIT(wk_signal_recv(&reading, &self->tenths));
        printf("%d.%d degrees\n", self->tenths / 10, self->tenths % 10);
        WK_AWAIT(wk_sleep(wk_ms(4)));
    }
}
WK_END
