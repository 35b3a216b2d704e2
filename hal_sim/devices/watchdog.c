#include "hal_sim/devices/watchdog.h"

static void bite(wk_countdown *countdown) {
    wk_port_trace(WK_TRACE_BITE, WK_CONTAINER_OF(countdown, wk_watchdog, countdown), nullptr, 0);
    wk_chip_halt();
}

void wk_watchdog_start(wk_watchdog *watchdog, wk_time timeout) {
    *watchdog = (wk_watchdog){.countdown.expire = bite, .timeout = timeout};
    wk_countdown_set(&watchdog->countdown, wk_after(timeout));
}

void wk_watchdog_feed(wk_watchdog *watchdog) {
    WK_REQUIRE(watchdog->countdown.expire, "a watchdog needs a WK_NAME before it is fed");
    const wk_key key = wk_port_lock();
    wk_port_trace(WK_TRACE_FEED, watchdog, nullptr, 0);
    wk_countdown_set(&watchdog->countdown, wk_after(watchdog->timeout));
    wk_port_unlock(key);
}
