// Each call of the trace hook: the function in tracers.c that takes it, and the event that it
// becomes.
#ifndef WK_HOOKS_H
#define WK_HOOKS_H

#include "sim/trace/event.h"

// These calls only add to what a later event says.
#define NO_EVENT WK_EVENT_KIND_COUNT

#define WK_HOOKS(X)                                       \
    X(SPAWN, on_spawn, WK_EVENT_SPAWN)                    \
    X(SPAWN_REFUSED, on_spawn, WK_EVENT_SPAWN_REFUSED)    \
    X(WAKE, on_wake, WK_EVENT_WAKE)                       \
    X(POLL, on_poll, WK_EVENT_POLL)                       \
    X(PENDING, on_pending, WK_EVENT_PENDING)              \
    X(EXIT, on_exit_or_cancelled, WK_EVENT_EXIT)          \
    X(CANCEL, on_poll, WK_EVENT_CANCEL)                   \
    X(CANCELLED, on_exit_or_cancelled, NO_EVENT)          \
    X(WAKER_TAKEN, on_waker_taken, NO_EVENT)              \
    X(WAKER_STORED, on_waker, WK_EVENT_WAKER_STORED)      \
    X(WAKER_DROPPED, on_waker, WK_EVENT_WAKER_DROPPED)    \
    X(STILL_WAITING, on_waiting, NO_EVENT)                \
    X(YIELD, on_waiting, NO_EVENT)                        \
    X(PARK, on_waiting, NO_EVENT)                         \
    X(TIMER_ARMED, on_timer, WK_EVENT_TIMER_ARMED)        \
    X(TIMER_OVERDUE, on_overdue, NO_EVENT)                \
    X(TIMER_DISARMED, on_timer, WK_EVENT_TIMER_DISARMED)  \
    X(TIMEOUT, on_act, WK_EVENT_TIMEOUT)                  \
    X(JOB, on_job, WK_EVENT_JOB)                          \
    X(SEND, on_message, WK_EVENT_SEND)                    \
    X(RECV, on_message, WK_EVENT_RECV)                    \
    X(DROP, on_message, WK_EVENT_DROP)                    \
    X(DROP_OLDEST, on_message, WK_EVENT_DROP)             \
    X(CLEAR, on_object, WK_EVENT_CLEAR)                   \
    X(LAG, on_object, WK_EVENT_LAG)                       \
    X(SUBSCRIBE, on_subscription, WK_EVENT_SUBSCRIBE)     \
    X(UNSUBSCRIBE, on_subscription, WK_EVENT_UNSUBSCRIBE) \
    X(LOCK, on_object, WK_EVENT_LOCK)                     \
    X(UNLOCK, on_object, WK_EVENT_UNLOCK)                 \
    X(PROVIDE, on_resource, WK_EVENT_PROVIDE)             \
    X(RESOURCE, on_resource, WK_EVENT_SLOT)               \
    X(GATE, on_fault, WK_EVENT_GATE)                      \
    X(FAULT, on_fault, WK_EVENT_FAULT)                    \
    X(DEFERRED, on_fault, WK_EVENT_DEFERRED)              \
    X(INJECT, on_inject, WK_EVENT_INJECT)                 \
    X(MARKS, on_marks, WK_EVENT_MARKS)                    \
    X(STARTED, on_node, WK_EVENT_STARTED)                 \
    X(RESUMED, on_node, WK_EVENT_RESUMED)                 \
    X(STOPPING, on_node, WK_EVENT_STOPPING)               \
    X(STOPPED, on_node, WK_EVENT_STOPPED)                 \
    X(EXITED, on_node, WK_EVENT_EXITED)                   \
    X(STALE, on_node, WK_EVENT_STALE)                     \
    X(RECOVERED, on_node, WK_EVENT_RECOVERED)             \
    X(READY, on_node, WK_EVENT_READY)                     \
    X(UNREADY, on_node, WK_EVENT_UNREADY)                 \
    X(BEAT, on_node, WK_EVENT_BEAT)                       \
    X(BUSY, on_node, WK_EVENT_BUSY)                       \
    X(IDLE, on_node, WK_EVENT_IDLE)                       \
    X(DETACHED, on_node, WK_EVENT_DETACHED)               \
    X(PEND, on_pend, WK_EVENT_PEND)                       \
    X(PEND_LOST, on_pend_lost, WK_EVENT_FINDING)          \
    X(IRQ_ENTER, on_irq_enter, WK_EVENT_IRQ_ENTER)        \
    X(IRQ_EXIT, on_irq_exit, WK_EVENT_IRQ_EXIT)           \
    X(CORE_SLEEP, on_core, WK_EVENT_CORE_SLEEP)           \
    X(CORE_WAKE, on_core, WK_EVENT_CORE_WAKE)             \
    X(CRITICAL_ENTER, on_act, WK_EVENT_CRITICAL_ENTER)    \
    X(CRITICAL_EXIT, on_act, WK_EVENT_CRITICAL_EXIT)      \
    X(PIN, on_object, WK_EVENT_SET)                       \
    X(PIN_SEEN, on_object, WK_EVENT_RECV)                 \
    X(TRANSFER, on_object, WK_EVENT_TRANSFER)             \
    X(TRANSFERRED, on_object, WK_EVENT_TRANSFERRED)       \
    X(TRANSMIT, on_object, WK_EVENT_TRANSMIT)             \
    X(FEED, on_object, WK_EVENT_FEED)                     \
    X(BITE, on_bite, WK_EVENT_FINDING)

#endif
