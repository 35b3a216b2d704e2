// The parts of the C library that mean something else on a chip. The linker sends a firmware's
// calls of each to the function in c_library.c with `__wrap_` before its name.
#ifndef WK_C_LIBRARY_H
#define WK_C_LIBRARY_H

// clang-format off
#define WK_WRAPPED_FUNCTIONS(X) \
    X(printf) X(vprintf) X(fprintf) X(vfprintf) X(puts) X(fputs) X(putchar) X(putc) X(fputc) \
    X(fwrite) X(__assert_fail) X(__stack_chk_fail) X(exit) X(_exit) X(_Exit) X(sleep) X(usleep) \
    X(nanosleep)
// clang-format on

struct wk_run;

// On the host, once the run is over: makes events of the lines that were never ended.
void wk_console_finish(struct wk_run *run);

#endif
