#include "hal_sim/virtual/fiber.h"

#include <sys/mman.h>

#include "core/port.h"
#include "hal_sim/layout.h"

// Boost.Context's switch, which has C linkage but no C header. swapcontext would make two system
// calls each time.
typedef struct {
    void *from;
    void *data;
} fcontext_transfer;
fcontext_transfer jump_fcontext(void *to, void *data);
void *make_fcontext(void *stack_top, size_t size, void (*entry)(fcontext_transfer));

// A sanitizer must be told of each change of stack. These are null in a build that has none.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define WEAK __attribute__((weak))
WEAK void __sanitizer_start_switch_fiber(void **state, const void *stack, size_t size);
WEAK void __sanitizer_finish_switch_fiber(void *state, void **old_stack, size_t *old_size);
WEAK void __asan_unpoison_memory_region(const volatile void *start, size_t size);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

constexpr int STACK_SIZE = 2 << 20;
constexpr int TOP = STACK_SIZE - WK_STACK_GUARD;

static void arrive(fcontext_transfer transfer) {
    wk_fiber *const fiber = transfer.data;
    wk_fiber *const from = fiber->came_from;
    from->resume = transfer.from;
    if (__sanitizer_finish_switch_fiber) {
        __sanitizer_finish_switch_fiber(fiber->sanitizer_state, &from->stack, &from->stack_size);
    }
}

static void begin(fcontext_transfer transfer) {
    arrive(transfer);
    const wk_fiber *fiber = transfer.data;
    fiber->entry(fiber->argument);
}

void wk_fiber_create(wk_fiber *fiber, void (*entry)(void *), void *argument) {
    char *const stack = mmap(nullptr, STACK_SIZE, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    WK_REQUIRE(stack != MAP_FAILED && mprotect(stack, WK_STACK_GUARD, PROT_NONE) == 0 &&
                   mprotect(stack + TOP, WK_STACK_GUARD, PROT_NONE) == 0,
               "out of memory for a core's stack");
    *fiber = (wk_fiber){.resume = make_fcontext(stack + TOP, TOP, begin),
                        .stack = stack,
                        .stack_size = STACK_SIZE,
                        .entry = entry,
                        .argument = argument};
}

void wk_fiber_restart(wk_fiber *fiber) {
    char *const top = (char *)fiber->stack + TOP;
    if (__asan_unpoison_memory_region) {
        __asan_unpoison_memory_region(fiber->resume, (size_t)(top - (char *)fiber->resume));
    }
    fiber->resume = make_fcontext(top, TOP, begin);
}

// AddressSanitizer frees what it keeps for a fiber only when that is left for good, so this
// pretends to go there and to leave it.
[[gnu::no_sanitize("address")]] static void release_sanitizer_state(const wk_fiber *fiber) {
    void *own_state = nullptr;
    void *own_stack = nullptr;
    size_t own_size = 0;
    __sanitizer_start_switch_fiber(&own_state, fiber->stack, fiber->stack_size);
    __sanitizer_finish_switch_fiber(fiber->sanitizer_state, &own_stack, &own_size);
    __sanitizer_start_switch_fiber(nullptr, own_stack, own_size);
    __sanitizer_finish_switch_fiber(own_state, nullptr, nullptr);
}

void wk_fiber_destroy(wk_fiber *fiber) {
    if (fiber->sanitizer_state) release_sanitizer_state(fiber);
    if (__asan_unpoison_memory_region) __asan_unpoison_memory_region(fiber->stack, STACK_SIZE);
    munmap(fiber->stack, STACK_SIZE);
}

void wk_fiber_switch(wk_fiber *from, wk_fiber *to) {
    to->came_from = from;
    if (__sanitizer_start_switch_fiber) {
        __sanitizer_start_switch_fiber(&from->sanitizer_state, to->stack, to->stack_size);
    }
    arrive(jump_fcontext(to->resume, to));
}
