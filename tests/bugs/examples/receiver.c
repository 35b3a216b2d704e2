// A receiver of framed commands: a start byte, a length, and that many bytes.
#include <assert.h>
#include <wk_board.h>

WK_EXTERN(wk_uart, serial);

enum { START = 0x7e, LONGEST = 8 };
uint32_t frames_received;

struct receiver {
    wk_frame frame;
    uint8_t byte, length, count;
    uint8_t command[LONGEST];
};

static bool fits(uint8_t length) {
#ifdef OFF_BY_ONE
    return length <= LONGEST + 1;
#else
    return length <= LONGEST;
#endif
}

static WK_ASYNC(receiver, self) {
    for (;;) {
        WK_AWAIT(wk_uart_recv(&serial, &self->byte));
        if (self->byte != START) continue;
        WK_AWAIT(wk_uart_recv(&serial, &self->length));
        if (!fits(self->length)) continue;
        for (self->count = 0; self->count < self->length; self->count++) {
            assert(self->count < LONGEST);
            WK_AWAIT(wk_uart_recv(&serial, &self->command[self->count]));
        }
        frames_received++;
    }
}
WK_END
