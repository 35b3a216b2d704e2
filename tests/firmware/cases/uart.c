// An interrupt-driven UART that echoes in upper case, and a task that masks it for too long.
#include <ctype.h>
#include <stdio.h>
#include <wk_board.h>

WK_EXTERN(wk_uart, serial);
static wk_channel typed = WK_CHANNEL(uint8_t, 16, WK_FULL_DROP);

void on_serial(void) {
    for (uint8_t byte; wk_uart_try_recv(&serial, &byte);) wk_channel_post(&typed, &byte);
}

struct echo {
    wk_frame frame;
    uint8_t byte;
};

static WK_ASYNC(echo, self) {
    do {
        WK_AWAIT(wk_channel_recv(&typed, &self->byte));
        WK_AWAIT(wk_uart_send(&serial, (uint8_t)toupper(self->byte)));
        putchar(self->byte);
    } while (self->byte != '\n');
    printf("%u lost\n", wk_uart_overruns(&serial));
}
WK_END
