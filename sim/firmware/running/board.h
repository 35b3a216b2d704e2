// The ways in which firmware can poll a device. As in c_library.h, the linker sends its calls of
// these to the functions in board.c with `__wrap_` before their names.
#ifndef WK_RUNNING_BOARD_H
#define WK_RUNNING_BOARD_H

#define WK_POLLED_FUNCTIONS(X) \
    X(wk_pin_get) X(wk_pin_poll_wait) X(wk_uart_poll_recv) X(wk_uart_poll_send) X(wk_uart_overruns)

#endif
