// Runs the C from `waken graph --format c` on the simulated chip: PROGRAM DURATION_NS > CAPTURE
#include <stdio.h>
#include <stdlib.h>
#include <wk_start.h>

void app_boot(void);
extern const uint8_t app_core_count;

static bool write_capture(const uint8_t *bytes, size_t count) {
    return fwrite(bytes, 1, count, stdout) == count;
}

int main(int argc, char **argv) {
    if (argc != 2) return EXIT_FAILURE;
    const wk_time duration = strtoull(argv[1], nullptr, 10);
    wk_capture_begin(write_capture);
    wk_chip *const chip = wk_start_chip(
        (wk_chip_config){.core_count = app_core_count, .duration = duration}, app_boot);
    wk_chip_advance(chip, WK_NEVER);
    wk_chip_free(chip);
    return EXIT_SUCCESS;
}
