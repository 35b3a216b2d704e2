// The conformance suite on the simulated chip: test-conformance virtual|live CORES
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/conformance/conformance.h"

static bool passed;

static void print(const char *text) {
    (void)fputs(text, stdout);
}

static uint32_t centiseconds(void) {
    return (uint32_t)(wk_now() / wk_ms(10));
}

static void finish(bool ok) {
    passed = ok;
    wk_chip_halt();
}

int main(int argc, char **argv) {
    if (argc != 3) return EXIT_FAILURE;
    const bool live = strcmp(argv[1], "live") == 0;
    static wk_test_machine machine = {
        .print = print, .centiseconds = centiseconds, .finish = finish};
    machine.core_count = (uint8_t)strtoul(argv[2], nullptr, 10);
    wk_machine_under_test = &machine;

    // A patient clock, so that no stall of the host can change the order of things.
    const wk_chip_config config = {.live = live,
                                   .patient = live,
                                   .core_count = machine.core_count,
                                   .duration = wk_seconds(3600)};
    wk_chip *const chip = wk_start_chip(config, wk_conformance_boot);
    while (wk_chip_advance(chip, WK_NEVER)) {
    }
    wk_chip_free(chip);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
