// What a vendor's start-up file and C library would give.
#include "tests/qemu/image.h"

extern char wk_data_begin[], wk_data_end[], wk_data_in_flash[], wk_bss_begin[], wk_bss_end[];
extern char wk_stack_top[];

int main(void);
void wk_reset(void);
void *memcpy(void *restrict to, const void *restrict from, size_t size);
void *memset(void *to, int byte, size_t size);

__attribute__((used)) void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    for (size_t i = 0; i < size; i++) ((volatile char *)to)[i] = ((const char *)from)[i];
    return to;
}

__attribute__((used)) void *memset(void *to, int byte, size_t size) {
    for (size_t i = 0; i < size; i++) ((volatile char *)to)[i] = (char)byte;
    return to;
}

void wk_reset(void) {
    memcpy(wk_data_begin, wk_data_in_flash, (uintptr_t)wk_data_end - (uintptr_t)wk_data_begin);
    memset(wk_bss_begin, 0, (uintptr_t)wk_bss_end - (uintptr_t)wk_bss_begin);
    main();
}

static void fault(void) {
    wk_port_panic("the CPU has faulted");
}

__extension__ __attribute__((section(".vectors"), used)) const wk_vectors wk_boot_vectors = {
    .stack_top = wk_stack_top,
    .reset = wk_reset,
    .exceptions = {[0 ... 13] = fault},
    .interrupts = {[0 ... WK_IRQ_COUNT - 1] = wk_port_interrupt},
};
