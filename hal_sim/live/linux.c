#include "hal_sim/live/linux.h"

#include <link.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <ucontext.h>
#include <unistd.h>

#include "core/port.h"

static struct itimerspec once_at(wk_time time) {
    return (struct itimerspec){.it_value = {.tv_sec = (time_t)(time / WK_TICKS_PER_SECOND),
                                            .tv_nsec = (long)(time % WK_TICKS_PER_SECOND)}};
}

wk_time wk_host_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (wk_time)now.tv_sec * WK_TICKS_PER_SECOND + (wk_time)now.tv_nsec;
}

int wk_host_timer_open(void) {
    const int timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    WK_REQUIRE(timer >= 0, "the host has no timer left for a live run");
    return timer;
}

void wk_host_timer_set(int timer, wk_time due) {
    // To the kernel, zero means never.
    const struct itimerspec setting = once_at(due == WK_NEVER ? 0 : due ? due : 1);
    timerfd_settime(timer, TFD_TIMER_ABSTIME, &setting, nullptr);
}

void wk_host_init_spinning_mutex(pthread_mutex_t *mutex) {
    pthread_mutexattr_t kind;
    pthread_mutexattr_init(&kind);
    pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_ADAPTIVE_NP);
    pthread_mutex_init(mutex, &kind);
    pthread_mutexattr_destroy(&kind);
}

pid_t wk_host_thread_id(void) {
    return gettid();
}

void wk_host_name_thread(const char *name) {
    pthread_setname_np(pthread_self(), name);
}

void wk_host_prefer_short_turns(void) {
    constexpr int SHORTEST_TURN_NS = 100'000;
    // The kernel's struct sched_attr, whose header clashes with the C library's.
    struct {
        uint32_t size, policy;
        uint64_t flags;
        int32_t nice;
        uint32_t priority;
        uint64_t runtime, deadline, period;
    } attributes = {};
    if (syscall(SYS_sched_getattr, 0, &attributes, sizeof attributes, 0) != 0) return;
    attributes.runtime = SHORTEST_TURN_NS;
    syscall(SYS_sched_setattr, 0, &attributes, 0);
}

void wk_host_kick(pid_t process, pid_t thread) {
    tgkill(process, thread, WK_KICK);
}

timer_t wk_host_thread_timer_new(clockid_t clock, int signal) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = signal};
    event._sigev_un._tid = gettid();
    timer_t timer = nullptr;
    WK_REQUIRE(timer_create(clock, &event, &timer) == 0, "the host has no timer left for a core");
    return timer;
}

void wk_host_kicker_start(timer_t kicker, wk_time delay) {
    const struct itimerspec setting = once_at(delay);
    timer_settime(kicker, 0, &setting, nullptr);
}

// Widens a range of one address to the whole of the object that has it.
static int widen_to_object(struct dl_phdr_info *object, size_t, void *data) {
    wk_code_range *const wanted = data;
    wk_code_range whole = {.start = UINTPTR_MAX};
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD) continue;
        const uintptr_t start = object->dlpi_addr + segment->p_vaddr;
        if (start < whole.start) whole.start = start;
        whole.end = start + segment->p_memsz;
    }
    const bool found = wk_code_contains(whole, wanted->start);
    if (found) *wanted = whole;
    return found;
}

wk_code_range wk_host_code_around(const void *address) {
    wk_code_range range = {.start = (uintptr_t)address};
    dl_iterate_phdr(widen_to_object, &range);
    return range;
}

uintptr_t wk_host_stack_at(const void *context) {
    const mcontext_t *registers = &((const ucontext_t *)context)->uc_mcontext;
#if defined(__x86_64__)
    return (uintptr_t)registers->gregs[REG_RSP];
#else
    return registers->sp;
#endif
}

uintptr_t wk_host_interrupted_at(const void *context) {
    const mcontext_t *registers = &((const ucontext_t *)context)->uc_mcontext;
#if defined(__x86_64__)
    return (uintptr_t)registers->gregs[REG_RIP];
#else
    return registers->pc;
#endif
}
