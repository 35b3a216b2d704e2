// The start-up file and the board with no runtime, which the sizes are measured against.
#include <wk_start.h>

void wk_port_interrupt(void) {
}

int main(void) {
    wk_board_start_counter();
    for (;;) wk_board_set_alarm(wk_board_counter());
}
