// Someone else's firmware: one task sends three numbers to another, a millisecond apart.
#include <wk_start.h>

static wk_channel numbers = WK_CHANNEL(int, 1, WK_FULL_WAIT);
static void report(bool ok);

struct count {
    wk_frame frame;
    int number;
};

static WK_ASYNC(count, self) {
    for (self->number = 1; self->number <= 3; self->number++) {
        WK_AWAIT(wk_sleep(wk_ms(1)));
        WK_AWAIT(wk_channel_send(&numbers, &self->number));
    }
}
WK_END

struct add {
    wk_frame frame;
    int number, sum;
};

static WK_ASYNC(add, self) {
    while (self->number != 3) {
        WK_AWAIT(wk_channel_recv(&numbers, &self->number));
        self->sum += self->number;
    }
    report(self->sum == 6 && wk_port_now() >= wk_ms(3));
}
WK_END

static void boot(void) {
    static wk_chip_executor thread;
    static WK_TASK(count) counter;
    static WK_TASK(add) adder;
    wk_add_executor(&thread, "main", 0, WK_TIER_THREAD);
    WK_SPAWN(&thread.executor, &counter, count);
    WK_SPAWN(&thread.executor, &adder, add);
}

#if __STDC_HOSTED__
static bool has_passed;

static void report(bool ok) {
    has_passed = ok;
}

int main(void) {
    wk_chip *chip = wk_start_chip((wk_chip_config){.duration = wk_ms(10)}, boot);
    wk_chip_advance(chip, WK_NEVER);
    wk_chip_free(chip);
    return has_passed ? 0 : 1;
}
#else
#include "tests/qemu/image.h"

static void report(bool ok) {
    wk_qemu_exit(ok);
}

int main(void) {
    wk_start(boot);
}
#endif
