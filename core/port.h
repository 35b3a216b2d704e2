// The core's only way to the machine. The build puts one wk_port.h on the include path;
// ports/plain/wk_port.h lists what it must give.
#ifndef WK_CORE_PORT_H
#define WK_CORE_PORT_H

#include "base.h"
#include "time/timer_queue.h"
#include "trace.h"

#include <wk_port.h>

// See time/timer_wheel.h.
#ifndef WK_TIMER_WHEEL
#define WK_TIMER_WHEEL 0
#endif

// Define it as 0 to save flash. A panic is then given NULL, and is known by where it was called.
#ifndef WK_PANIC_TEXTS
#define WK_PANIC_TEXTS 1
#endif

#define WK_PANIC(complaint) wk_port_panic(WK_PANIC_TEXTS ? (complaint) : NULL)

// Contracts stay on in every build: a broken one would otherwise corrupt a list, far from its
// cause.
#define WK_REQUIRE(condition, complaint)                  \
    do {                                                  \
        if (WK_RARELY(!(condition))) WK_PANIC(complaint); \
    } while (0)

static inline void wk_trace(wk_trace_kind kind, const void *subject) {
    wk_port_trace(kind, subject, NULL, 0);
}

// For long loops under the lock, so that interrupts never wait for the whole of one.
static inline void wk_let_interrupts_in(wk_key key) {
    wk_port_unlock(key);
    (void)wk_port_lock();
}

// A critical section for the application: it holds back this core's interrupts, and excludes the
// critical sections of other cores. Sections nest, and must not span an await.
WK_MUST_USE static inline wk_key wk_critical_enter(void) {
    return wk_port_critical_enter();
}

static inline void wk_critical_exit(wk_key key) {
    wk_port_critical_exit(key);
}

#endif
