#include "hal_sim/live/detour.h"

#include <stdatomic.h>
#include <stddef.h>
#include <sys/syscall.h>
#include <unwind.h>

#include "hal_sim/live/linux.h"

// A stub belongs to one call site for good, so its address stays right even if setjmp copies it.
#define STUB_COUNT 512
#define STUB_BYTES 16

[[gnu::used]] _Atomic uintptr_t wk_detour_sites[STUB_COUNT];

#ifdef __x86_64__
#define TEXT_(number) #number
#define TEXT(number) TEXT_(number)

// Each stub pushes its site as a return address; the kick that follows changes no register.
// clang-format off
__asm__(".pushsection .text\n"
        ".balign " TEXT(STUB_BYTES) "\n"
        ".globl wk_detour_stubs\n"
        "wk_detour_stubs:\n"
        ".set .Lsite, 0\n"
        ".rept " TEXT(STUB_COUNT) "\n"
        "    pushq wk_detour_sites + .Lsite(%rip)\n"
        "    jmp wk_detour_kick\n"
        "    .balign " TEXT(STUB_BYTES) "\n"
        "    .set .Lsite, .Lsite + 8\n"
        ".endr\n"
        "wk_detour_kick:\n"
        "    .cfi_startproc\n"
        "    .irp saved, rax, rcx, rsi, rdi, r11\n"
        "    push %\\saved\n"
        "    .cfi_adjust_cfa_offset 8\n"
        "    .endr\n"
        "    mov $" TEXT(SYS_gettid) ", %eax\n"
        "    syscall\n"
        "    mov %eax, %edi\n"
        "    mov $" TEXT(WK_KICK) ", %esi\n"
        "    mov $" TEXT(SYS_tkill) ", %eax\n"
        "    syscall\n"
        "    .irp saved, r11, rdi, rsi, rcx, rax\n"
        "    pop %\\saved\n"
        "    .cfi_adjust_cfa_offset -8\n"
        "    .endr\n"
        "    ret\n"
        "    .cfi_endproc\n"
        ".popsection");
// clang-format on

extern const char wk_detour_stubs[];

static void divert(uintptr_t *return_address, uintptr_t site) {
    const uintptr_t stubs = (uintptr_t)wk_detour_stubs;
    if (*return_address != site || site - stubs < (uintptr_t)STUB_COUNT * STUB_BYTES) return;
    for (size_t i = 0; i < STUB_COUNT; i++) {
        uintptr_t owner = 0;
        if (!atomic_compare_exchange_strong(&wk_detour_sites[i], &owner, site) && owner != site)
            continue;
        *return_address = stubs + i * STUB_BYTES;
        return;
    }
}
#else
static void divert(uintptr_t *return_address, uintptr_t site) {
    (void)return_address;
    (void)site;
}
#endif

typedef struct {
    uintptr_t interrupted_at;
    bool (*is_own)(uintptr_t address);
    bool is_past_handler;
} search;

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *argument) {
    search *const self = argument;
    const uintptr_t address = _Unwind_GetIP(frame);
    self->is_past_handler |= address == self->interrupted_at;
    if (!self->is_past_handler || !self->is_own(address)) return _URC_NO_REASON;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the unwinder gives the stack pointer as a number.
    divert((uintptr_t *)_Unwind_GetCFA(frame) - 1, address);
    return _URC_END_OF_STACK;
}

void wk_detour_make(uintptr_t interrupted_at, bool (*is_own)(uintptr_t address)) {
    _Unwind_Backtrace(visit_frame, &(search){.interrupted_at = interrupted_at, .is_own = is_own});
}

// The unwinder sets itself up at its first use, which is not safe in a signal handler.
void wk_detour_prepare(void) {
    wk_detour_make(UINTPTR_MAX, nullptr);
}
