// The compact trace, as both the chip and `waken decode` know it.
//
// A capture is WK_CAPTURE_MAGIC, a byte for the version, and then records:
//
//     code    one byte: a wk_record_code
//     flags   one byte: a bit for each address and number that is not 0; the core in the top three
//     time    ticks since the record before
//     ...     those addresses, each as its distance from the last one sent; those numbers
//     name    only in a description: text that ends in a zero byte
//     check   one byte: the CRC of all records so far, so that a lost one shows too
//
// Numbers take seven bits a byte, lowest first; the top bit says that more follow.
#ifndef WK_CAPTURE_FORMAT_H
#define WK_CAPTURE_FORMAT_H

#include "../../base.h"

#define WK_CAPTURE_MAGIC "\x89waken\x1A"

// Raise it with any change to this file's layout or lists.
enum { WK_CAPTURE_VERSION = 1 };

enum { WK_RECORD_ADDRESSES = 3, WK_RECORD_NUMBERS = 2, WK_RECORD_CORE_SHIFT = 5 };

// A name is cut after this many bytes.
enum { WK_RECORD_NAME_LIMIT = 255 };

// Calls of the trace hook: X(kind, what each of its three addresses is) and, beside it, its
// numbers. The task or handler that acts is not sent, since it follows from the records before.
// clang-format off
#define WK_HOOK_RECORDS(X)                                                                       \
    X(SPAWN, TASK, EXECUTOR, NOTHING)                                                            \
    X(SPAWN_REFUSED, TASK, EXECUTOR, NOTHING)                                                    \
    X(WAKE, TASK, NOTHING, NOTHING)             /* coalesced */                                  \
    X(POLL, TASK, NOTHING, NOTHING)                                                              \
    X(PENDING, NOTHING, NOTHING, NOTHING)                                                        \
    X(EXIT, NOTHING, NOTHING, NOTHING)                                                           \
    X(CANCEL, TASK, NOTHING, NOTHING)                                                            \
    X(CANCELLED, NOTHING, NOTHING, NOTHING)                                                      \
    X(WAKER_TAKEN, NOTHING, NOTHING, NOTHING)   /* whether a supervisor took it between waves */ \
    X(WAKER_STORED, NOTHING, OBJECT, NOTHING)                                                    \
    X(WAKER_DROPPED, NOTHING, OBJECT, NOTHING)                                                   \
    X(STILL_WAITING, NOTHING, OBJECT, NOTHING)                                                   \
    X(YIELD, NOTHING, NOTHING, NOTHING)                                                          \
    X(PARK, NOTHING, NOTHING, NOTHING)                                                           \
    X(TIMER_ARMED, NOTHING, NOTHING, NOTHING)   /* when it is due */                             \
    X(TIMER_OVERDUE, NOTHING, NOTHING, NOTHING)                                                  \
    X(TIMER_DISARMED, NOTHING, NOTHING, NOTHING) /* when it was due */                           \
    X(TIMEOUT, NOTHING, NOTHING, NOTHING)                                                        \
    X(JOB, NOTHING, NOTHING, NOTHING)           /* its response time, how late it is */          \
    X(SEND, QUEUE, NOTHING, NODE)               /* the value or operation, the length */         \
    X(RECV, QUEUE, NOTHING, NODE)                                                                \
    X(DROP, QUEUE, NOTHING, NODE)                                                                \
    X(DROP_OLDEST, QUEUE, NOTHING, NOTHING)                                                      \
    X(CLEAR, QUEUE, NOTHING, NOTHING)                                                            \
    X(LAG, PUBSUB, NOTHING, NOTHING)            /* how many were missed */                       \
    X(SUBSCRIBE, PUBSUB, NOTHING, NOTHING)      /* the length */                                 \
    X(UNSUBSCRIBE, PUBSUB, NOTHING, NOTHING)                                                     \
    X(LOCK, LOCK, NOTHING, NOTHING)                                                              \
    X(UNLOCK, LOCK, NOTHING, NOTHING)                                                            \
    X(PROVIDE, RESOURCE, NOTHING, NOTHING)                                                       \
    X(RESOURCE, RESOURCE, NOTHING, NOTHING)     /* filled */                                     \
    X(GATE, NODE, NODE, RESOURCE)               /* the kind of fault */                          \
    X(FAULT, NODE, NODE, RESOURCE)                                                               \
    X(DEFERRED, NODE, NODE, RESOURCE)                                                            \
    X(INJECT, NODE, NOTHING, NOTHING)           /* the injection */                              \
    X(MARKS, NODE, NOTHING, NOTHING)            /* disabled, held */                             \
    X(STARTED, NODE, NOTHING, NOTHING)                                                           \
    X(RESUMED, NODE, NOTHING, NOTHING)                                                           \
    X(STOPPING, NODE, NOTHING, NOTHING)                                                          \
    X(STOPPED, NODE, NOTHING, NOTHING)                                                           \
    X(EXITED, NODE, NOTHING, NOTHING)                                                            \
    X(STALE, NODE, NOTHING, NOTHING)                                                             \
    X(RECOVERED, NODE, NOTHING, NOTHING)                                                         \
    X(READY, NODE, NOTHING, NOTHING)                                                             \
    X(UNREADY, NODE, NOTHING, NOTHING)                                                           \
    X(BEAT, NODE, NOTHING, NOTHING)                                                              \
    X(BUSY, NODE, NOTHING, NOTHING)                                                              \
    X(IDLE, NODE, NOTHING, NOTHING)                                                              \
    X(DETACHED, NODE, NOTHING, NOTHING)                                                          \
    X(PEND, LINE, NOTHING, NOTHING)             /* coalesced */                                  \
    X(IRQ_ENTER, LINE, NOTHING, NOTHING)                                                         \
    X(IRQ_EXIT, NOTHING, NOTHING, NOTHING)                                                       \
    X(CORE_SLEEP, NOTHING, NOTHING, NOTHING)                                                     \
    X(CORE_WAKE, NOTHING, NOTHING, NOTHING)                                                      \
    X(CRITICAL_ENTER, NOTHING, NOTHING, NOTHING)                                                 \
    X(CRITICAL_EXIT, NOTHING, NOTHING, NOTHING)
// clang-format on

#define WK_RECORD_CODE_(kind, first, second, third) WK_RECORD_##kind,

// Beside the others: addresses; numbers.
typedef enum {
    WK_HOOK_RECORDS(WK_RECORD_CODE_) // then:
    WK_RECORD_BEGIN,                 // ; ticks a second. Always first.
    WK_RECORD_END,
    // Descriptions, which may come at any time.
    WK_RECORD_IS_EXECUTOR,   // it, its line; core, tier
    WK_RECORD_IS_HANDLER,    // its line; core, tier
    WK_RECORD_IS_ALARM,      // its line
    WK_RECORD_IS_DOORBELL,   // its line
    WK_RECORD_IS_TASK,       // it
    WK_RECORD_IS_SIGNAL,     // it
    WK_RECORD_IS_WATCH,      // it
    WK_RECORD_IS_CHANNEL,    // it; capacity, wk_full
    WK_RECORD_IS_PUBSUB,     // the same
    WK_RECORD_IS_MUTEX,      // it
    WK_RECORD_IS_SEMAPHORE,  // it; permits
    WK_RECORD_IS_RESOURCE,   // it; wk_use, provided
    WK_RECORD_IS_SUPERVISOR, // its task, its mailbox
    WK_RECORD_IS_NODE,       // it, its executor; wk_mode, disabled
    WK_RECORD_IS_POOL,       // its first member, its executor; min, disabled
    WK_RECORD_IS_MEMBER,     // the next member of a pool or slot of a resource, the first
    WK_RECORD_DEPENDS,       // node, node; wk_need
    WK_RECORD_USES,          // node, resource; whether it provides it
    WK_RECORD_CODE_COUNT,
} wk_record_code;

typedef struct {
    uint64_t address[WK_RECORD_ADDRESSES], number[WK_RECORD_NUMBERS];
    const char *name;
    wk_record_code code;
    uint8_t core;
} wk_record;

static inline bool wk_record_is_description(wk_record_code code) {
    return code >= WK_RECORD_IS_EXECUTOR;
}

// Keeps a small negative number short: 0, -1, 1, -2 become 0, 1, 2, 3.
static inline uint64_t wk_fold_sign(uint64_t number) {
    return number << 1 ^ -(number >> 63);
}

static inline uint64_t wk_unfold_sign(uint64_t folded) {
    return folded >> 1 ^ -(folded & 1);
}

// CRC-8 with the polynomial 0x07. It starts from WK_CAPTURE_VERSION, so zeros are no record.
static inline uint8_t wk_capture_check(uint8_t check, uint8_t byte) {
    check ^= byte;
    for (int bit = 0; bit < 8; bit++) check = (uint8_t)(check << 1 ^ (check & 0x80 ? 0x07 : 0));
    return check;
}

#endif
