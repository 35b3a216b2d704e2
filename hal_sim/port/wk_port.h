// The core's port to the simulated chip, under either back end. core/ports/plain/wk_port.h says
// what each function must do.
//
// Masking interrupts is a flag. Unmasking looks at a second one, and takes the slow path only if
// there is something to do.
#ifndef WK_PORT_H
#define WK_PORT_H

#define WK_TICKS_PER_SECOND 1000000000
#define WK_TIMER_WHEEL 1

// Define it as 0 for a build with no trace code.
#ifndef WK_TRACING
#define WK_TRACING 1
#endif

typedef bool wk_key; // whether the lock was held already
typedef struct wk_line *wk_port_line;

// `context` is the calling core's.
typedef void wk_tracer(void *context, int kind, const void *subject, const void *object,
                       uint64_t value);

// The simulated CPU that a host thread is being at the moment. The flags that are read just after
// `locked` is written are kept out of its word, where some hosts would make them wait for it.
typedef struct {
    bool locked;
    _Alignas(8) bool attention; // an interrupt or a cost may be waiting; always, in a live run
    bool live;
    _Alignas(8) bool guarded; // taking the lock is more than setting a flag
    struct wk_core *core;
    struct wk_line *thread_line;
    wk_timer_queue *timers;
    const wk_time *clock; // NULL for the host's
    wk_tracer *const *tracers;
    void *context;
} wk_cpu;

// It lives in the executable, and saying so makes each use of it one instruction.
#if defined(__PIC__) && !defined(__PIE__)
extern _Thread_local wk_cpu wk_this_cpu __attribute__((tls_model("initial-exec")));
#else
extern _Thread_local wk_cpu wk_this_cpu __attribute__((tls_model("local-exec")));
#endif

void wk_live_lock(void);
wk_time wk_live_now(void);
wk_key wk_cpu_lock(void);
void wk_cpu_unlock(wk_key was_locked);
void wk_cpu_begin_poll(void);
void wk_cpu_end_poll(wk_key was_locked);
void wk_cpu_pend(wk_port_line line);

static inline wk_key wk_port_lock(void) {
    const wk_key was_locked = wk_this_cpu.locked;
    if (WK_RARELY(wk_this_cpu.guarded)) return wk_cpu_lock();
    wk_this_cpu.locked = true;
    return was_locked;
}

static inline void wk_port_unlock(wk_key was_locked) {
    if (WK_RARELY(wk_this_cpu.attention)) {
        wk_cpu_unlock(was_locked);
    } else {
        wk_this_cpu.locked = was_locked;
    }
}

static inline void wk_port_between_polls(wk_key key) {
    if (WK_RARELY(wk_this_cpu.attention)) wk_cpu_end_poll(key);
}

// A core that is running will come back to its own thread executor unprompted.
static inline void wk_port_pend(wk_port_line line) {
    if (line != wk_this_cpu.thread_line) wk_cpu_pend(line);
}

static inline wk_time wk_port_now(void) {
    return WK_RARELY(!wk_this_cpu.clock) ? wk_live_now() : *wk_this_cpu.clock;
}

static inline wk_timer_queue *wk_port_timers(void) {
    return wk_this_cpu.timers;
}

static inline void wk_port_trace(unsigned kind, const void *subject, const void *object,
                                 uint64_t value) {
    wk_tracer *const tracer = WK_TRACING ? wk_this_cpu.tracers[kind] : NULL;
    if (tracer) tracer(wk_this_cpu.context, (int)kind, subject, object, value);
    if (kind == WK_TRACE_POLL && WK_RARELY(wk_this_cpu.attention)) wk_cpu_begin_poll();
}

void wk_port_sleep(wk_key key);
void wk_port_set_alarm(wk_time due);
wk_key wk_port_critical_enter(void);
void wk_port_critical_exit(wk_key key);
void wk_port_busy_wait(wk_time duration);
_Noreturn void wk_port_panic(const char *complaint);

#endif
