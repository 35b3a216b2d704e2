// The functions of wk_board.h that need to know who is calling.
#include "sim/firmware/running/board.h"

#include "sim/run/script/steps.h"

constexpr int FREE_LOOKS = 100;
constexpr int LOOK_NS = 1000;

// C takes no time, so `while (!wk_pin_get(&ready));` would never end. Once one poll or handler has
// looked often enough for it to be such a loop, each further look is work.
static void look(void) {
    wk_scene *const scene = wk_this_scene();
    WK_REQUIRE(scene, "a device was used before boot; do that in wk_boot or a task");
    if (wk_this_cpu.live || scene->core == WK_NO_CORE) return;
    const wk_run *run = scene->run;
    const bool goes_on = scene->looks.instant == wk_now() && scene->looks_poll == run->polls.count;
    const uint32_t count = goes_on ? MIN(scene->looks.count, FREE_LOOKS) + 1 : 1;
    if (count > FREE_LOOKS) wk_work(LOOK_NS);
    scene->looks = (wk_spin_count){wk_now(), count};
    scene->looks_poll = run->polls.count;
}

// A try that succeeds is progress, and an await is no loop.
static wk_poll after_try(const wk_frame *frame, wk_poll result) {
    if (!frame && result == WK_PENDING) look();
    return result;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
#define DECLARE(function) typeof(function) __wrap_##function;
WK_POLLED_FUNCTIONS(DECLARE)

bool __wrap_wk_pin_get(const wk_pin *pin) {
    look();
    const bool level = wk_pin_get(pin);
    wk_probe_hear(pin);
    return level;
}

wk_poll __wrap_wk_pin_poll_wait(wk_frame *frame, wk_pin *pin, wk_pin_event event) {
    return after_try(frame, wk_pin_poll_wait(frame, pin, event));
}

wk_poll __wrap_wk_uart_poll_recv(wk_frame *frame, wk_uart *uart, uint8_t *byte) {
    return after_try(frame, wk_uart_poll_recv(frame, uart, byte));
}

wk_poll __wrap_wk_uart_poll_send(wk_frame *frame, wk_uart *uart, uint8_t byte) {
    return after_try(frame, wk_uart_poll_send(frame, uart, byte));
}

uint32_t __wrap_wk_uart_overruns(const wk_uart *uart) {
    look();
    return wk_uart_overruns(uart);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

void wk_board_suspends(const char *file, uint32_t line) {
    const wk_scene *scene = wk_this_scene();
    wk_suspension *const suspension = &wk_acting(scene)->suspension;
    if (suspension->step) return;
    suspension->step = wk_firmware_step(scene->run->options.firmware, file, line);
}

static wk_id name_of(const wk_var *var) {
    const wk_id id = wk_firmware_name_at(wk_this_scene()->run->options.firmware, var);
    WK_REQUIRE(id, "a var needs a WK_NAME before it is used");
    return id;
}

int32_t wk_var_get(const wk_var *var) {
    look();
    const int32_t value =
        wk_evaluate(wk_acting(wk_this_scene()), (wk_value){.variable = name_of(var)});
    wk_probe_hear(var);
    return value;
}

void wk_var_set(wk_var *var, int32_t value) {
    wk_probe_tell(var);
    wk_write(wk_acting(wk_this_scene()), name_of(var), value);
}
