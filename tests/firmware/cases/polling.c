// Loops that poll a device, and a blocking sleep, use virtual time.
#include <stdio.h>
#include <unistd.h>
#include <wk_board.h>

WK_EXTERN(wk_pin, ready);
WK_EXTERN(wk_uart, serial);
WK_EXTERN(wk_var, go);

struct poller {
    wk_frame frame;
    uint8_t byte;
};

static WK_ASYNC(poller, self) {
    for (int i = 0; i < 50; i++) self->byte += wk_pin_get(&ready);
    puts("a few looks are free");
    while (!wk_pin_get(&ready)) continue;
    puts("pin");
    while (!wk_uart_try_recv(&serial, &self->byte)) continue;
    puts("byte");
    while (!wk_var_get(&go)) continue;
    usleep(500);
    puts("slept");
}
WK_END
