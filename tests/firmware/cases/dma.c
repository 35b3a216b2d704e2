// Two tasks share a DMA channel, and one gives up half way.
#include <stdio.h>
#include <wk_board.h>

WK_EXTERN(wk_dma, dma);
WK_EXTERN(wk_watchdog, dog);

struct copy {
    wk_frame frame;
    char text[9];
    WK_ARMS(2) limit;
};

static WK_ASYNC(copy, self) {
    WK_AWAIT(wk_timeout(self->limit, wk_us(1050), wk_dma_copy(&dma, self->text, "abcdefgh", 8)));
    WK_AWAIT(wk_sleep(wk_ms(1)));
    printf("%s\n", self->text);
    wk_watchdog_feed(&dog);
}
WK_END
