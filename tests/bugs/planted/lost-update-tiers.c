// A task and a handler both count. The handler can come between the task's read and its write.
#include <wk_board.h>

static volatile uint32_t events;

void on_tick(void) {
    events++;
}

static void count_event(void) {
#ifdef MENDED
    const wk_key key = wk_critical_enter();
    events++;
    wk_critical_exit(key);
#else
    events++;
#endif
}

struct sampler {
    wk_frame frame;
};

static WK_ASYNC(sampler, self) {
    for (;;) {
        WK_AWAIT(wk_sleep(wk_ms(3)));
        count_event();
    }
}
WK_END
