// Printing, writing a file and exiting, as requests to QEMU.
#include "tests/qemu/image.h"

typedef enum { OPEN = 0x01, PRINT = 0x04, WRITE = 0x05, EXIT = 0x18 } request;

static uintptr_t ask(request what, uintptr_t argument) {
    register uintptr_t r0 __asm__("r0") = what;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

void wk_qemu_print(const char *text) {
    ask(PRINT, (uintptr_t)text);
}

bool wk_qemu_write_capture(const uint8_t *bytes, size_t count) {
    enum { WRITE_BINARY = 5 };
    static const char path[] = "capture.bin";
    static uintptr_t file;
    if (!file)
        file = ask(OPEN, (uintptr_t)(uintptr_t[]){(uintptr_t)path, WRITE_BINARY, sizeof path - 1});
    return ask(WRITE, (uintptr_t)(uintptr_t[]){file, (uintptr_t)bytes, count}) == 0;
}

void wk_qemu_exit(bool ok) {
    enum { APPLICATION_EXIT = 0x20026, RUNTIME_ERROR = 0x20023 };
    for (;;) ask(EXIT, ok ? APPLICATION_EXIT : RUNTIME_ERROR);
}

void wk_port_panic(const char *complaint) {
    wk_qemu_print("panic: ");
    if (complaint) wk_qemu_print(complaint);
    wk_qemu_print("\n");
    wk_qemu_exit(false);
}
