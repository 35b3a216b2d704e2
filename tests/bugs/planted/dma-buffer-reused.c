// The next line is drawn while the last is being sent, into the same buffer.
#include <string.h>
#include <wk_board.h>

WK_EXTERN(wk_dma, dma);
WK_EXTERN(wk_signal, next_line);

enum { WIDTH = 32 };
static uint8_t screen[WIDTH], buffers[2][WIDTH];

struct draw {
    wk_frame frame;
    uint8_t *buffer;
    int32_t shade;
};

static WK_ASYNC(draw, self) {
    WK_AWAIT(wk_signal_recv(&next_line, &self->shade));
    memset(self->buffer, self->shade, WIDTH);
}
WK_END

struct display {
    wk_frame frame;
    unsigned sent, drawn;
    struct draw child;
    WK_ARMS(2) both;
};

static WK_ASYNC(display, self) {
    for (;; self->sent = self->drawn) {
#ifdef MENDED
        self->drawn = !self->sent;
#endif
        WK_AWAIT(wk_join(self->both, wk_dma_copy(&dma, screen, buffers[self->sent], WIDTH),
                         wk_call(&self->child, draw, .buffer = buffers[self->drawn])));
    }
}
WK_END
