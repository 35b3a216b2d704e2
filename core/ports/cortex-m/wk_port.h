// The core's port to Cortex-M, with one core or two. ../plain/wk_port.h says what each function
// must do, board.h what a board must give, and wk_start.h how a program begins.
#ifndef WK_PORT_H
#define WK_PORT_H

#include "cpu.h"

// Define it as 1 to send the trace to ../capture/capture.h. Otherwise no trace code is compiled.
#ifndef WK_TRACING
#define WK_TRACING 0
#endif

_Static_assert(WK_CORES == 1 || WK_CORES == 2, "the Cortex-M port is for one core or two");
_Static_assert(WK_COUNTER_BITS <= 32, "give only the counter's low 32 bits");
_Static_assert(WK_PRIORITY_BITS <= 7, "an eighth priority bit never preempts, so give 7");

typedef uint32_t wk_key;
typedef struct wk_line *wk_port_line;

#if WK_CORES > 1
wk_key wk_port_lock(void);
void wk_port_unlock(wk_key key);
#else
static inline wk_key wk_port_lock(void) {
    return wk_cpu_mask();
}

static inline void wk_port_unlock(wk_key key) {
    wk_cpu_restore_mask(key);
}
#endif

static inline void wk_port_between_polls(wk_key key) {
    wk_port_unlock(key);
    (void)wk_port_lock();
}

extern wk_timer_queue wk_core_timers[WK_CORES];

static inline wk_timer_queue *wk_port_timers(void) {
    return &wk_core_timers[wk_board_core()];
}

#if WK_TRACING
void wk_port_trace(wk_trace_kind kind, const void *subject, const void *object, uint64_t value);
#else
static inline void wk_port_trace(wk_trace_kind kind, const void *subject, const void *object,
                                 uint64_t value) {
    (void)kind, (void)subject, (void)object, (void)value;
}
#endif

void wk_port_pend(wk_port_line line);
void wk_port_sleep(wk_key key);
wk_time wk_port_now(void);
void wk_port_set_alarm(wk_time due);
wk_key wk_port_critical_enter(void);
void wk_port_critical_exit(wk_key key);
void wk_port_busy_wait(wk_time duration);

// The port's own masks interrupts and waits for a debugger. It is weak, so firmware can replace it.
_Noreturn void wk_port_panic(const char *complaint);

#endif
