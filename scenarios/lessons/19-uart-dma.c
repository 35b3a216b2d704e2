// Two ways to read a line from a UART.
#include <stdio.h>
#include <wk_board.h>

WK_EXTERN(wk_uart, uart1);
WK_EXTERN(wk_uart, uart2);
WK_EXTERN(wk_dma, dma);

enum { LENGTH = 12 };

struct by_byte {
    wk_frame frame;
    int count;
    uint8_t line[LENGTH];
};

static WK_ASYNC(by_byte, self) {
    for (; self->count < LENGTH; self->count++) {
        WK_AWAIT(wk_uart_recv(&uart1, &self->line[self->count]));
    }
    printf("%.*s\n", LENGTH, (char *)self->line);
}
WK_END

// The buffer is in the frame, which
// outlasts the poll. A local would not.
struct by_dma {
    wk_frame frame;
    uint8_t line[LENGTH];
};

static WK_ASYNC(by_dma, self) {
    WK_AWAIT(wk_dma_read(&dma, self->line, &uart2, LENGTH));
    printf("%.*s\n", LENGTH, (char *)self->line);
}
WK_END
