// The conformance suite on a board.
#include "tests/conformance/conformance.h"
#include "tests/qemu/image.h"

int main(void) {
    static const wk_test_machine board = {WK_CORES, wk_qemu_print, wk_board_centiseconds,
                                          wk_qemu_exit};
    wk_machine_under_test = &board;
    wk_capture_begin(wk_qemu_write_capture);
    wk_start(wk_conformance_boot);
}
