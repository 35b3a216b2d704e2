// A handler spins on a lock that the task under it holds, and so can never give back.
#include <stdatomic.h>
#include <wk_board.h>

static atomic_flag lock = ATOMIC_FLAG_INIT;
uint32_t entries;

void append(void) {
#ifdef MENDED
    const wk_key key = wk_critical_enter();
#endif
    while (atomic_flag_test_and_set(&lock)) continue;
    entries++;
    atomic_flag_clear(&lock);
#ifdef MENDED
    wk_critical_exit(key);
#endif
}

WK_EXTERN(wk_watchdog, dog);

struct logger {
    wk_frame frame;
};

static WK_ASYNC(logger, self) {
    for (;;) {
        append();
        wk_watchdog_feed(&dog);
        WK_AWAIT(wk_sleep(wk_us(200)));
    }
}
WK_END
