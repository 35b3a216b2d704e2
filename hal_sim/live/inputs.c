// The controller's input lines: signals from outside the process.
#include "hal_sim/live/live.h"

static int signal_of_input(int input) {
    return input == 0 ? SIGUSR1 : input == 1 ? SIGUSR2 : SIGRTMIN + input - 2;
}

static bool is_wired_to(const wk_line *line, int number) {
    if (number == SIGUSR1) return line->signal == WK_HOST_SIGNAL_USR1;
    if (number == SIGUSR2) return line->signal == WK_HOST_SIGNAL_USR2;
    return line->tier == number - SIGRTMIN;
}

static void on_signal(uv_signal_t *input, int number) {
    wk_chip *const chip = input->loop->data;
    const wk_key key = wk_port_lock();
    for (uint8_t i = 0; i < chip->config.core_count && !wk_is_stopping(chip); i++) {
        for (wk_line *line = chip->cores[i].lines; line; line = line->next_on_core) {
            if (is_wired_to(line, number)) wk_core_pend(line);
        }
    }
    wk_port_unlock(key);
}

static void watch(uv_loop_t *loop, uv_signal_t inputs[WK_LIVE_INPUTS]) {
    for (int i = 0; i < WK_LIVE_INPUTS; i++) {
        WK_REQUIRE(uv_signal_init(loop, &inputs[i]) == 0 &&
                       uv_signal_start(&inputs[i], on_signal, signal_of_input(i)) == 0,
                   "the host will not let a live run catch its signals");
    }
}

// When a signal's last watcher closes, libuv makes it deadly again. These, on a loop that never
// runs, keep one that comes just after a run, or between two, from killing the process.
static void watch_for_good(void) {
    static uv_loop_t loop;
    static uv_signal_t inputs[WK_LIVE_INPUTS];
    WK_REQUIRE(uv_loop_init(&loop) == 0, "the host has no files left for a live run");
    watch(&loop, inputs);
}

void wk_live_watch_signals(wk_live_loop *controller) {
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, watch_for_good);
    watch(&controller->loop, controller->inputs);
}
