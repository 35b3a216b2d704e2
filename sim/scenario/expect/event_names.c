#include "sim/scenario/expect/event_names.h"

#include <string.h>

constexpr int ACTOR = WK_ANY_TASK | WK_ANY_LINE | WK_IS_WORLD;
constexpr int CAUSE = ACTOR | WK_IS_TIMER | WK_IS_SYSTEM_LINE;
constexpr int ANYTHING = WK_ANY_NAME & ~WK_IS_POOL;

static wk_classes subjects_of(wk_event_kind kind) {
    if (kind >= WK_EVENT_GATE && kind <= WK_EVENT_STATUS) return WK_IS_NODE;
    if (kind >= WK_EVENT_SPAWN && kind <= WK_EVENT_CANCEL) return WK_ANY_TASK;
    switch (kind) {
    case WK_EVENT_SCENARIO:
    case WK_EVENT_END:
    case WK_EVENT_LOST: return WK_IS_WORLD;
    case WK_EVENT_BOOT: return WK_ANY_EXECUTOR;
    case WK_EVENT_PEND:
    case WK_EVENT_IRQ_ENTER:
    case WK_EVENT_IRQ_EXIT: return WK_ANY_LINE | WK_IS_SYSTEM_LINE;
    case WK_EVENT_CORE_SLEEP:
    case WK_EVENT_CORE_WAKE: return WK_IS_CORE;
    case WK_EVENT_SPAN: return WK_IS_SPAN;
    case WK_EVENT_JOB:
    case WK_EVENT_LAG:
    case WK_EVENT_SUBSCRIBE:
    case WK_EVENT_UNSUBSCRIBE:
    case WK_EVENT_TRANSFERRED:
    case WK_EVENT_TRANSFER:
    case WK_EVENT_TIMEOUT:
    case WK_EVENT_WAKER_STORED:
    case WK_EVENT_WAKER_DROPPED:
    case WK_EVENT_TIMER_ARMED:
    case WK_EVENT_TIMER_DISARMED: return WK_ANY_TASK;
    case WK_EVENT_OPERATION: return WK_IS_SUPERVISOR;
    case WK_EVENT_FINDING: return ACTOR | WK_IS_SPAN | WK_IS(WATCHDOG);
    default: return ACTOR;
    }
}

static wk_classes objects_of(wk_event_kind kind) {
    switch (kind) {
    case WK_EVENT_SEND: return WK_ANY_CARRIER | WK_IS(UART);
    case WK_EVENT_CLEAR: return WK_ANY_CARRIER;
    case WK_EVENT_RECV: return WK_ANY_CARRIER | WK_IS(PIN) | WK_IS(UART);
    case WK_EVENT_DROP: return WK_ANY_CARRIER | WK_IS_MAILBOX | WK_IS(UART);
    case WK_EVENT_TRANSMIT: return WK_IS(UART);
    case WK_EVENT_SET: return WK_ANY_VARIABLE;
    case WK_EVENT_LAG:
    case WK_EVENT_SUBSCRIBE:
    case WK_EVENT_UNSUBSCRIBE: return WK_IS(PUBSUB);
    case WK_EVENT_LOCK:
    case WK_EVENT_UNLOCK: return WK_ANY_LOCK;
    case WK_EVENT_FEED: return WK_IS(WATCHDOG);
    case WK_EVENT_TRANSFERRED:
    case WK_EVENT_TRANSFER: return WK_IS(DMA);
    case WK_EVENT_PROVIDE:
    case WK_EVENT_SLOT: return WK_IS(RESOURCE);
    case WK_EVENT_FINDING: return ANYTHING | WK_IS_TEXT;
    default: return ANYTHING;
    }
}

wk_classes wk_field_classes(wk_event_kind kind, const wk_field *field) {
    static const struct {
        const char *name;
        wk_classes classes;
    } fields[] = {
        {"executor", WK_ANY_EXECUTOR},
        {"by", CAUSE},
        {"with", CAUSE},
        {"node", WK_IS_NODE | WK_IS_POOL},
        {"dep", WK_IS_NODE | WK_IS_POOL},
        {"resource", WK_IS(RESOURCE)},
    };
    if (field->member == WK_MEMBER_WHO) return subjects_of(kind);
    if (strcmp(field->name, "object") == 0) return objects_of(kind);
    for (size_t i = 0; i < WK_COUNT_OF(fields); i++)
        if (strcmp(field->name, fields[i].name) == 0) return fields[i].classes;
    return ANYTHING;
}
