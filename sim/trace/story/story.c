#include "sim/trace/story/story.h"

#include "sim/trace/story/phrase.h"

// The machine's own workings are dim, so that what the tasks do stands out.
#define WORKINGS WK_INK_DIM
#define SCHEDULING ""
#define WAKING WK_INK_YELLOW
#define DATA WK_INK_CYAN
#define LIFE WK_INK_GREEN
#define TROUBLE WK_INK_MAGENTA
#define FAILURE WK_INK_RED

// An event's usual sentence; `phrase_for` has those that depend on its fields.
static const struct {
    const char *ink, *phrase;
} lines[WK_EVENT_KIND_COUNT] = {
    [WK_EVENT_SCENARIO] = {WK_INK_BOLD, "the run begins"},
    [WK_EVENT_END] = {WK_INK_BOLD, nullptr},
    [WK_EVENT_LOST] = {TROUBLE, "events came faster than they could be written: $v lost here"},
    [WK_EVENT_BOOT] = {WORKINGS, "executor $w is up"},
    [WK_EVENT_SPAWN] = {LIFE, "$b spawns $w on $o"},
    [WK_EVENT_SPAWN_REFUSED] = {TROUBLE, "$b cannot spawn $w on $o: the spawn is refused"},
    [WK_EVENT_WAKE] = {WAKING, "$b wakes $w"},
    [WK_EVENT_POLL] = {SCHEDULING, "$o polls $w"},
    [WK_EVENT_PENDING] = {SCHEDULING, "$w waits for $O"},
    [WK_EVENT_EXIT] = {LIFE, "$w finishes"},
    [WK_EVENT_CANCEL] = {TROUBLE, "$w is cancelled"},
    [WK_EVENT_PEND] = {WORKINGS, "$b pends interrupt $w"},
    [WK_EVENT_IRQ_ENTER] = {WORKINGS, "interrupt $w begins"},
    [WK_EVENT_IRQ_EXIT] = {WORKINGS, "interrupt $w returns"},
    [WK_EVENT_CORE_SLEEP] = {WORKINGS, "the core has nothing to run, and sleeps"},
    [WK_EVENT_CORE_WAKE] = {WORKINGS, "the core wakes up"},
    [WK_EVENT_JOB] = {DATA, "$w ends a job $t after its tick"},
    [WK_EVENT_SPAN] = {DATA, "span $w closes after $t"},
    [WK_EVENT_SEND] = {DATA, "$w sends $v to $o"},
    [WK_EVENT_RECV] = {DATA, "$w receives $v from $o"},
    [WK_EVENT_DROP] = {TROUBLE, "$w finds $o full, and drops its value $v"},
    [WK_EVENT_SET] = {DATA, "$w sets $o to $v"},
    [WK_EVENT_CLEAR] = {DATA, "$w clears $o"},
    [WK_EVENT_LAG] = {TROUBLE, "$w has fallen behind on $o, and missed $v"},
    [WK_EVENT_SUBSCRIBE] = {WORKINGS, "$w subscribes to $o"},
    [WK_EVENT_UNSUBSCRIBE] = {WORKINGS, "$w unsubscribes from $o"},
    [WK_EVENT_LOCK] = {DATA, "$w locks $o"},
    [WK_EVENT_UNLOCK] = {DATA, "$w unlocks $o"},
    [WK_EVENT_FEED] = {DATA, "$w feeds $o"},
    [WK_EVENT_TRANSFER] = {DATA, "$w starts a $v-byte transfer on $o"},
    [WK_EVENT_TRANSFERRED] = {DATA, "$w finds its transfer on $o done"},
    [WK_EVENT_TRANSMIT] = {DATA, "byte $v leaves $o"},
    [WK_EVENT_TIMEOUT] = {TROUBLE, "$w times out"},
    [WK_EVENT_LOG] = {WK_INK_BOLD, "$w says $q"},
    [WK_EVENT_WAKER_STORED] = {WORKINGS, "$w leaves its waker with $o"},
    [WK_EVENT_WAKER_DROPPED] = {WORKINGS, "$w takes its waker back from $o"},
    [WK_EVENT_TIMER_ARMED] = {WORKINGS, "$w arms a timer, due at $t"},
    [WK_EVENT_TIMER_DISARMED] = {WORKINGS, "$w disarms the timer that was due at $t"},
    [WK_EVENT_CRITICAL_ENTER] = {SCHEDULING, "$w enters a critical section"},
    [WK_EVENT_CRITICAL_EXIT] = {SCHEDULING, "$w leaves a critical section"},
    [WK_EVENT_REQUEST] = {LIFE, "$w asks the supervisor for $d"},
    [WK_EVENT_OPERATION] = {LIFE, "$w carries out $d"},
    [WK_EVENT_GATE] = {WAKING, nullptr},
    [WK_EVENT_FAULT] = {FAILURE, "FAULT $d: "},
    [WK_EVENT_DEFERRED] = {WAKING, "$w stays down until $o is ready"},
    [WK_EVENT_STARTED] = {LIFE, "$w is started"},
    [WK_EVENT_RESUMED] = {LIFE, "$w is resumed"},
    [WK_EVENT_STOPPING] = {LIFE, "$w is asked to stop"},
    [WK_EVENT_STOPPED] = {LIFE, "$w has stopped"},
    [WK_EVENT_EXITED] = {TROUBLE, "$w has exited without being asked to"},
    [WK_EVENT_STALE] = {TROUBLE, "$w is stale: its beat is overdue"},
    [WK_EVENT_RECOVERED] = {LIFE, "$w has recovered: it beats again"},
    [WK_EVENT_READY] = {LIFE, "$w is ready"},
    [WK_EVENT_UNREADY] = {LIFE, "$w is no longer ready"},
    [WK_EVENT_BEAT] = {WORKINGS, "$w beats"},
    [WK_EVENT_BUSY] = {LIFE, "$w is busy"},
    [WK_EVENT_IDLE] = {LIFE, "$w is idle"},
    [WK_EVENT_DETACHED] = {LIFE, "$w detaches from the supervisor"},
    [WK_EVENT_MARKS] = {LIFE, nullptr},
    [WK_EVENT_STATUS] = {WK_INK_BOLD, "$w sets its status to $q"},
    [WK_EVENT_INJECT] = {TROUBLE, nullptr},
    [WK_EVENT_PROVIDE] = {DATA, "$w provides $o"},
    [WK_EVENT_SLOT] = {WORKINGS, "$w empties the slot of $o"},
    [WK_EVENT_FINDING] = {FAILURE, "FINDING $d: "},
};

static const char *const ends[] = {
    [WK_END_DURATION] = "the run ends",
    [WK_END_FINDING] = "the run ends early, on that finding",
    [WK_END_INTERRUPTED] = "the run is interrupted",
};

static const char *const gates[] = {
    [WK_FAULT_EXECUTOR_SLOT_EMPTY] = "$w cannot start until its executor $e is up",
    [WK_FAULT_RESOURCE_MISSING] = "$w cannot start until $b is provided",
    [WK_FAULT_READY_DEP_TIMEOUT] = "$w cannot start until $o is ready",
    [WK_FAULT_SPAWN_FAILED] = "$w cannot start until its last run has stopped",
    [WK_FAULT_SHUTDOWN_TIMEOUT] = "$w has yet to acknowledge its stop",
    [WK_FAULT_RESTART_STORM] = "$w has used up its restart budget",
};

static const char *const injections[] = {
    [WK_INJECT_STALL] = "$w stalls $o: its body is no longer polled",
    [WK_INJECT_WEDGE] = "$w wedges $o: it ignores requests to stop",
    [WK_INJECT_CRASH] = "$w crashes $o",
    [WK_INJECT_HOG] = "$w makes $o hog its executor",
    [WK_INJECT_HEAL] = "$w heals $o",
};

// By `disabled`, then `held`.
static const char *const marks[2][2] = {
    {"$w is neither disabled nor held", "$w is held: a dependency is disabled"},
    {"$w is disabled", "$w is disabled, and held by a disabled dependency"},
};

static const char *pending_phrase(const wk_scenario *scenario, const wk_event *event) {
    const bool serves = event->object == WK_ID_MAILBOX && wk_is_supervisor(scenario, event->who);
    if (event->value != WK_ID_NONE) {
        return serves ? "$w waits for a request and $A" : "$w waits for $O and $A";
    }
    switch (event->object) {
    case WK_ID_YIELD: return "$w yields";
    case WK_ID_PARK: return "$w waits for ever";
    case WK_ID_NOTHING: return "$w waits, but has left its waker nowhere";
    default: return serves ? "$w waits for a request" : nullptr;
    }
}

static const char *wake_phrase(const wk_event *event) {
    if (event->detail) return "$b wakes $w, which is queued already";
    return event->other == event->who ? "$w wakes itself, and goes to the back of the queue"
                                      : nullptr;
}

static const char *drop_phrase(const wk_event *event) {
    if (event->object == WK_ID_MAILBOX) return "$w finds the mailbox full, and drops its request";
    return event->detail ? "$w finds $o full, and drops the oldest value, $v" : nullptr;
}

static const char *uart_phrase(const wk_event *event) {
    switch (event->kind) {
    case WK_EVENT_SEND: return "byte $v arrives at $o, whose FIFO now holds $n";
    case WK_EVENT_RECV: return event->who == WK_ID_WORLD ? "DMA takes byte $v from $o" : nullptr;
    case WK_EVENT_DROP:
        return event->who == WK_ID_WORLD ? "$o overruns, and loses byte $v" : nullptr;
    default: return nullptr;
    }
}

// null for the usual sentence.
static const char *phrase_for(const wk_scenario *scenario, const wk_event *event) {
    const wk_id object = event->object;
    if (wk_is_object_of_kind(scenario, object, WK_OBJECT_UART) && uart_phrase(event)) {
        return uart_phrase(event);
    }
    switch ((wk_event_kind)event->kind) {
    case WK_EVENT_END: return ends[event->detail];
    case WK_EVENT_SPAWN: return event->other ? nullptr : "$w is spawned on $o";
    case WK_EVENT_WAKE: return wake_phrase(event);
    case WK_EVENT_PENDING: return pending_phrase(scenario, event);
    case WK_EVENT_PEND:
        if (event->detail) return "$b pends interrupt $w, which is pending already";
        if (wk_object_named(scenario, event->who))
            return "$w ends its transfer, and pends its interrupt";
        return event->other ? nullptr : "interrupt $w is pended";
    case WK_EVENT_JOB: return event->value ? nullptr : "$w ends a job at its tick";
    case WK_EVENT_SEND:
        if (!wk_is_object_of_kind(scenario, object, WK_OBJECT_CHANNEL)) return nullptr;
        return "$w sends $v to $o, which now holds $n";
    case WK_EVENT_RECV:
        return wk_is_object_of_kind(scenario, object, WK_OBJECT_PIN) ? "$w sees $o at $v" : nullptr;
    case WK_EVENT_DROP: return drop_phrase(event);
    case WK_EVENT_LOCK:
    case WK_EVENT_UNLOCK:
        if (!wk_is_object_of_kind(scenario, object, WK_OBJECT_SEMAPHORE)) return nullptr;
        return event->kind == WK_EVENT_LOCK ? "$w takes a permit of $o"
                                            : "$w returns a permit of $o";
    case WK_EVENT_TIMER_ARMED:
        return event->value == INT64_MAX ? "$w arms a timer that is never due" : nullptr;
    case WK_EVENT_TIMER_DISARMED:
        return event->value == INT64_MAX ? "$w disarms the timer that was never due" : nullptr;
    case WK_EVENT_REQUEST: return object ? "$w asks the supervisor to $d $o" : nullptr;
    case WK_EVENT_OPERATION: return object ? "$w carries out $d $o" : nullptr;
    case WK_EVENT_GATE: return gates[event->detail];
    case WK_EVENT_MARKS: return marks[event->detail != 0][event->other != 0];
    case WK_EVENT_INJECT: return injections[event->detail];
    case WK_EVENT_SLOT: return event->detail ? "$w fills the slot of $o" : nullptr;
    default: return nullptr;
    }
}

void wk_story_append_sentence(const wk_scenario *scenario, const wk_event *event, GString *out) {
    const char *special = phrase_for(scenario, event);
    wk_phrase_append(scenario, event, special ? special : lines[event->kind].phrase, out);
    if (event->kind == WK_EVENT_FINDING || event->kind == WK_EVENT_FAULT) {
        wk_story_append_explanation(scenario, event, out);
    } else if (event->kind == WK_EVENT_SCENARIO && scenario->title[0] != '\0') {
        wk_put(out, ": ");
        wk_put_text(out, scenario->title);
    }
}

void wk_story_append_line(const wk_scenario *scenario, const wk_event *event, wk_style style,
                          GString *out) {
    char place[] = " coreN ";
    place[strlen(" core")] = (char)('0' + event->core);
    wk_put_ink(out, style, WK_INK_DIM);
    wk_put_clock(out, event->t);
    wk_put_bytes(out, event->core == WK_NO_CORE ? "       " : place, sizeof place - 1);
    wk_put_ink(out, style, WK_INK_OFF);
    wk_put_ink(out, style, lines[event->kind].ink);
    wk_story_append_sentence(scenario, event, out);
    wk_put_ink(out, style, WK_INK_OFF);
}
