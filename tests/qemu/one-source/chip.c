#include <wk_board.h>

#include "finish.h"
#include "tests/qemu/image.h"

void app_finish(bool ok) {
    wk_qemu_exit(ok);
}

int main(void) {
    wk_start(wk_board_boot);
}
