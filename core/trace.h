// The trace hook: the core tells its port what it does, through wk_port_trace. A port whose hook is
// an empty inline function pays nothing.
#ifndef WK_TRACE_H
#define WK_TRACE_H

// Beside each kind: the hook's subject, object and value. The hook is not told who acted; that is
// whichever task or handler the calling core is in.
typedef enum {
    WK_TRACE_SPAWN,          // task, executor
    WK_TRACE_SPAWN_REFUSED,  // task, executor
    WK_TRACE_WAKE,           // task, -, whether it was queued already
    WK_TRACE_POLL,           // task
    WK_TRACE_PENDING,        // task
    WK_TRACE_EXIT,           // task
    WK_TRACE_CANCEL,         // task: in place of a poll; its clean-up follows, and then
    WK_TRACE_CANCELLED,      // task
    WK_TRACE_WAKER_TAKEN,    // task
    WK_TRACE_WAKER_STORED,   // frame, what it waits on
    WK_TRACE_WAKER_DROPPED,  // frame, what it waited on
    WK_TRACE_STILL_WAITING,  // frame, what it waits on (NULL for its timer)
    WK_TRACE_YIELD,          // frame
    WK_TRACE_PARK,           // frame
    WK_TRACE_TIMER_ARMED,    // frame, -, when it is due
    WK_TRACE_TIMER_OVERDUE,  // frame: the wake that follows is its timer's, with no alarm
    WK_TRACE_TIMER_DISARMED, // frame, -, when it was due
    WK_TRACE_TIMEOUT,        // frame
    WK_TRACE_JOB,            // ticker
    WK_TRACE_SEND,           // queue or watch, item, its size << 32 | the length afterwards
    WK_TRACE_RECV,           // the same
    WK_TRACE_DROP,           // the same: the item did not fit
    WK_TRACE_DROP_OLDEST,    // the same: the item made room for a newer one
    WK_TRACE_CLEAR,          // queue or watch
    WK_TRACE_LAG,            // pubsub, -, how many messages were missed
    WK_TRACE_SUBSCRIBE,      // pubsub, subscriber, its length
    WK_TRACE_UNSUBSCRIBE,    // the same
    WK_TRACE_LOCK,           // semaphore or mutex
    WK_TRACE_UNLOCK,         // the same
    WK_TRACE_PROVIDE,        // resource
    WK_TRACE_RESOURCE,       // resource, -, whether it is now filled
    WK_TRACE_GATE,           // node, wk_fault
    WK_TRACE_FAULT,          // node, wk_fault
    WK_TRACE_DEFERRED,       // node, wk_fault
    WK_TRACE_INJECT,         // node, -, wk_injection
    WK_TRACE_MARKS,          // node, wk_node_status
    WK_TRACE_STARTED,        // node, and so for the rest
    WK_TRACE_RESUMED,
    WK_TRACE_STOPPING,
    WK_TRACE_STOPPED,
    WK_TRACE_EXITED,
    WK_TRACE_STALE,
    WK_TRACE_RECOVERED,
    WK_TRACE_READY,
    WK_TRACE_UNREADY,
    WK_TRACE_BEAT,
    WK_TRACE_BUSY,
    WK_TRACE_IDLE,
    WK_TRACE_DETACHED,
    // The rest come from the port itself.
    WK_TRACE_PEND,      // line, -, whether it was pending already
    WK_TRACE_IRQ_ENTER, // line
    WK_TRACE_IRQ_EXIT,  // line
    WK_TRACE_CORE_SLEEP,
    WK_TRACE_CORE_WAKE,
    WK_TRACE_CRITICAL_ENTER,
    WK_TRACE_CRITICAL_EXIT,
    WK_TRACE_FIRST_OF_PORT, // a port may number its own events from here
} wk_trace_kind;

#endif
