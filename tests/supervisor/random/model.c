// Follows the events, and holds the rules for states, health, the mailbox and the nodes' channel.
#include "tests/supervisor/random/model.h"

#include <inttypes.h>

constexpr int MAILBOX_DEPTH = 4;

void wk_model_break(model *m, const char *rule) {
    if (!m->broken) m->broken = g_strdup_printf("at %" PRIu64 " ns: %s", m->now, rule);
}

node_set wk_model_of_mode(const model *m, wk_mode mode) {
    node_set set = 0;
    EACH(node, m->all) set |= m->nodes[node].mode == mode ? ONLY(node) : 0;
    return set;
}

static model_node describe(const wk_scenario *scenario, uint32_t node) {
    const wk_group_decl *row = &scenario->groups[scenario->nodes[node].group];
    model_node it = {
        .row = row, .mode = row->mode, .fellows = (ONLY(row->max) - 1) << row->first_node};
    if (row->is_pool) {
        it.mode = node - row->first_node < row->min ? WK_MODE_TERMINATE : WK_MODE_ON_DEMAND;
    }
    for (const wk_dep_decl *dep = row->deps; dep && dep < row->deps + row->dep_count; dep++) {
        it.direct |= ONLY(dep->node);
        if (dep->need != WK_NEED_STARTED) it.ready_deps |= ONLY(dep->node);
        if (dep->need == WK_NEED_BOUND) it.bound |= ONLY(dep->node);
    }
    it.deps = it.direct;
    it.bound_to = it.bound;
    return it;
}

// Warshall's algorithm.
static void close_transitively(model *m) {
    EACH(via, m->all) {
        EACH(node, m->all) {
            model_node *const it = &m->nodes[node];
            if (it->deps & ONLY(via)) it->deps |= m->nodes[via].deps;
            if (it->bound_to & ONLY(via)) it->bound_to |= m->nodes[via].bound_to;
        }
    }
    EACH(node, m->all) {
        EACH(dep, m->nodes[node].deps) m->nodes[dep].dependents |= ONLY(node);
    }
}

void wk_model_init(model *m, const wk_scenario *scenario) {
    *m = (model){.scenario = scenario, .phase = TAKEN_UP, .request = {WK_OP_START, 0}};
    for (uint32_t node = 0; node < scenario->node_count; node++) {
        m->nodes[node] = describe(scenario, node);
        m->all |= ONLY(node);
        g_assert(m->nodes[node].row);
        if (m->nodes[node].row->disabled) m->disabled |= ONLY(node);
    }
    close_transitively(m);
    EACH(node, m->disabled) m->held |= m->nodes[node].dependents;
    for (uint32_t object = 0; object < scenario->object_count; object++) {
        const bool there = scenario->objects[object].provided;
        for (uint32_t i = 0; i < MAX_MEMBERS; i++) {
            m->slots[object][i] = (model_slot){.provided = there, .filled = there};
        }
    }
}

void wk_model_clear(model *m) {
    g_queue_clear_full(&m->mail, g_free);
    g_queue_clear_full(&m->mailbox, g_free);
    g_free(m->broken);
}

// WK_NO_INDEX for anything but a node.
static uint32_t node_of(const model *m, wk_id id) {
    const wk_symbol *symbol = &m->scenario->symbols[id];
    if (symbol->role != WK_ROLE_TASK) return WK_NO_INDEX;
    const wk_task_decl *task = &m->scenario->tasks[symbol->index];
    return task->kind == WK_TASK_NODE ? task->node : WK_NO_INDEX;
}

static void put(node_set *set, uint32_t node, bool in) {
    *set = in ? *set | ONLY(node) : *set & ~ONLY(node);
}

static void flip(model *m, node_set *set, uint32_t node, bool in) {
    RULE(m, !(*set & ONLY(node)) == in, "states and flags change as the diagram allows");
    put(set, node, in);
}

static wk_time stale_at(const model *m, uint32_t node) {
    const model_node *it = &m->nodes[node];
    const bool watched = it->row->beat_timeout && (m->running & ~m->detached & ONLY(node));
    return watched ? it->beat_at + it->row->beat_timeout * it->row->beat_window : WK_NEVER;
}

static void on_start(model *m, uint32_t node, const wk_event *event) {
    wk_model_starts(m, node, event);
    wk_model_passes_gates(m, node);
    RULE(m, !(m->parked & ONLY(node)) == (event->kind == WK_EVENT_STARTED),
         "a parked node is resumed, and any other gets a fresh run");
    RULE(m, !(m->ready & ONLY(node)), "a node that has gone down is not ready");
    put(&m->parked, node, false);
    flip(m, &m->running, node, true);
    m->nodes[node].beat_at = m->now;
}

static void on_down(model *m, uint32_t node, bool acknowledged) {
    RULE(m, (acknowledged ? m->stopping : active(m)) & ONLY(node),
         "only a live node goes down, and it acknowledges only if asked");
    node_set *const sets[] = {&m->running, &m->stopping, &m->busy, &m->stale};
    for (size_t i = 0; i < WK_COUNT_OF(sets); i++) put(sets[i], node, false);
    if (m->phase == STOPPING) put(&m->todo, node, false);
    const bool parks = acknowledged && m->nodes[node].mode == WK_MODE_PAUSE;
    put(&m->parked, node, parks);
    if (!parks) wk_model_ends_run(m, node);
}

static void on_lapse(model *m, uint32_t node) {
    flip(m, &m->ready, node, false);
    EACH(other, active(m)) {
        if (!(m->nodes[other].bound & ONLY(node))) continue;
        m->may_stop |= ONLY(other);
        m->must_stop |= ONLY(other);
    }
}

static void on_fault(model *m, uint32_t node, const wk_event *event) {
    if (event->kind == WK_EVENT_FAULT && event->detail == WK_FAULT_RESTART_STORM) {
        RULE(m, m->storm_due, "only a restart beyond the budget is refused");
        m->storm_due = false;
    } else if (event->kind == WK_EVENT_FAULT && event->detail == WK_FAULT_SHUTDOWN_TIMEOUT) {
        wk_model_stops(m, node, event);
    } else {
        wk_model_starts(m, node, event);
        wk_model_is_blamed(m, node, event);
    }
}

static void change_node(model *m, uint32_t node, const wk_event *event) {
    switch (event->kind) {
    case WK_EVENT_GATE: wk_model_starts(m, node, event); break;
    case WK_EVENT_FAULT:
    case WK_EVENT_DEFERRED: on_fault(m, node, event); break;
    case WK_EVENT_STARTED:
    case WK_EVENT_RESUMED: on_start(m, node, event); break;
    case WK_EVENT_STOPPED:
    case WK_EVENT_EXITED: on_down(m, node, event->kind == WK_EVENT_STOPPED); break;
    case WK_EVENT_READY: flip(m, &m->ready, node, true); break;
    case WK_EVENT_UNREADY: on_lapse(m, node); break;
    case WK_EVENT_BUSY:
    case WK_EVENT_IDLE: flip(m, &m->busy, node, event->kind == WK_EVENT_BUSY); break;
    case WK_EVENT_BEAT: m->nodes[node].beat_at = m->now; break;
    case WK_EVENT_RECOVERED: flip(m, &m->stale, node, false); break;
    case WK_EVENT_STALE:
        RULE(m, m->now >= stale_at(m, node), "only a silent node is stale");
        flip(m, &m->stale, node, true);
        break;
    case WK_EVENT_STOPPING:
        wk_model_stops(m, node, event);
        flip(m, &m->running, node, false);
        flip(m, &m->stopping, node, true);
        m->nodes[node].asked_at = m->now;
        break;
    case WK_EVENT_DETACHED:
        flip(m, &m->detached, node, true);
        put(&m->todo, node, false);
        break;
    case WK_EVENT_MARKS:
        put(&m->traced_disabled, node, event->detail);
        put(&m->traced_held, node, event->other);
        break;
    default: break;
    }
}

static bool has_spare(const model *m, uint32_t node) {
    return __builtin_popcount(m->nodes[node].fellows & m->running & ~m->busy) >= 2;
}

static void on_node(model *m, uint32_t node, const wk_event *event) {
    const bool had_spare = has_spare(m, node);
    change_node(m, node, event);
    if (had_spare || !has_spare(m, node)) return;
    m->nodes[m->nodes[node].row->first_node].spare_since = m->now;
}

static void remember(GQueue *queue, const wk_event *event) {
    g_queue_push_tail(queue, g_memdup2(event, sizeof *event));
}

static void on_operation(model *m, const wk_event *event) {
    g_autofree wk_event *oldest = g_queue_pop_head(&m->mailbox);
    RULE(m, oldest && oldest->detail == event->detail && oldest->object == event->object,
         "requests are served in order");
    RULE(m, wk_model_is_between_operations(m), "operations go one at a time");
    m->request = (model_request){event->detail, event->object ? node_of(m, event->object) : 0};
    m->phase = TAKEN_UP;
}

static void on_mail_taken(model *m, const wk_event *event) {
    g_autofree wk_event *oldest = g_queue_pop_head(&m->mail);
    RULE(m, oldest && oldest->value == event->value, "values leave a channel as they entered it");
}

static void on_end(model *m, const wk_event *event) {
    RULE(m, event->detail == WK_END_DURATION, "the run lasts to its end");
    RULE(m, m->mailbox.length == 0, "every request is served");
    wk_model_at_rest(m);
    wk_model_count_resources(m);
    EACH(node, m->all & ~m->stale) RULE(m, stale_at(m, node) > m->now, "a silent node is stale");
}

static bool is_supervisor_at_work(const model *m, const wk_event *event) {
    switch (event->kind) {
    case WK_EVENT_PENDING: return event->who == m->scenario->tasks[m->scenario->supervisor].id;
    case WK_EVENT_OPERATION:
    case WK_EVENT_GATE:
    case WK_EVENT_FAULT:
    case WK_EVENT_DEFERRED:
    case WK_EVENT_STARTED:
    case WK_EVENT_RESUMED:
    case WK_EVENT_STOPPING: return true;
    default: return false;
    }
}

void wk_model_accept(void *context, const wk_event *event) {
    model *const m = context;
    const uint32_t node = node_of(m, event->who);
    m->now = event->t;
    if (is_supervisor_at_work(m, event)) wk_model_plan(m);
    if (node != WK_NO_INDEX) on_node(m, node, event);
    switch (event->kind) {
    case WK_EVENT_BOOT: m->booted |= ONLY(wk_index(m->scenario, event->who)); break;
    case WK_EVENT_OPERATION: on_operation(m, event); break;
    case WK_EVENT_FINDING: wk_model_break(m, "these systems have no findings"); break;
    case WK_EVENT_END: on_end(m, event); break;
    case WK_EVENT_PROVIDE:
    case WK_EVENT_SLOT:
        wk_model_slot_changes(m, event, node == WK_NO_INDEX ? 0 : ONLY(node));
        break;
    case WK_EVENT_REQUEST:
        remember(&m->mailbox, event);
        m->world_requests += event->who == WK_ID_WORLD;
        RULE(m, m->mailbox.length <= MAILBOX_DEPTH, "the mailbox holds four");
        break;
    case WK_EVENT_SEND:
        remember(&m->mail, event);
        RULE(m, m->mail.length == event->other, "every value sent is accounted for");
        break;
    case WK_EVENT_RECV: on_mail_taken(m, event); break;
    case WK_EVENT_DROP:
        if (event->detail) on_mail_taken(m, event);
        RULE(m,
             event->object != WK_ID_MAILBOX || m->scenario->symbols[event->who].role == WK_ROLE_IRQ,
             "only a handler's request is dropped");
        break;
    default: break;
    }
}
