// Where each figure of the report is in the ledger.
#include "sim/judge/ledger/ledger.h"

static int64_t load_in_hundredths(const wk_ledger *ledger, const wk_core_account *core) {
    if (ledger->end == 0) return 0;
    const unsigned _BitInt(128) busy = ledger->end - core->idle_ns;
    return (int64_t)((busy * 10000 + ledger->end / 2) / ledger->end);
}

static bool all_filled(const GArray *slots) {
    for (guint i = 0; i < slots->len; i++) {
        if (!g_array_index(slots, bool, i)) return false;
    }
    return true;
}

static uint64_t actor_figure(const wk_actor_account *actor, wk_figure figure) {
    switch (figure) {
    case WK_FIGURE_TASK_POLLS:
    case WK_FIGURE_IRQ_RUNS: return actor->runs;
    case WK_FIGURE_TASK_RUN:
    case WK_FIGURE_IRQ_RUN: return actor->run_ns;
    case WK_FIGURE_TASK_MAX_LATENCY:
    case WK_FIGURE_IRQ_MAX_LATENCY: return actor->max_latency_ns;
    case WK_FIGURE_TASK_MAX_POLL: return actor->max_run_ns;
    case WK_FIGURE_TASK_JOBS: return actor->jobs;
    case WK_FIGURE_TASK_MAX_RESPONSE: return actor->max_response_ns;
    case WK_FIGURE_IRQ_COALESCED: return actor->coalesced;
    case WK_FIGURE_EXECUTOR_POLLS: return actor->polls;
    case WK_FIGURE_EXECUTOR_RUN: return actor->polling_ns;
    case WK_FIGURE_EXECUTOR_MAX_QUEUE: return actor->max_queue_length;
    default: g_assert_not_reached();
    }
}

static int64_t node_figure(const wk_node_account *node, wk_figure figure) {
    switch (figure) {
    case WK_FIGURE_NODE_STATE: return node->state;
    case WK_FIGURE_NODE_STARTS: return (int64_t)node->starts;
    case WK_FIGURE_NODE_DISABLED: return node->disabled;
    case WK_FIGURE_NODE_HELD: return node->held;
    case WK_FIGURE_NODE_DETACHED: return node->detached;
    default: g_assert_not_reached();
    }
}

static int64_t core_figure(const wk_ledger *ledger, const wk_core_account *core, wk_figure figure) {
    switch (figure) {
    case WK_FIGURE_CORE_IDLE: return (int64_t)core->idle_ns;
    case WK_FIGURE_CORE_LOAD: return load_in_hundredths(ledger, core);
    case WK_FIGURE_CORE_ALARMS: return (int64_t)core->alarms;
    case WK_FIGURE_CORE_WAKEUPS: return (int64_t)core->wakeups;
    default: g_assert_not_reached();
    }
}

static int64_t object_figure(const wk_object_account *object, wk_figure figure) {
    switch (figure) {
    case WK_FIGURE_OBJECT_VALUE: return object->value;
    case WK_FIGURE_OBJECT_LENGTH: return object->length;
    case WK_FIGURE_OBJECT_MAX_LENGTH: return object->max_length;
    case WK_FIGURE_OBJECT_SENT: return (int64_t)object->sent;
    case WK_FIGURE_OBJECT_RECEIVED: return (int64_t)object->received;
    case WK_FIGURE_OBJECT_DROPPED: return (int64_t)object->dropped;
    case WK_FIGURE_OBJECT_OVERWRITTEN: return (int64_t)object->overwritten;
    case WK_FIGURE_OBJECT_MAX_WAIT: return (int64_t)object->max_wait_ns;
    case WK_FIGURE_OBJECT_MAX_HOLD: return (int64_t)object->max_hold_ns;
    case WK_FIGURE_OBJECT_FILLED: return all_filled(object->filled);
    default: g_assert_not_reached();
    }
}

static uint64_t span_figure(const wk_span_account *span, wk_figure figure) {
    switch (figure) {
    case WK_FIGURE_SPAN_COUNT: return span->closed;
    case WK_FIGURE_SPAN_OPEN: return span->open;
    case WK_FIGURE_SPAN_MIN: return span->min_ns;
    case WK_FIGURE_SPAN_MEAN: return span->closed ? (uint64_t)(span->total_ns / span->closed) : 0;
    case WK_FIGURE_SPAN_MAX: return span->max_ns;
    default: g_assert_not_reached();
    }
}

int64_t wk_ledger_figure(const wk_ledger *ledger, wk_figure_ref ref) {
    const wk_scenario *scenario = ledger->scenario;
    const uint32_t index = wk_index(scenario, ref.subject);
    switch (wk_figures[ref.figure].section) {
    case WK_SECTION_RUN: return (int64_t)ledger->end;
    case WK_SECTION_NODES:
        return node_figure(&ledger->nodes[scenario->tasks[index].node], ref.figure);
    case WK_SECTION_CORES: return core_figure(ledger, &ledger->cores[index], ref.figure);
    case WK_SECTION_OBJECTS: return object_figure(&ledger->objects[ref.subject], ref.figure);
    case WK_SECTION_SPANS: return (int64_t)span_figure(&ledger->spans[index], ref.figure);
    default: return (int64_t)actor_figure(&ledger->actors[ref.subject], ref.figure);
    }
}
