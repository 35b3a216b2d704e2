// A task yields until a less urgent one has finished, which therefore never runs.
#include <wk_board.h>

static volatile bool is_updating;
static volatile uint32_t table[2];

struct updater {
    wk_frame frame;
};

static WK_ASYNC(updater, self) {
    WK_AWAIT(wk_sleep(wk_ms(1)));
    is_updating = true;
    table[0] = table[1] = 7;
    is_updating = false;
}
WK_END

struct user {
    wk_frame frame;
};

static WK_ASYNC(user, self) {
#ifdef MENDED
    while (is_updating) WK_AWAIT(wk_sleep(wk_us(10)));
#else
    while (is_updating) WK_AWAIT(wk_yield());
#endif
}
WK_END
