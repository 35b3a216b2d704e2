// The supervisor's nodes: their states, marks and gates.
#include "ui/record/fold/fold.h"

static wk_obstacle obstacle(const wk_event *event) {
    return (wk_obstacle){true, event->detail, event->object ? event->object : event->other};
}

static void change_state(wk_node_view *node, wk_node_state state) {
    *node = (wk_node_view){
        .state = state,
        .disabled = node->disabled,
        .held = node->held,
        .detached = node->detached,
        .injected = WK_INJECT_HEAL,
    };
}

static void inject(wk_node_view *node, wk_injection injection) {
    const bool alive = node->state == WK_NODE_RUNNING || node->state == WK_NODE_STOPPING;
    const bool lasts = injection != WK_INJECT_CRASH && injection != WK_INJECT_HOG;
    if (alive && lasts) node->injected = injection;
}

void wk_fold_nodes(wk_state *state, const wk_event *event) {
    if (event->kind < WK_EVENT_OPERATION) return;
    const wk_scenario *scenario = state->scenario;
    const uint32_t index =
        wk_node_index_of(scenario, event->kind == WK_EVENT_INJECT ? event->object : event->who);
    if (index == WK_NO_INDEX) return;
    wk_node_view *node = &state->nodes[index];
    const bool pauses = scenario->groups[scenario->nodes[index].group].mode == WK_MODE_PAUSE;
    switch (event->kind) {
    case WK_EVENT_GATE:
        node->gate = obstacle(event);
        node->fault.set = false;
        break;
    case WK_EVENT_FAULT:
        node->fault = obstacle(event);
        node->gate.set = false;
        break;
    case WK_EVENT_DEFERRED:
        node->gate = (wk_obstacle){true, WK_FAULT_READY_DEP_TIMEOUT, event->object};
        break;
    case WK_EVENT_STARTED:
    case WK_EVENT_RESUMED: change_state(node, WK_NODE_RUNNING); break;
    case WK_EVENT_STOPPING: node->state = WK_NODE_STOPPING; break;
    case WK_EVENT_STOPPED: change_state(node, pauses ? WK_NODE_PARKED : WK_NODE_DOWN); break;
    case WK_EVENT_EXITED: change_state(node, WK_NODE_EXITED); break;
    case WK_EVENT_STALE:
    case WK_EVENT_RECOVERED: node->stale = event->kind == WK_EVENT_STALE; break;
    case WK_EVENT_READY:
    case WK_EVENT_UNREADY: node->ready = event->kind == WK_EVENT_READY; break;
    case WK_EVENT_BUSY:
    case WK_EVENT_IDLE: node->busy = event->kind == WK_EVENT_BUSY; break;
    case WK_EVENT_DETACHED: node->detached = true; break;
    case WK_EVENT_MARKS:
        node->disabled = event->detail;
        node->held = event->other;
        break;
    case WK_EVENT_STATUS: node->status = event->object; break;
    case WK_EVENT_INJECT: inject(node, event->detail); break;
    default: break;
    }
}
