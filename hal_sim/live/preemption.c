// A core's thread, and the signal handler that runs its tiers on top of whatever it was doing.
#include <errno.h>
#include <sys/mman.h>

#include "hal_sim/live/detour.h"
#include "hal_sim/live/live.h"

// ThreadSanitizer holds each signal back for a safe moment of its own choosing, and calls the
// handler with a stale context.
#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if defined(__SANITIZE_THREAD__) || __has_feature(thread_sanitizer)
static const bool signals_are_replayed = true;

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer asks for its options by this name.
const char *__tsan_default_options(void);
[[gnu::no_sanitize("thread")]] const char *__tsan_default_options(void) {
    return "report_signal_unsafe=0"; // tiers may call malloc
}
// NOLINTEND(bugprone-reserved-identifier)
#else
static const bool signals_are_replayed = false;
#endif

// Each retry waits a little longer, so that the core gets on in between, however slow the host. The
// last step comes after about a second.
constexpr int FIRST_RETRY_NS = 30000;
constexpr int RETRY_STEP_NS = 2000;
constexpr int RETRY_STEPS = 1000;

static thread_local wk_live_core *this_core __attribute__((tls_model("initial-exec")));

void wk_live_block_kicks(bool blocked) {
    sigset_t kick;
    sigemptyset(&kick);
    sigaddset(&kick, WK_KICK);
    pthread_sigmask(blocked ? SIG_BLOCK : SIG_UNBLOCK, &kick, nullptr);
}

static bool is_own_code(uintptr_t address) {
    const wk_live *live = wk_live_of(this_core->core->chip);
    return wk_code_contains(live->program, address) || wk_code_contains(live->firmware, address);
}

// malloc, printf and their like cannot be entered twice by one thread. Rather than list them, a
// core is preempted only in the program's code or the firmware's, and never inside a library.
static bool may_preempt(const wk_live_core *self, uintptr_t address) {
    if (signals_are_replayed || self->working || is_own_code(address)) return true;
    // A call that never returns must not keep the run from ending.
    return wk_is_stopping(self->core->chip) && self->retries == RETRY_STEPS;
}

static void retry_later(wk_live_core *self, uintptr_t address) {
    if (self->retries < RETRY_STEPS) self->retries++;
    atomic_store_explicit(&self->put_off, true, memory_order_relaxed);
    wk_detour_make(address, is_own_code);
    wk_host_kicker_start(self->retry, FIRST_RETRY_NS + (wk_time)self->retries * RETRY_STEP_NS);
}

// The signal is open only while a tier runs, so handlers nest no deeper than there are tiers.
static void preempt(wk_live_core *self) {
    do {
        wk_live_lock();
        wk_live_block_kicks(false);
        wk_live_serve(self->core);
        if (!signals_are_replayed) wk_live_block_kicks(true);
        wk_live_release(self->core);
        wk_this_cpu.locked = false;
    } while (atomic_load_explicit(&self->put_off, memory_order_relaxed));
}

static void on_kick(int, siginfo_t *, void *context) {
    wk_live_core *const self = this_core;
    if (!self || !atomic_load_explicit(&self->kicked, memory_order_relaxed)) return;
    const int interrupted_errno = errno;
    const uintptr_t address = wk_host_interrupted_at(context);
    if (wk_this_cpu.locked) {
        atomic_store_explicit(&self->put_off, true, memory_order_relaxed);
    } else if (may_preempt(self, address)) {
        preempt(self);
    } else {
        retry_later(self, address);
    }
    errno = interrupted_errno;
}

// Other signals are for the host's threads: a tier must not start on top of their handlers.
static void take_only_kicks_and_faults(void) {
    static const int taken[] = {WK_KICK, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
    const struct sigaction action = {.sa_sigaction = on_kick, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigaction(WK_KICK, &action, nullptr);
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < WK_COUNT_OF(taken); i++) sigdelset(&blocked, taken[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
}

static thread_local char *stack_guard;

// Firmware that overruns a local array faults at the guard, and spares the thread's way out. The
// room above the guard is for the calls that follow.
[[gnu::noinline, gnu::no_sanitize("address")]] static void run_guarded(wk_executor *executor) {
    char room[3 * WK_STACK_GUARD];
    stack_guard = room + (-(uintptr_t)room & (WK_STACK_GUARD - 1));
    mprotect(stack_guard, WK_STACK_GUARD, PROT_NONE);
    wk_executor_run(executor);
}

void wk_live_core_main(void *live_core) {
    wk_live_core *const self = live_core;
    wk_host_name_thread((char[]){'c', 'o', 'r', 'e', (char)('0' + self->core->index), '\0'});
    take_only_kicks_and_faults();
    wk_detour_prepare();
    self->retry = wk_host_thread_timer_new(CLOCK_MONOTONIC, WK_KICK);
    if (sigsetjmp(self->power_off, false) == 0) {
        (void)wk_cpu_attach(self->core);
        wk_live_lock();
        self->thread_id = wk_host_thread_id();
        this_core = self;
        wk_live_unlock(self->core);
        run_guarded(&self->core->thread->executor);
    }
    if (stack_guard) mprotect(stack_guard, WK_STACK_GUARD, PROT_READ | PROT_WRITE);
    timer_delete(self->retry);
}

void wk_live_abandon(wk_core *core) {
    this_core = nullptr;
    wk_this_cpu.context = nullptr; // a fault from here on is not the firmware's
    wk_live_release(core);
    siglongjmp(wk_live_core_of(core)->power_off, 1);
}
