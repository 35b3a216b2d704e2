// The one stream of events, from which every output is made. An event is plain data; a table says
// what its members mean for each kind.
#ifndef WK_EVENT_H
#define WK_EVENT_H

#include "core/base.h"
#include "sim/scenario/symbol.h"

// After each name: `who`, then each field as name=member.
#define WK_EVENT_KINDS(X)                                                                          \
    X(WK_EVENT_SCENARIO, "scenario")           /* world; always first */                           \
    X(WK_EVENT_END, "end")                     /* world; reason=detail; always last */             \
    X(WK_EVENT_LOST, "lost")                   /* world; events=value; a live buffer overflowed */ \
    X(WK_EVENT_BOOT, "boot")                   /* executor: its slot is filled */                  \
    X(WK_EVENT_SPAWN, "spawn")                 /* task; executor=object by=other; it is queued */  \
    X(WK_EVENT_SPAWN_REFUSED, "spawn_refused") /* task; executor=object by=other */                \
    X(WK_EVENT_WAKE, "wake")                   /* task; by=other coalesced=detail */               \
    X(WK_EVENT_POLL, "poll")                   /* task; executor=object */                         \
    X(WK_EVENT_PENDING, "pending")             /* task; on=object also_on=value step=other */      \
    X(WK_EVENT_EXIT, "exit")                   /* task; leaves the queue too, if it was woken */   \
    X(WK_EVENT_CANCEL, "cancel")               /* task; in place of a poll; clean-up follows */    \
    X(WK_EVENT_PEND, "pend")           /* handler, dma, executor; by=other coalesced=detail */     \
    X(WK_EVENT_IRQ_ENTER, "irq_enter") /* the same, alarm or doorbell */                           \
    X(WK_EVENT_IRQ_EXIT, "irq_exit")                                                               \
    X(WK_EVENT_CORE_SLEEP, "core_sleep") /* core; each starts awake */                             \
    X(WK_EVENT_CORE_WAKE, "core_wake")                                                             \
    X(WK_EVENT_JOB, "job")                 /* task; response_ns=value */                           \
    X(WK_EVENT_SPAN, "span")               /* span; length_ns=value; it has just closed */         \
    X(WK_EVENT_SEND, "send")               /* actor; object value length=other (afterwards) */     \
    X(WK_EVENT_RECV, "recv")               /* the same */                                          \
    X(WK_EVENT_DROP, "drop")               /* the same, oldest=detail; object may be mailbox */    \
    X(WK_EVENT_SET, "set")                 /* actor; object value */                               \
    X(WK_EVENT_CLEAR, "clear")             /* actor; object */                                     \
    X(WK_EVENT_LAG, "lag")                 /* task; object missed=value */                         \
    X(WK_EVENT_SUBSCRIBE, "subscribe")     /* task; object length=other */                         \
    X(WK_EVENT_UNSUBSCRIBE, "unsubscribe") /* the same */                                          \
    X(WK_EVENT_LOCK, "lock")               /* actor; object */                                     \
    X(WK_EVENT_UNLOCK, "unlock")                                                                   \
    X(WK_EVENT_FEED, "feed")                                                                       \
    X(WK_EVENT_TRANSFER, "transfer") /* task; object bytes=value */                                \
    X(WK_EVENT_TRANSFERRED,                                                                        \
      "transferred")                 /* the same; it sees the transfer end, and waits no more */   \
    X(WK_EVENT_TRANSMIT, "transmit") /* world; object value; a byte has left a uart */             \
    X(WK_EVENT_TIMEOUT, "timeout")   /* task */                                                    \
    X(WK_EVENT_LOG, "log")           /* actor; text=object */                                      \
    X(WK_EVENT_WAKER_STORED, "waker_stored") /* task; object; until its send, recv or lock, or: */ \
    X(WK_EVENT_WAKER_DROPPED, "waker_dropped") /* task; object; the wait is cancelled */           \
    X(WK_EVENT_TIMER_ARMED, "timer_armed") /* task; due_ns=value; until a wake by timer, or: */    \
    X(WK_EVENT_TIMER_DISARMED, "timer_disarmed") /* task; due_ns=value */                          \
    X(WK_EVENT_CRITICAL_ENTER, "critical_enter") /* actor; nested ones too */                      \
    X(WK_EVENT_CRITICAL_EXIT, "critical_exit")                                                     \
    X(WK_EVENT_REQUEST, "request")     /* actor; operation=detail node=object */                   \
    X(WK_EVENT_OPERATION, "operation") /* supervisor; the same; it takes the request up */         \
    X(WK_EVENT_GATE, "gate")           /* node; kind=detail dep=object resource=other */           \
    X(WK_EVENT_FAULT, "fault")         /* the same */                                              \
    X(WK_EVENT_DEFERRED, "deferred")   /* node; dep=object; it leaves the wave, unfaulted */       \
    X(WK_EVENT_STARTED, "started")     /* node */                                                  \
    X(WK_EVENT_RESUMED, "resumed")                                                                 \
    X(WK_EVENT_STOPPING, "stopping")                                                               \
    X(WK_EVENT_STOPPED, "stopped") /* now parked if its mode is pause, and else down */            \
    X(WK_EVENT_EXITED, "exited")                                                                   \
    X(WK_EVENT_STALE, "stale")                                                                     \
    X(WK_EVENT_RECOVERED, "recovered")                                                             \
    X(WK_EVENT_READY, "ready")                                                                     \
    X(WK_EVENT_UNREADY, "unready")                                                                 \
    X(WK_EVENT_BEAT, "beat")                                                                       \
    X(WK_EVENT_BUSY, "busy")                                                                       \
    X(WK_EVENT_IDLE, "idle") /* going down ends `busy` with no event */                            \
    X(WK_EVENT_DETACHED, "detached")                                                               \
    X(WK_EVENT_MARKS, "marks")     /* node; disabled=detail held=other; on a change */             \
    X(WK_EVENT_STATUS, "status")   /* node; text=object */                                         \
    X(WK_EVENT_INJECT, "inject")   /* actor; kind=detail node=object */                            \
    X(WK_EVENT_PROVIDE, "provide") /* actor; object */                                             \
    X(WK_EVENT_SLOT, "slot")       /* actor; object filled=detail member=other */                  \
    X(WK_EVENT_FINDING, "finding") /* see below; kind=detail object with=other text */
typedef enum { WK_EVENT_KINDS(WK_WORD_ENUM) WK_EVENT_KIND_COUNT } wk_event_kind;

// A finding's text is made from its members, which are given after `who`. Its `value` is a time in
// nanoseconds.
#define WK_FINDING_KINDS(X)                                                                        \
    X(WK_FINDING_RACE, "race")             /* overwriter; object=var other=the other writer */     \
    X(WK_FINDING_LOST_WAKE, "lost_wake")   /* woken task; object=executor other=waker */           \
    X(WK_FINDING_LOST_WAKER, "lost_waker") /* task */                                              \
    X(WK_FINDING_DEADLINE_MISS, "deadline_miss") /* task or span; value=how late */                \
    X(WK_FINDING_DEADLOCK, "deadlock")           /* task; object=mutex other=its holder */         \
    X(WK_FINDING_MASKED_HANG, "masked_hang") /* task; object=watchdog other=feeder value=hung */   \
    X(WK_FINDING_WATCHDOG_RESET, "watchdog_reset") /* watchdog; other=last feeder value=timeout */ \
    X(WK_FINDING_LIVELOCK, "livelock")             /* actor */                                     \
    X(WK_FINDING_ASSERT, "assert")                 /* actor; object=the condition's text */        \
    X(WK_FINDING_CRASH, "crash")                   /* actor; it always has its own text */
typedef enum { WK_FINDING_KINDS(WK_WORD_ENUM) } wk_finding_kind;

#define WK_END_REASONS(X)          \
    X(WK_END_DURATION, "duration") \
    X(WK_END_FINDING, "finding")   \
    X(WK_END_INTERRUPTED, "interrupted")
typedef enum { WK_END_REASONS(WK_WORD_ENUM) } wk_end_reason;

constexpr int WK_NO_CORE = UINT8_MAX;

typedef struct {
    wk_time t;
    union {
        int64_t value;    // a time that never comes is INT64_MAX
        const char *text; // UTF-8, if `has_text`
    };
    wk_id who, object;
    uint32_t other;
    uint8_t kind; // a wk_event_kind
    uint8_t core; // where it happened (for a wake, the waker's), or WK_NO_CORE for the world
    uint8_t detail;
    // What C firmware says is in no table: it is a log's text, or a finding's whole explanation.
    bool has_text;
} wk_event;

// Where events go. The event, and any text of its own, is valid only during the call.
typedef struct {
    void (*accept)(void *context, const wk_event *event);
    void *context;
} wk_sink;

typedef enum {
    WK_MEMBER_WHO,
    WK_MEMBER_CORE,
    WK_MEMBER_OBJECT,
    WK_MEMBER_OTHER,
    WK_MEMBER_VALUE,
    WK_MEMBER_DETAIL,
} wk_member;

typedef enum {
    WK_FIELD_NAME, // a wk_id; left out when none
    WK_FIELD_TEXT, // the same, but any text
    WK_FIELD_STEP, // a step's number, written as its path or C line; left out when 0
    WK_FIELD_CORE, // left out when WK_NO_CORE
    WK_FIELD_NUMBER,
    WK_FIELD_NS,
    WK_FIELD_BOOL,
    WK_FIELD_WORD,        // an index into `words`
    WK_FIELD_EXPLANATION, // made from the whole event
} wk_field_type;

typedef struct {
    const char *name;
    wk_field_type type;
    wk_member member;
    const char *const *words; // ends in null
} wk_field;

typedef struct {
    const wk_field *fields; // `who` and `core` first
    uint8_t field_count;
} wk_event_shape;

extern const char *const wk_event_names[WK_EVENT_KIND_COUNT + 1]; // ends in null
extern const wk_event_shape wk_event_shapes[WK_EVENT_KIND_COUNT];

static inline int64_t wk_event_get(const wk_event *event, wk_member member) {
    switch (member) {
    case WK_MEMBER_WHO: return event->who;
    case WK_MEMBER_CORE: return event->core;
    case WK_MEMBER_OBJECT: return event->object;
    case WK_MEMBER_OTHER: return event->other;
    case WK_MEMBER_VALUE: return event->has_text ? 0 : event->value;
    case WK_MEMBER_DETAIL: return event->detail;
    }
    return 0;
}

#endif
