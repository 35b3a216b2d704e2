// A clock of two words. The carry can come between the reads of its halves.
#include <assert.h>
#include <wk_board.h>

static volatile uint32_t low = UINT32_MAX - 6, high;

void on_tick(void) {
    if (++low == 0) high++;
}

static uint64_t read_clock(void) {
    for (;;) {
        const uint64_t upper = high;
        const uint64_t whole = upper << 32 | low;
#ifdef MENDED
        if (upper != high) continue;
#endif
        return whole;
    }
}

struct logger {
    wk_frame frame;
    uint64_t before, now;
};

static WK_ASYNC(logger, self) {
    for (;; self->before = self->now) {
        self->now = read_clock();
        assert(self->now >= self->before);
        WK_AWAIT(wk_sleep(wk_us(700)));
    }
}
WK_END
