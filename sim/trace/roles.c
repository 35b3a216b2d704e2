#include "sim/trace/roles.h"

#include "sim/trace/phrase.h"

typedef enum {
    ABSENT = 1 << 0,
    BUILTIN = 1 << 1,
    CORE = 1 << 2,
    EXECUTOR = 1 << 3,
    HANDLER = 1 << 4,
    OBJECT = 1 << 5,
    NODE = 1 << 6,
    OTHER_TASK = 1 << 7,
    POOL = 1 << 8,
    SPAN = 1 << 9,
    TEXT = 1 << 10,

    TASK = NODE | OTHER_TASK,
    ACTOR = BUILTIN | HANDLER | OBJECT | TASK | EXECUTOR | CORE,
    ANY_TEXT = ACTOR | POOL | SPAN | TEXT,
} roles;

static roles role_of(const wk_scenario *scenario, wk_id id) {
    switch (scenario->symbols[id].role) {
    case WK_ROLE_BUILTIN: return id == WK_ID_NONE ? ABSENT : BUILTIN;
    case WK_ROLE_CORE: return CORE;
    case WK_ROLE_EXECUTOR: return EXECUTOR;
    case WK_ROLE_IRQ: return HANDLER;
    case WK_ROLE_OBJECT: return OBJECT;
    case WK_ROLE_TASK: return wk_group_of(scenario, id) ? NODE : OTHER_TASK;
    case WK_ROLE_POOL: return POOL;
    case WK_ROLE_SPAN: return SPAN;
    default: return TEXT;
    }
}

typedef struct {
    roles who, object;
} cast;

static cast cast_of_finding(wk_finding_kind kind) {
    switch (kind) {
    case WK_FINDING_RACE: return (cast){ACTOR, OBJECT};
    case WK_FINDING_LOST_WAKE: return (cast){TASK, EXECUTOR};
    case WK_FINDING_DEADLINE_MISS: return (cast){TASK | SPAN, ABSENT};
    case WK_FINDING_DEADLOCK:
    case WK_FINDING_MASKED_HANG: return (cast){TASK, OBJECT};
    case WK_FINDING_WATCHDOG_RESET: return (cast){OBJECT, ABSENT};
    case WK_FINDING_ASSERT: return (cast){ACTOR, ANY_TEXT};
    default: return (cast){ACTOR, ABSENT};
    }
}

static cast cast_of(const wk_event *event) {
    switch ((wk_event_kind)event->kind) {
    case WK_EVENT_SCENARIO:
    case WK_EVENT_END:
    case WK_EVENT_LOST: return (cast){BUILTIN, ABSENT};
    case WK_EVENT_BOOT: return (cast){EXECUTOR, ABSENT};
    case WK_EVENT_SPAWN:
    case WK_EVENT_SPAWN_REFUSED:
    case WK_EVENT_POLL: return (cast){TASK, EXECUTOR};
    case WK_EVENT_WAKE:
    case WK_EVENT_PENDING:
    case WK_EVENT_EXIT:
    case WK_EVENT_CANCEL:
    case WK_EVENT_JOB:
    case WK_EVENT_WAKER_STORED:
    case WK_EVENT_WAKER_DROPPED:
    case WK_EVENT_TIMER_ARMED:
    case WK_EVENT_TIMER_DISARMED: return (cast){TASK, OBJECT | BUILTIN | ABSENT};
    case WK_EVENT_PEND:
    case WK_EVENT_IRQ_ENTER:
    case WK_EVENT_IRQ_EXIT: return (cast){HANDLER | OBJECT | EXECUTOR | BUILTIN, ABSENT};
    case WK_EVENT_CORE_SLEEP:
    case WK_EVENT_CORE_WAKE: return (cast){CORE, ABSENT};
    case WK_EVENT_SPAN: return (cast){SPAN, ABSENT};
    case WK_EVENT_DROP: return (cast){ACTOR, OBJECT | BUILTIN};
    case WK_EVENT_LOG:
    case WK_EVENT_STATUS: return (cast){ACTOR, ANY_TEXT};
    case WK_EVENT_REQUEST:
    case WK_EVENT_OPERATION:
    case WK_EVENT_INJECT: return (cast){ACTOR, NODE | POOL | ABSENT};
    case WK_EVENT_FINDING: return cast_of_finding(event->detail);
    default: break;
    }
    const bool is_of_node = event->kind >= WK_EVENT_GATE && event->kind <= WK_EVENT_MARKS;
    return is_of_node ? (cast){NODE, NODE | POOL | ABSENT} : (cast){ACTOR, OBJECT};
}

bool wk_role_suits(const wk_scenario *scenario, const wk_event *event, wk_member member, wk_id id) {
    roles allowed = ACTOR | ABSENT;
    if (member == WK_MEMBER_WHO) allowed = cast_of(event).who;
    if (member == WK_MEMBER_OBJECT) allowed = cast_of(event).object;
    return (role_of(scenario, id) & allowed) != 0;
}
