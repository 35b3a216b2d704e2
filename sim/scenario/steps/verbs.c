// Every step: its verb, its other keys, and whether it waits.
#include "sim/scenario/read/keys.h"

static const char *const missed_policies[] = {WK_MISSED_POLICIES(WK_WORD_TEXT) nullptr};
const char *const wk_pin_event_names[] = {WK_PIN_EVENTS(WK_WORD_TEXT) nullptr};

// clang-format off
#define WK_FILLED wk_step
#define FORM(verb, variant, waits, name, ...) \
    {WK_STEP_##verb, variant, WK_WAITS_##waits, WK_SHAPE("the step \"" name "\"", __VA_ARGS__)}
#define STEP(verb, waits, ...) FORM(verb, 0, waits, __VA_ARGS__)

#define ON(what) WK_AS(TARGET, target), .classes = (what)
#define A_NODE ON(WK_IS_NODE | WK_IS_POOL)
#define AN_INT32 .least = INT32_MIN, .most = INT32_MAX
#define DO(help) {"do", help, WK_AS(STEPS, body), .required = true}
#define ELSE(help) {"else", help, WK_AS(STEPS, otherwise)}
#define TRY ELSE("the steps to take instead, where it would wait")
#define SCALE {"scale", "a value to multiply the time by", WK_AS(VALUE, value), .most = INT32_MAX, .initial = 1}
#define TIMES {"times", "how many passes it makes", WK_AS(NUMBER, count), .ranged = true, .most = INT64_MAX, .initial = WK_ENDLESS}

#define BARE(verb, waits, name, help) STEP(verb, waits, name, {name, help, .type = WK_KEY_TRUE})
#define MARK(verb, name, help) STEP(verb, NEVER, name, {name, help, A_NODE, .may_be_bare = true})
#define ACT(verb, name, what, help) STEP(verb, NEVER, name, {name, help, ON(what)})
#define ASK(operation, name, help) FORM(REQUEST, WK_OP_##operation, IF_ALLOWED, name, {name, help, .type = WK_KEY_TRUE})
#define ASK_FOR(operation, name, help) FORM(REQUEST, WK_OP_##operation, IF_ALLOWED, name, {name, help, A_NODE})
#define FAULT(injection, name, help) FORM(INJECT, WK_INJECT_##injection, NEVER, name, {name, help, A_NODE})

const wk_step_form wk_step_forms[] = {
    STEP(WORK, NEVER, "work",
        {"work", "how long to use the CPU", WK_AS(TIME, time), .ranged = true, .endless = "forever"},
        SCALE),
    STEP(SLEEP, ALWAYS, "sleep",
        {"sleep", "how long to wait", WK_AS(TIME, time), .ranged = true},
        SCALE),
    STEP(EVERY, ALWAYS, "every",
        {"every", "the period of a ticker", WK_AS(TIME, time), .least = 1},
        TIMES,
        {"missed", "what follows a tick that came a whole period late", WK_AS(WORD, missed), .words = missed_policies},
        {"from", "the time of a tick, counted from boot", WK_AS(TIME, from), .initial = WK_NEVER},
        {"deadline", "how long after its tick a pass must end", WK_AS(TIME, deadline), .initial = WK_NEVER},
        DO("the steps for each tick")),
    BARE(YIELD, ALWAYS, "yield", "go to the back of the run queue"),
    BARE(PARK, ALWAYS, "park", "wait for ever"),
    STEP(SEND, IF_ALLOWED, "send",
        {"send", "where to send a value", ON(WK_ANY_CARRIER | WK_IS(UART))},
        {"value", "the value to send", WK_AS(VALUE, value), AN_INT32, .ranged = true, .initial = 1},
        {"text", "the bytes that an event sends to a uart, in place of a value", WK_AS(MESSAGE, into)},
        TRY),
    STEP(RECV, WITHOUT_ELSE, "recv",
        {"recv", "what to receive from, or the pin to wait on", ON(WK_ANY_CARRIER | WK_IS(PIN) | WK_IS(UART))},
        {"into", "the var that gets the value", WK_AS(TARGET, into), .classes = WK_IS(VAR)},
        {"until", "the level or edge of a pin to wait for", WK_AS(WORD, until), .words = wk_pin_event_names},
        {"forget_waker", "whether it looks at each poll but joins no wait list", WK_AS(BOOL, forget_waker)},
        TRY),
    STEP(LOCK, WITHOUT_ELSE, "lock",
        {"lock", "the mutex or semaphore to hold", ON(WK_ANY_LOCK)},
        DO("the steps to take while holding it"),
        TRY),
    STEP(SELECT, ALWAYS, "select",
        {"select", "lists of steps whose first steps race", .type = WK_KEY_ARMS}),
    STEP(JOIN, ALWAYS, "join",
        {"join", "lists of steps to take side by side", .type = WK_KEY_ARMS}),
    STEP(TIMEOUT, ALWAYS, "timeout",
        {"timeout", "how long the steps may take", WK_AS(TIME, time)},
        DO("the steps to cancel when the time is up"),
        ELSE("the steps to take if the time ran out")),
    STEP(TRANSFER, ALWAYS, "transfer",
        {"transfer", "the dma to start and wait for", ON(WK_IS(DMA))},
        {"bytes", "how many bytes to move", WK_AS(NUMBER, count), .ranged = true, .most = UINT32_MAX, .required = true},
        {"from", "the uart that the bytes come from", WK_AS(TARGET, into), .classes = WK_IS(UART)}),

    STEP(CRITICAL, NEVER, "critical",
        {"critical", "steps to take with interrupts held back", WK_AS(STEPS, body)}),
    STEP(LOOP, NEVER, "loop",
        {"loop", "steps to repeat", WK_AS(STEPS, body)},
        TIMES),
    BARE(BREAK, NEVER, "break", "leave the innermost loop or ticker"),
    BARE(EXIT, NEVER, "exit", "end this script"),
    STEP(IF, NEVER, "if",
        {"if", "a condition, such as \"x <= 3\"", WK_AS(CONDITION, condition)},
        DO("the steps to take if it holds"),
        ELSE("the steps to take if it does not")),
    STEP(CHANCE, NEVER, "chance",
        {"chance", "a probability, in percent", WK_AS(NUMBER, count), .places = 7, .most = 1'000'000'000},
        DO("the steps to take that often"),
        ELSE("the steps to take otherwise")),
    STEP(SET, NEVER, "set",
        {"set", "the var or pin to write", ON(WK_ANY_VARIABLE)},
        {"to", "its new value", WK_AS(VALUE, value), AN_INT32, .required = true}),
    STEP(ADD, NEVER, "add",
        {"add", "the var to read, add to and write back", ON(WK_IS(VAR))},
        {"by", "the value to add", WK_AS(VALUE, value), AN_INT32, .initial = 1},
        {"takes", "the work between the read and the write", WK_AS(TIME, time)}),
    ACT(TOGGLE, "toggle", WK_IS(PIN), "the pin to invert"),
    ACT(CLEAR, "clear", WK_ANY_CARRIER, "what to empty"),
    STEP(ASSERT, NEVER, "assert",
        {"assert", "a condition that ends the run if it is false", WK_AS(CONDITION, condition)}),
    STEP(LOG, NEVER, "log",
        {"log", "text for the trace", WK_AS(MESSAGE, target)}),
    ACT(SPAWN, "spawn", WK_IS_TASK, "the task to spawn"),
    ACT(CANCEL, "cancel", WK_IS_TASK, "the task to cancel"),
    ACT(WAKE, "wake", WK_ANY_TASK | WK_IS_POOL, "the task to wake"),
    ACT(RAISE, "raise", WK_IS_HANDLER, "the handler to pend"),
    STEP(FEED, NEVER, "feed",
        {"feed", "the watchdog to feed", ON(WK_IS(WATCHDOG))},
        {"if_fresh", "whether to feed it only while no node is past its beat timeout", WK_AS(BOOL, if_fresh)}),

    MARK(READY, "ready", "say that a node is ready"),
    MARK(UNREADY, "unready", "say that a node is no longer ready"),
    MARK(BEAT, "beat", "say that a node is alive"),
    MARK(BUSY, "busy", "tell its pool that a member is busy"),
    MARK(IDLE, "idle", "tell its pool that a member is idle"),
    MARK(DETACH, "detach", "take a node out of every later operation"),
    STEP(STATUS, NEVER, "status",
        {"status", "this node's status line", WK_AS(MESSAGE, target)}),
    ACT(PROVIDE, "provide", WK_IS(RESOURCE), "the resource whose slot to fill"),

    ASK(START, "start", "start every node that is not running"),
    ASK(RESPAWN_TERMINATE, "respawn_terminate", "start the terminate nodes"),
    ASK(RESUME_PAUSABLE, "resume_pausable", "resume the parked nodes"),
    ASK(TEARDOWN, "teardown", "stop every node"),
    ASK(TEARDOWN_CONTINUE, "teardown_continue", "stop every node, even past one that times out"),
    ASK_FOR(START_NODE, "start_node", "the node to start, alone"),
    ASK_FOR(STOP_NODE, "stop_node", "the node to stop, alone"),
    ASK_FOR(RESUME_NODE, "resume_node", "the parked node to resume, alone"),
    ASK_FOR(ACTIVATE, "activate", "the node to enable and start, with its dependencies"),
    ASK_FOR(DEACTIVATE, "deactivate", "the node to disable and stop, with its dependents"),
    ASK_FOR(RESTART, "restart", "the node to stop and start, with its dependents"),

    FAULT(STALL, "stall", "the node whose body is no longer polled"),
    FAULT(WEDGE, "wedge", "the node that ignores a stop"),
    FAULT(CRASH, "crash", "the node whose body is cancelled"),
    FAULT(HEAL, "heal", "the node whose stall or wedge ends"),
    FORM(INJECT, WK_INJECT_HOG, NEVER, "hog",
        {"hog", "the node that keeps its executor busy", A_NODE},
        {"for", "how long it does so", WK_AS(TIME, time), .required = true}),
};
// clang-format on

const size_t wk_step_form_count = WK_COUNT_OF(wk_step_forms);

const wk_step_form *wk_step_form_of(const wk_step *step) {
    unsigned variant = 0;
    if (step->verb == WK_STEP_REQUEST) variant = step->operation;
    if (step->verb == WK_STEP_INJECT) variant = step->injection;
    const wk_step_form *form = wk_step_forms;
    while (form->verb != step->verb || form->variant != variant) form++;
    return form;
}
