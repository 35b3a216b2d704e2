#include "hal_sim/machine.h"
void wk_live_lock(void) {
}
wk_time wk_live_now(void) {
    return 0;
}
wk_time wk_live_clock(const wk_chip *chip) {
    return chip->now;
}
static void create(wk_chip *chip) {
    (void)chip;
    wk_port_panic("the live back end is not built");
}
const wk_backend wk_live_backend = {.create = create};
