// A ring's index is published before the byte that it stands for.
#include <assert.h>
#include <wk_board.h>

enum { SIZE = 8 };
static volatile uint8_t ring[SIZE];
static volatile uint32_t head, tail;

static void put(uint8_t byte) {
    const uint32_t place = head;
#ifdef MENDED
    ring[place % SIZE] = byte;
    head = place + 1;
#else
    head = place + 1;
    ring[place % SIZE] = byte;
#endif
}

void on_transmitter_empty(void) {
    for (; tail != head; tail++) assert(ring[tail % SIZE] == tail + 1);
}

struct writer {
    wk_frame frame;
    uint8_t byte;
};

static WK_ASYNC(writer, self) {
    for (self->byte = 1;; self->byte++) {
        put(self->byte);
        WK_AWAIT(wk_sleep(wk_us(330)));
    }
}
WK_END
