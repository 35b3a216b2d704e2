// The port interface, as plain functions for a board to define. A port of its own gives the same
// names in its own wk_port.h, where any of them may be inline.
#ifndef WK_PORT_H
#define WK_PORT_H

// The build may set the clock's rate.
#ifndef WK_TICKS_PER_SECOND
#define WK_TICKS_PER_SECOND 1000000
#endif

// What taking the lock saves, such as the interrupt mask as it was.
typedef uint32_t wk_key;

// How the port finds an executor, such as its core and interrupt number.
typedef uint32_t wk_port_line;

// The runtime's one lock: masks this core's interrupts and, if there are other cores, takes a spin
// lock. It nests, is held only briefly, and is a barrier to the compiler.
wk_key wk_port_lock(void);
void wk_port_unlock(wk_key key);

// With the lock held, between two polls: lets pending interrupts run, so that the tasks they wake
// are queued before the next is chosen.
void wk_port_between_polls(wk_key key);

// With the lock held: makes this executor run. For an interrupt executor that means pending its
// line, whose handler calls wk_executor_poll; for a thread executor, ending its core's sleep.
void wk_port_pend(wk_port_line line);

// With the lock held: sleeps until an interrupt has run or this core's thread executor is pended,
// missing none that comes meanwhile. Other cores can take the lock during the sleep.
void wk_port_sleep(wk_key key);

// The clock, which all cores share.
wk_time wk_port_now(void);

// This core's timers, and its one-shot alarm, whose handler calls wk_alarm_handler. The alarm is
// set with the lock held; a time that has passed fires at once, and WK_NEVER turns it off.
wk_timer_queue *wk_port_timers(void);
void wk_port_set_alarm(wk_time due);

// See wk_critical_enter. On one core these can be the lock itself.
wk_key wk_port_critical_enter(void);
void wk_port_critical_exit(wk_key key);

// Keeps the CPU busy, with interrupts on. Only the `hog` fault uses it.
void wk_port_busy_wait(wk_time duration);

// See trace.h. Called from any tier, with or without the lock.
void wk_port_trace(wk_trace_kind kind, const void *subject, const void *object, uint64_t value);

// A contract is broken. The complaint is NULL in a build with WK_PANIC_TEXTS as 0.
_Noreturn void wk_port_panic(const char *complaint);

#endif
