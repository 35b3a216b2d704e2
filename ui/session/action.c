#include "ui/session/action.h"

#include "sim/trace/text.h"
#include "ui/record/state.h"

constexpr int HOG_NS = 100 * 1000 * 1000;

typedef enum {
    ON_IRQ,
    ON_QUEUE,
    ON_PIN,
    ON_VAR,
    ON_RESOURCE,
    ON_TASK,
    ON_NODE,
    ON_ALL
} target_kind;

struct wk_action_kind {
    const char *key, *word, *hint;
    target_kind target;
    wk_verb verb;
    int detail; // the step's operation or injection
};

static const wk_action_kind kinds[] = {
    {"raise", "raise", "pend this interrupt", ON_IRQ, WK_STEP_RAISE, 0},
    {"send", "send", "type a number to send another", ON_QUEUE, WK_STEP_SEND, 0},
    {"toggle", "toggle", "flip this pin", ON_PIN, WK_STEP_TOGGLE, 0},
    {"set", "set", "type a number to set another", ON_VAR, WK_STEP_SET, 0},
    {"provide", "provide", "fill this resource's slot", ON_RESOURCE, WK_STEP_PROVIDE, 0},
    {"wake", "wake", "call its waker", ON_TASK, WK_STEP_WAKE, 0},
    {"spawn", "spawn", "start it, if it is not alive", ON_TASK, WK_STEP_SPAWN, 0},
    {"cancel", "cancel", "end it, with its clean-up", ON_TASK, WK_STEP_CANCEL, 0},
    {"start_node", "start", "this node alone", ON_NODE, WK_STEP_REQUEST, WK_OP_START_NODE},
    {"stop_node", "stop", "this node alone", ON_NODE, WK_STEP_REQUEST, WK_OP_STOP_NODE},
    {"restart", "restart", "with its dependents", ON_NODE, WK_STEP_REQUEST, WK_OP_RESTART},
    {"activate", "activate", "start it with its dependencies", ON_NODE, WK_STEP_REQUEST,
     WK_OP_ACTIVATE},
    {"deactivate", "deactivate", "keep it and its dependents down", ON_NODE, WK_STEP_REQUEST,
     WK_OP_DEACTIVATE},
    {"crash", "crash", "fault: it exits unasked", ON_NODE, WK_STEP_INJECT, WK_INJECT_CRASH},
    {"stall", "stall", "fault: it is no longer polled", ON_NODE, WK_STEP_INJECT, WK_INJECT_STALL},
    {"wedge", "wedge", "fault: it ignores a stop", ON_NODE, WK_STEP_INJECT, WK_INJECT_WEDGE},
    {"hog", "hog", "fault: it keeps the CPU for 100ms", ON_NODE, WK_STEP_INJECT, WK_INJECT_HOG},
    {"heal", "heal", "end a stall or a wedge", ON_NODE, WK_STEP_INJECT, WK_INJECT_HEAL},
    {"teardown", "teardown", "stop every node", ON_ALL, WK_STEP_REQUEST, WK_OP_TEARDOWN},
    {"start", "start", "start every node", ON_ALL, WK_STEP_REQUEST, WK_OP_START},
};

static bool object_suits(const wk_object_decl *object, target_kind target) {
    switch (object->kind) {
    case WK_OBJECT_SIGNAL:
    case WK_OBJECT_WATCH:
    case WK_OBJECT_CHANNEL:
    case WK_OBJECT_UART:
    case WK_OBJECT_PUBSUB: return target == ON_QUEUE;
    case WK_OBJECT_PIN: return target == ON_PIN;
    case WK_OBJECT_VAR: return target == ON_VAR && !object->per_task;
    case WK_OBJECT_RESOURCE: return target == ON_RESOURCE;
    default: return false;
    }
}

static bool suits(const wk_scenario *scenario, wk_id id, target_kind target) {
    const wk_task_decl *task = wk_task_of(scenario, id);
    const wk_object_decl *object = wk_object_of(scenario, id);
    if (object) return object_suits(object, target);
    if (!task) return target == ON_IRQ && wk_has_role(scenario, id, WK_ROLE_IRQ);
    return (task->kind == WK_TASK_PLAIN && target == ON_TASK) ||
           (task->kind == WK_TASK_NODE && target == ON_NODE) ||
           (task->kind == WK_TASK_SUPERVISOR && target == ON_ALL);
}

GArray *wk_list_actions(const wk_scenario *scenario, int32_t value) {
    GArray *actions = g_array_new(false, false, sizeof(wk_action));
    for (wk_id id = WK_ID_FIRST_FREE; id < scenario->symbol_count; id++) {
        for (size_t i = 0; i < WK_COUNT_OF(kinds); i++) {
            const wk_action action = {&kinds[i], id, value};
            if (suits(scenario, id, kinds[i].target)) g_array_append_val(actions, action);
        }
    }
    return actions;
}

void wk_action_append_text(const wk_scenario *scenario, const wk_action *action, GString *out) {
    const wk_action_kind *kind = action->kind;
    g_string_append_printf(out, "%s ", kind->word);
    if (kind->verb == WK_STEP_SEND) g_string_append_printf(out, "%d to ", action->value);
    wk_put_text(out, kind->target == ON_ALL ? "the graph" : wk_name(scenario, action->target));
    if (kind->verb == WK_STEP_SET) g_string_append_printf(out, " to %d", action->value);
}

const char *wk_action_hint(const wk_action *action) {
    return action->kind->hint;
}

static bool hogs(const wk_action_kind *kind) {
    return kind->verb == WK_STEP_INJECT && kind->detail == WK_INJECT_HOG;
}

wk_step wk_action_step(const wk_action *action) {
    const wk_action_kind *kind = action->kind;
    wk_step step = {
        .verb = kind->verb,
        .target = kind->target == ON_ALL ? WK_ID_NONE : action->target,
        .value = {WK_ID_NONE, action->value, action->value},
    };
    if (kind->verb == WK_STEP_REQUEST) step.operation = (wk_operation)kind->detail;
    if (kind->verb == WK_STEP_INJECT) step.injection = (wk_injection)kind->detail;
    if (hogs(kind)) step.time = (wk_range){HOG_NS, HOG_NS};
    return step;
}

static void put_step(const wk_scenario *scenario, const wk_action *action, GString *out) {
    const wk_action_kind *kind = action->kind;
    if (kind->target == ON_ALL) {
        wk_put_quoted(out, kind->key);
        return;
    }
    g_string_append_printf(out, "{\"%s\":", kind->key);
    wk_put_quoted(out, wk_name(scenario, action->target));
    if (kind->verb == WK_STEP_SEND) g_string_append_printf(out, ",\"value\":%d", action->value);
    if (kind->verb == WK_STEP_SET) g_string_append_printf(out, ",\"to\":%d", action->value);
    if (hogs(kind)) g_string_append_printf(out, ",\"for\":\"%dms\"", HOG_NS / 1'000'000);
    wk_put(out, "}");
}

char *wk_action_entry(const wk_scenario *scenario, const wk_action *action, wk_time at) {
    GString *out = g_string_new("{\"at\":\"");
    wk_put_time(out, at);
    wk_put(out, at ? "\",\"do\":[" : "s\",\"do\":[");
    put_step(scenario, action, out);
    wk_put(out, "]}");
    return g_string_free(out, false);
}
