// Two cores add to one total.
#include <stdatomic.h>
#include <wk_board.h>

#ifdef MENDED
static atomic_uint bytes_sent;
#else
static volatile unsigned bytes_sent;
#endif

struct sender {
    wk_frame frame;
};

static WK_ASYNC(sender, self) {
    for (;;) {
        WK_AWAIT(wk_sleep(wk_ms(1)));
        bytes_sent += 64;
    }
}
WK_END
