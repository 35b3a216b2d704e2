// The calls that -fsanitize=thread puts into firmware, and the library functions whose accesses it
// would miss. The linker adds `__wrap_` to each name, so they cannot clash with the real runtime's.
#include <stdlib.h>

#include "sim/probe/state.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses)
// NOLINTBEGIN(readability-non-const-parameter)
#define HOOK(result, name, ...)        \
    result __wrap_##name(__VA_ARGS__); \
    result __wrap_##name(__VA_ARGS__)

#define CALLER __builtin_return_address(0)
#define IS_WATCHED (!wk_this_cpu.locked)

// The world holds the lock for all of its turn, and its volatile words order things too.
#define IS_ORDERING (!wk_this_cpu.locked || wk_is_world(wk_this_cpu.core))

// clang-format off
#define SIZES(X) \
    X(, 1) X(, 2) X(, 4) X(, 8) X(, 16) \
    X(unaligned_, 2) X(unaligned_, 4) X(unaligned_, 8) X(unaligned_, 16)
// clang-format on

#define ACCESSES(how, size)                                               \
    HOOK(void, __tsan_##how##read##size, const void *address) {           \
        if (IS_WATCHED) wk_probe_read(address, size, CALLER);             \
    }                                                                     \
    HOOK(void, __tsan_##how##write##size, const void *address) {          \
        if (IS_WATCHED) wk_probe_write(address, size, CALLER);            \
    }                                                                     \
    HOOK(void, __tsan_##how##volatile_read##size, const void *address) {  \
        if (IS_ORDERING) wk_probe_volatile(address, size, false, CALLER); \
    }                                                                     \
    HOOK(void, __tsan_##how##volatile_write##size, const void *address) { \
        if (IS_ORDERING) wk_probe_volatile(address, size, true, CALLER);  \
    }
SIZES(ACCESSES)

static void watch_copy(const void *to, const void *from, size_t size, const void *caller) {
    if (!IS_WATCHED || !size) return;
    if (from) wk_probe_read(from, size, caller);
    if (to) wk_probe_write(to, size, caller);
}

HOOK(void, __tsan_read_range, const void *address, size_t size) {
    watch_copy(nullptr, address, size, CALLER);
}

HOOK(void, __tsan_write_range, const void *address, size_t size) {
    watch_copy(address, nullptr, size, CALLER);
}

// Newer versions of clang call these with the prefix.
#define COPIES(prefix)                                                       \
    HOOK(void *, prefix##memcpy, void *to, const void *from, size_t size) {  \
        watch_copy(to, from, size, CALLER);                                  \
        return memmove(to, from, size);                                      \
    }                                                                        \
    HOOK(void *, prefix##memmove, void *to, const void *from, size_t size) { \
        watch_copy(to, from, size, CALLER);                                  \
        return memmove(to, from, size);                                      \
    }                                                                        \
    HOOK(void *, prefix##memset, void *to, int byte, size_t size) {          \
        watch_copy(to, nullptr, size, CALLER);                               \
        return memset(to, byte, size);                                       \
    }
COPIES()
COPIES(__tsan_)

// One host thread plays every core, so all atomics are in one order whatever they ask for.
#define ATOMIC(bits, name, result, may_write, new_value, answer, ...)                  \
    HOOK(result, __tsan_atomic##bits##_##name, uint##bits##_t *word, __VA_ARGS__) {    \
        if (IS_WATCHED) wk_probe_before_atomic(word, sizeof *word, may_write, CALLER); \
        const uint##bits##_t old = *word;                                              \
        if (may_write) *word = (uint##bits##_t)(new_value);                            \
        if (IS_ORDERING) wk_probe_after_atomic(word, *word != old);                    \
        return answer;                                                                 \
    }

#define ORDER [[maybe_unused]] int order
#define CHANGE(bits, name, new_value) \
    ATOMIC(bits, name, uint##bits##_t, true, new_value, old, uint##bits##_t value, ORDER)
#define SWAP_IF(bits, name)                                                   \
    ATOMIC(bits, name, int, true, old == *wanted ? value : old,               \
           old == *wanted || (*wanted = old, false), uint##bits##_t * wanted, \
           uint##bits##_t value, ORDER)

#define WIDTHS(X) X(8) X(16) X(32) X(64)
#define ATOMICS(bits)                                                                          \
    ATOMIC(bits, load, uint##bits##_t, false, old, old, ORDER)                                 \
    CHANGE(bits, store, value)                                                                 \
    CHANGE(bits, exchange, value)                                                              \
    CHANGE(bits, fetch_add, old + value)                                                       \
    CHANGE(bits, fetch_sub, old - value)                                                       \
    CHANGE(bits, fetch_and, old &value)                                                        \
    CHANGE(bits, fetch_or, old | value)                                                        \
    CHANGE(bits, fetch_xor, old ^ value)                                                       \
    CHANGE(bits, fetch_nand, ~(old & value))                                                   \
    SWAP_IF(bits, compare_exchange_strong)                                                     \
    SWAP_IF(bits, compare_exchange_weak)                                                       \
    ATOMIC(bits, compare_exchange_val, uint##bits##_t, true, old == wanted ? value : old, old, \
           uint##bits##_t wanted, uint##bits##_t value, ORDER)
WIDTHS(ATOMICS)

HOOK(void, __tsan_atomic_thread_fence, ORDER) {
}

HOOK(void, __tsan_atomic_signal_fence, ORDER) {
}

HOOK(void, __tsan_init, void) {
}

// The C library's own state would carry over from one run to the next.
HOOK(int, rand, void) {
    static unsigned off_chip = 1;
    return rand_r(wk_this_probe() ? &wk_this_probe()->rand_state : &off_chip);
}

HOOK(void, srand, unsigned seed) {
    if (wk_this_probe()) wk_this_probe()->rand_state = seed;
}

// These calls order things, and leave no trace.

HOOK(bool, wk_task_claim, wk_task *task, const wk_executor *executor) {
    const bool is_claimed = wk_task_claim(task, executor);
    wk_probe_hear(task);
    return is_claimed;
}

HOOK(bool, wk_task_is_alive, const wk_task *task) {
    const bool is_alive = wk_task_is_alive(task);
    wk_probe_hear(task);
    return is_alive;
}

HOOK(uint32_t, wk_channel_length, const wk_channel *channel) {
    const uint32_t length = wk_channel_length(channel);
    wk_probe_hear(channel);
    return length;
}

HOOK(void, wk_pin_connect, wk_pin *pin, wk_line *line, wk_pin_event edge) {
    wk_probe_tell(line);
    wk_pin_connect(pin, line, edge);
}

HOOK(void, wk_uart_connect, wk_uart *uart, wk_line *line) {
    wk_probe_tell(line);
    wk_uart_connect(uart, line);
}

// Notes where the transfer in progress was begun.
HOOK(wk_poll, wk_dma_poll_move, wk_frame *frame, wk_dma *dma, void *to, const void *from,
     wk_uart *uart, uint32_t bytes) {
    const wk_poll result = wk_dma_poll_move(frame, dma, to, from, uart, bytes);
    wk_probe *const probe = wk_this_probe();
    if (probe && dma->left && wk_is_turn_of(&dma->transfers, frame))
        wk_order_meeting(probe, &dma->engine)->writer_site = wk_site_of(probe, CALLER);
    return result;
}
// NOLINTEND(readability-non-const-parameter)
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses)

static gpointer list_wrapped(gpointer) {
    // clang-format off
    static const char *const alone[] = {
        "__tsan_read_range", "__tsan_write_range", "__tsan_memcpy", "__tsan_memmove",
        "__tsan_memset", "__tsan_atomic_thread_fence", "__tsan_atomic_signal_fence", "__tsan_init",
        "memcpy", "memmove", "memset", "rand", "srand", "malloc", "calloc", "realloc", "free",
        "wk_task_claim", "wk_task_is_alive", "wk_channel_length", "wk_pin_connect",
        "wk_uart_connect", "wk_dma_poll_move"};
    static const char *const accesses[] = {"read", "write", "volatile_read", "volatile_write"};
    static const char *const atomics[] = {
        "load", "store", "exchange", "fetch_add", "fetch_sub", "fetch_and", "fetch_or", "fetch_xor",
        "fetch_nand", "compare_exchange_strong", "compare_exchange_weak", "compare_exchange_val"};
    // clang-format on
    GString *flags = g_string_new("-Wl");
    for (size_t i = 0; i < WK_COUNT_OF(alone); i++)
        g_string_append_printf(flags, ",--wrap=%s", alone[i]);
#define WRAP_ACCESS(how, size) \
    g_string_append_printf(flags, ",--wrap=__tsan_" #how "%s" #size, accesses[i]);
    for (size_t i = 0; i < WK_COUNT_OF(accesses); i++) {
        SIZES(WRAP_ACCESS)
    }
#define WRAP_ATOMIC(bits) \
    g_string_append_printf(flags, ",--wrap=__tsan_atomic" #bits "_%s", atomics[i]);
    for (size_t i = 0; i < WK_COUNT_OF(atomics); i++) {
        WIDTHS(WRAP_ATOMIC)
    }
    return g_string_free(flags, false);
}

const char *wk_probe_linker_flags(void) {
    static GOnce flags = G_ONCE_INIT;
    return g_once(&flags, list_wrapped, nullptr);
}
