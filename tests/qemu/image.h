// What the test images have around the port.
#ifndef WK_TEST_IMAGE_H
#define WK_TEST_IMAGE_H

#include <wk_start.h>

typedef struct {
    void *stack_top;
    void (*reset)(void);
    void (*exceptions[14])(void);
    void (*interrupts[WK_IRQ_COUNT])(void);
} wk_vectors;

// startup.c
extern const wk_vectors wk_boot_vectors;

// Each board.c. A clock that the port knows nothing of, to check the port's by.
uint32_t wk_board_centiseconds(void);

// semihosting.c. The capture goes to capture.bin in QEMU's folder.
void wk_qemu_print(const char *text);
wk_capture_sink wk_qemu_write_capture;
_Noreturn void wk_qemu_exit(bool ok);

#endif
