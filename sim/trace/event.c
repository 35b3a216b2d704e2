#include "sim/trace/event.h"

const char *const wk_event_names[] = {WK_EVENT_KINDS(WK_WORD_TEXT) nullptr};

static const char *const end_reasons[] = {WK_END_REASONS(WK_WORD_TEXT) nullptr};
static const char *const operations[] = {WK_OPERATIONS(WK_WORD_TEXT) nullptr};
static const char *const faults[] = {WK_FAULT_KINDS(WK_WORD_TEXT) nullptr};
static const char *const injections[] = {WK_INJECTIONS(WK_WORD_TEXT) nullptr};
static const char *const findings[] = {WK_FINDING_KINDS(WK_WORD_TEXT) nullptr};

// clang-format off
#define FIELD(name, type, member) {name, WK_FIELD_##type, WK_MEMBER_##member, nullptr}
#define WORD(name, words) {name, WK_FIELD_WORD, WK_MEMBER_DETAIL, words}
#define LIST(...) {(const wk_field[]){__VA_ARGS__}, WK_COUNT_OF(((const wk_field[]){__VA_ARGS__}))}
// clang-format on

#define BARE LIST(FIELD("who", NAME, WHO), FIELD("core", CORE, CORE))
#define WITH(...) LIST(FIELD("who", NAME, WHO), FIELD("core", CORE, CORE), __VA_ARGS__)

#define THE_OBJECT FIELD("object", NAME, OBJECT)
#define THE_VALUE FIELD("value", NUMBER, VALUE)
#define EXECUTOR FIELD("executor", NAME, OBJECT)
#define BY FIELD("by", NAME, OTHER)
#define COALESCED FIELD("coalesced", BOOL, DETAIL)
#define LENGTH FIELD("length", NUMBER, OTHER)
#define NODE FIELD("node", NAME, OBJECT)
#define DEP FIELD("dep", NAME, OBJECT)

const wk_event_shape wk_event_shapes[] = {
    [WK_EVENT_SCENARIO] = BARE,
    [WK_EVENT_END] = WITH(WORD("reason", end_reasons)),
    [WK_EVENT_LOST] = WITH(FIELD("events", NUMBER, VALUE)),
    [WK_EVENT_BOOT] = BARE,
    [WK_EVENT_SPAWN] = WITH(EXECUTOR, BY),
    [WK_EVENT_SPAWN_REFUSED] = WITH(EXECUTOR, BY),
    [WK_EVENT_WAKE] = WITH(BY, COALESCED),
    [WK_EVENT_POLL] = WITH(EXECUTOR),
    [WK_EVENT_PENDING] =
        WITH(FIELD("on", NAME, OBJECT), FIELD("also_on", NAME, VALUE), FIELD("step", STEP, OTHER)),
    [WK_EVENT_EXIT] = BARE,
    [WK_EVENT_CANCEL] = BARE,
    [WK_EVENT_PEND] = WITH(BY, COALESCED),
    [WK_EVENT_IRQ_ENTER] = BARE,
    [WK_EVENT_IRQ_EXIT] = BARE,
    [WK_EVENT_CORE_SLEEP] = BARE,
    [WK_EVENT_CORE_WAKE] = BARE,
    [WK_EVENT_JOB] = WITH(FIELD("response_ns", NS, VALUE)),
    [WK_EVENT_SPAN] = WITH(FIELD("length_ns", NS, VALUE)),
    [WK_EVENT_SEND] = WITH(THE_OBJECT, THE_VALUE, LENGTH),
    [WK_EVENT_RECV] = WITH(THE_OBJECT, THE_VALUE, LENGTH),
    [WK_EVENT_DROP] = WITH(THE_OBJECT, THE_VALUE, LENGTH, FIELD("oldest", BOOL, DETAIL)),
    [WK_EVENT_SET] = WITH(THE_OBJECT, THE_VALUE),
    [WK_EVENT_CLEAR] = WITH(THE_OBJECT),
    [WK_EVENT_LAG] = WITH(THE_OBJECT, FIELD("missed", NUMBER, VALUE)),
    [WK_EVENT_SUBSCRIBE] = WITH(THE_OBJECT, LENGTH),
    [WK_EVENT_UNSUBSCRIBE] = WITH(THE_OBJECT, LENGTH),
    [WK_EVENT_LOCK] = WITH(THE_OBJECT),
    [WK_EVENT_UNLOCK] = WITH(THE_OBJECT),
    [WK_EVENT_FEED] = WITH(THE_OBJECT),
    [WK_EVENT_TRANSFER] = WITH(THE_OBJECT, FIELD("bytes", NUMBER, VALUE)),
    [WK_EVENT_TRANSFERRED] = WITH(THE_OBJECT, FIELD("bytes", NUMBER, VALUE)),
    [WK_EVENT_TRANSMIT] = WITH(THE_OBJECT, THE_VALUE),
    [WK_EVENT_TIMEOUT] = BARE,
    [WK_EVENT_LOG] = WITH(FIELD("text", TEXT, OBJECT)),
    [WK_EVENT_WAKER_STORED] = WITH(THE_OBJECT),
    [WK_EVENT_WAKER_DROPPED] = WITH(THE_OBJECT),
    [WK_EVENT_TIMER_ARMED] = WITH(FIELD("due_ns", NS, VALUE)),
    [WK_EVENT_TIMER_DISARMED] = WITH(FIELD("due_ns", NS, VALUE)),
    [WK_EVENT_CRITICAL_ENTER] = BARE,
    [WK_EVENT_CRITICAL_EXIT] = BARE,
    [WK_EVENT_REQUEST] = WITH(WORD("operation", operations), NODE),
    [WK_EVENT_OPERATION] = WITH(WORD("operation", operations), NODE),
    [WK_EVENT_GATE] = WITH(WORD("kind", faults), DEP, FIELD("resource", NAME, OTHER)),
    [WK_EVENT_FAULT] = WITH(WORD("kind", faults), DEP, FIELD("resource", NAME, OTHER)),
    [WK_EVENT_DEFERRED] = WITH(DEP),
    [WK_EVENT_STARTED] = BARE,
    [WK_EVENT_RESUMED] = BARE,
    [WK_EVENT_STOPPING] = BARE,
    [WK_EVENT_STOPPED] = BARE,
    [WK_EVENT_EXITED] = BARE,
    [WK_EVENT_STALE] = BARE,
    [WK_EVENT_RECOVERED] = BARE,
    [WK_EVENT_READY] = BARE,
    [WK_EVENT_UNREADY] = BARE,
    [WK_EVENT_BEAT] = BARE,
    [WK_EVENT_BUSY] = BARE,
    [WK_EVENT_IDLE] = BARE,
    [WK_EVENT_DETACHED] = BARE,
    [WK_EVENT_MARKS] = WITH(FIELD("disabled", BOOL, DETAIL), FIELD("held", BOOL, OTHER)),
    [WK_EVENT_STATUS] = WITH(FIELD("text", TEXT, OBJECT)),
    [WK_EVENT_INJECT] = WITH(WORD("kind", injections), NODE),
    [WK_EVENT_PROVIDE] = WITH(THE_OBJECT),
    [WK_EVENT_SLOT] =
        WITH(THE_OBJECT, FIELD("filled", BOOL, DETAIL), FIELD("member", NUMBER, OTHER)),
    [WK_EVENT_FINDING] = WITH(WORD("kind", findings), THE_OBJECT, FIELD("with", NAME, OTHER),
                              FIELD("amount_ns", NS, VALUE), FIELD("text", EXPLANATION, DETAIL)),
};
