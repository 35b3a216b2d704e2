// All that the live back end needs of Linux, beyond POSIX and libuv.
#ifndef WK_LINUX_H
#define WK_LINUX_H

#include <pthread.h>
#include <signal.h>
#include <sys/types.h>
#include <time.h>

#include "core/base.h"

// The signal that interrupts a core. Debuggers pass it on in silence.
#define WK_KICK SIGURG

// libuv does not say which clock uv_hrtime reads, and the timer must be on the same one.
wk_time wk_host_now(void);

// A one-shot timer on that clock, whose file is readable from when it is due until it is set again.
// uv_timer_t counts whole milliseconds.
int wk_host_timer_open(void);
void wk_host_timer_set(int timer, wk_time due);

// One that spins for a moment before it sleeps, which takes far longer than it is ever held.
void wk_host_init_spinning_mutex(pthread_mutex_t *mutex);

pid_t wk_host_thread_id(void);

// For debuggers and `top -H`.
void wk_host_name_thread(const char *name);

// Lets the calling thread, when it wakes, take a CPU from a busy one at once and not some
// milliseconds later. Its share stays the same. Kernels before 6.12 ignore it.
void wk_host_prefer_short_turns(void);

// Does no harm if the thread has ended, unlike pthread_kill.
void wk_host_kick(pid_t process, pid_t thread);

// A timer that sends a signal to the calling thread. Starting it is safe in a signal handler.
timer_t wk_host_thread_timer_new(clockid_t clock, int signal);
void wk_host_kicker_start(timer_t kicker, wk_time delay);

typedef struct {
    uintptr_t start, end;
} wk_code_range;

static inline bool wk_code_contains(wk_code_range range, uintptr_t address) {
    return address >= range.start && address < range.end;
}

// The program or shared object that has this address in it; empty if there is none.
wk_code_range wk_host_code_around(const void *address);

// Where a signal found its thread. `context` is the handler's third argument.
uintptr_t wk_host_interrupted_at(const void *context);
uintptr_t wk_host_stack_at(const void *context);

#endif
