#include "sim/judge/ledger/ledger.h"

#include "sim/judge/ledger/routine.h"
#include "sim/trace/story/phrase.h"

// A resource has one slot, or one for each member of the largest pool that takes it.
static void open_slots(wk_ledger *ledger, const wk_object_decl *resource, uint32_t count) {
    wk_object_account *account = &ledger->objects[resource->id];
    if (!account->filled) account->filled = g_array_new(FALSE, FALSE, sizeof(bool));
    while (account->filled->len < count) g_array_append_val(account->filled, resource->provided);
}

static void open_group(wk_ledger *ledger, const wk_group_decl *group) {
    for (uint32_t i = 0; i < group->max; i++) {
        ledger->nodes[group->first_node + i].disabled = group->disabled;
    }
    for (uint32_t i = 0; i < group->resource_count; i++) {
        const wk_object_decl *resource = &ledger->scenario->objects[group->resources[i]];
        if (resource->use != WK_USE_SHARED) open_slots(ledger, resource, group->max);
    }
}

void wk_ledger_init(wk_ledger *ledger, const wk_scenario *scenario) {
    *ledger = (wk_ledger){
        .scenario = scenario,
        .actors = g_new0(wk_actor_account, scenario->symbol_count),
        .objects = g_new0(wk_object_account, scenario->symbol_count),
        .nodes = g_new0(wk_node_account, scenario->node_count),
        .spans = g_new0(wk_span_account, scenario->span_count),
    };
    for (uint32_t i = 0; i < scenario->object_count; i++) {
        const wk_object_decl *object = &scenario->objects[i];
        ledger->objects[object->id].value = object->value;
        ledger->objects[object->id].is_signal = object->kind == WK_OBJECT_SIGNAL;
        if (object->kind == WK_OBJECT_RESOURCE) open_slots(ledger, object, 1);
    }
    for (uint32_t i = 0; i < scenario->group_count; i++) open_group(ledger, &scenario->groups[i]);
}

void wk_ledger_clear(wk_ledger *ledger) {
    const wk_scenario *scenario = ledger->scenario;
    for (wk_id id = 0; id < scenario->symbol_count; id++) g_free(ledger->actors[id].claims);
    for (uint32_t i = 0; i < scenario->object_count; i++) {
        g_clear_pointer(&ledger->objects[scenario->objects[i].id].filled, g_array_unref);
    }
    g_free(ledger->actors);
    g_free(ledger->objects);
    g_free(ledger->nodes);
    g_free(ledger->spans);
}

static void add_claim(wk_actor_account *actor, const wk_event *event, bool held) {
    if (actor->claim_count == actor->claim_room) {
        actor->claim_room = 2 * actor->claim_room + 1;
        actor->claims = g_renew(wk_claim, actor->claims, actor->claim_room);
    }
    actor->claims[actor->claim_count++] =
        (wk_claim){.since = event->t, .object = event->object, .held = held};
}

static void measure_claim(wk_ledger *ledger, const wk_claim *claim, wk_time now) {
    wk_object_account *object = &ledger->objects[claim->object];
    wk_raise_to(claim->held ? &object->max_hold_ns : &object->max_wait_ns, now - claim->since);
}

// Waits are served oldest first, and nested locks are released newest first.
static void end_claim(wk_ledger *ledger, const wk_event *event, bool held) {
    wk_actor_account *actor = &ledger->actors[event->who];
    const uint32_t count = actor->claim_count;
    for (uint32_t tried = 0; tried < count; tried++) {
        const uint32_t i = held ? count - 1 - tried : tried;
        if (actor->claims[i].object != event->object || actor->claims[i].held != held) continue;
        measure_claim(ledger, &actor->claims[i], event->t);
        actor->claim_count--;
        for (uint32_t j = i + 1; j < count; j++) actor->claims[j - 1] = actor->claims[j];
        return;
    }
}

static void set_length(wk_object_account *object, uint32_t length) {
    object->length = length;
    object->max_length = MAX(object->max_length, length);
}

static void record_object(wk_ledger *ledger, const wk_event *event) {
    wk_object_account *object = &ledger->objects[event->object];
    switch (event->kind) {
    case WK_EVENT_SEND:
        object->sent++;
        object->value = event->value;
        object->overwritten += object->is_signal && object->length > 0;
        set_length(object, object->is_signal ? 1 : event->other);
        end_claim(ledger, event, false);
        break;
    case WK_EVENT_RECV:
        object->received++;
        set_length(object, object->is_signal ? 0 : event->other);
        end_claim(ledger, event, false);
        break;
    case WK_EVENT_DROP:
        object->dropped++;
        set_length(object, event->other);
        break;
    case WK_EVENT_CLEAR: set_length(object, 0); break;
    case WK_EVENT_SUBSCRIBE:
    case WK_EVENT_UNSUBSCRIBE: set_length(object, event->other); break;
    case WK_EVENT_SET: object->value = event->value; break;
    case WK_EVENT_LOCK:
        object->holder = event->who;
        end_claim(ledger, event, false);
        add_claim(&ledger->actors[event->who], event, true);
        break;
    case WK_EVENT_UNLOCK:
        object->holder = WK_ID_NONE;
        end_claim(ledger, event, true);
        break;
    case WK_EVENT_SLOT:
        if (object->filled && event->other < object->filled->len) {
            g_array_index(object->filled, bool, event->other) = event->detail != 0;
        }
        break;
    default: break;
    }
}

static void record_node(wk_ledger *ledger, const wk_event *event) {
    const wk_scenario *scenario = ledger->scenario;
    wk_node_account *node = &ledger->nodes[scenario->tasks[wk_index(scenario, event->who)].node];
    const bool pauses = wk_group_of(scenario, event->who)->mode == WK_MODE_PAUSE;
    switch (event->kind) {
    case WK_EVENT_STARTED:
        node->starts++;
        node->state = WK_NODE_RUNNING;
        break;
    case WK_EVENT_RESUMED: node->state = WK_NODE_RUNNING; break;
    case WK_EVENT_STOPPING: node->state = WK_NODE_STOPPING; break;
    case WK_EVENT_STOPPED: node->state = pauses ? WK_NODE_PARKED : WK_NODE_DOWN; break;
    case WK_EVENT_EXITED: node->state = WK_NODE_EXITED; break;
    case WK_EVENT_DETACHED: node->detached = true; break;
    case WK_EVENT_MARKS:
        node->disabled = event->detail != 0;
        node->held = event->other != 0;
        break;
    default: break;
    }
}

// A task that starves, or a lock that is never released, must not look harmless for it.
static void close_ledger(wk_ledger *ledger, const wk_event *end) {
    ledger->end = end->t;
    ledger->end_reason = end->detail;
    for (wk_core_account *core = ledger->cores; core < ledger->cores + WK_MAX_CORES; core++) {
        const uint32_t depth = core->depth;
        while (core->depth > 0) wk_ledger_bill_innermost(ledger, core, end->t);
        core->depth = depth; // the summary says what was running
        wk_ledger_end_sleep(core, end->t);
    }
    for (wk_id id = 0; id < ledger->scenario->symbol_count; id++) {
        wk_actor_account *actor = &ledger->actors[id];
        if (actor->queued) wk_raise_to(&actor->max_latency_ns, end->t - actor->queued_at);
        for (uint32_t i = 0; i < actor->claim_count; i++) {
            measure_claim(ledger, &actor->claims[i], end->t);
        }
    }
}

void wk_ledger_record(wk_ledger *ledger, const wk_event *event) {
    if (wk_ledger_record_routine(ledger, wk_ledger_core(ledger, event->core), event)) return;
    switch (event->kind) {
    case WK_EVENT_WAKER_STORED: add_claim(&ledger->actors[event->who], event, false); break;
    case WK_EVENT_TRANSFERRED:
    case WK_EVENT_WAKER_DROPPED: end_claim(ledger, event, false); break;
    case WK_EVENT_SEND:
    case WK_EVENT_RECV:
    case WK_EVENT_DROP:
    case WK_EVENT_CLEAR:
    case WK_EVENT_SUBSCRIBE:
    case WK_EVENT_UNSUBSCRIBE:
    case WK_EVENT_SET:
    case WK_EVENT_LOCK:
    case WK_EVENT_UNLOCK:
    case WK_EVENT_SLOT: record_object(ledger, event); break;
    case WK_EVENT_STARTED:
    case WK_EVENT_RESUMED:
    case WK_EVENT_STOPPING:
    case WK_EVENT_STOPPED:
    case WK_EVENT_EXITED:
    case WK_EVENT_DETACHED:
    case WK_EVENT_MARKS: record_node(ledger, event); break;
    case WK_EVENT_END: close_ledger(ledger, event); break;
    default: break;
    }
}

const wk_open_run *wk_ledger_open_poll(const wk_ledger *ledger, wk_id task) {
    for (uint8_t i = 0; i < ledger->scenario->core_count; i++) {
        for (uint32_t level = 0; level < ledger->cores[i].depth; level++) {
            const wk_open_run *run = &ledger->cores[i].stack[level];
            if (run->who == task) return run;
        }
    }
    return nullptr;
}
