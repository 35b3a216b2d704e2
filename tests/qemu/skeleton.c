// Runs the C from `waken graph --format c` on a board, for DURATION_NS.
#include "tests/qemu/image.h"

#ifndef DURATION_NS
#define DURATION_NS 1000000000
#endif

void app_boot(void);

static bool has_clock;

// The port's alarm comes even with no timer armed, so there is always another record.
static bool write_until_the_end(const uint8_t *bytes, size_t count) {
    if (has_clock && wk_now() > wk_ns(DURATION_NS)) wk_qemu_exit(true);
    return wk_qemu_write_capture(bytes, count);
}

static void boot(void) {
    has_clock = true;
    app_boot();
}

int main(void) {
    wk_capture_begin(write_until_the_end);
    wk_start(boot);
}
