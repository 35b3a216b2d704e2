// The rules for which nodes start and stop, and in what order. An operation's waves are worked out
// in full. Bound and pool waves have no event that begins them, so each of their steps must have a
// cause, and each cause must have had its effect by the time that the system is at rest.
#include "tests/supervisor/random/model.h"

// Grows the set along dependencies, or against them, but never through a detached node.
static node_set cascade(const model *m, node_set set, bool to_dependents) {
    set &= ~m->detached;
    for (node_set before = 0; before != set;) {
        before = set;
        EACH(node, m->all) {
            const model_node *it = &m->nodes[node];
            if (to_dependents && (it->direct & before)) set |= ONLY(node);
            if (to_dependents || !(before & ONLY(node))) continue;
            EACH(dep, it->direct) set |= m->nodes[dep].fellows;
        }
        set &= ~m->detached;
    }
    return set;
}

static node_set dependents_of(const model *m, node_set set) {
    node_set next = 0;
    EACH(node, m->all) next |= m->nodes[node].direct & set & ~m->detached ? ONLY(node) : 0;
    return cascade(m, next, true);
}

static void plan_start(model *m, node_set nodes) {
    m->phase = STARTING;
    m->todo = nodes & startable(m);
}

static void plan_stop(model *m, node_set nodes) {
    m->phase = STOPPING;
    m->todo = nodes & active(m) & ~m->detached;
    m->may_start &= ~nodes;
    m->must_start &= ~nodes;
}

static void plan_activate(model *m, node_set row, node_set unasked) {
    const node_set cleared = cascade(m, row, false);
    m->disabled &= ~cleared;
    const node_set released = m->held & ~m->detached & ~dependents_of(m, m->disabled);
    m->held &= ~(cleared | released);
    plan_start(m, (cleared | released) & unasked);
}

static void plan_restart(model *m, uint32_t target) {
    const node_set row = m->nodes[target].fellows & ~m->detached;
    const node_set speaker = row & ONLY(target) ? ONLY(target) : row & -row;
    if (!row || (speaker & (m->disabled | m->held))) return;
    const wk_group_decl *decl = m->nodes[target].row;
    model_node *const keeper = &m->nodes[decl->first_node];
    // Budgets here outlast the run.
    m->storm_due = decl->restart_within && ++keeper->restarts > decl->restart_max;
    if (m->storm_due) return;
    m->to_restart = cascade(m, row, true);
    plan_stop(m, m->to_restart);
}

static void plan_operation(model *m, node_set unasked) {
    const wk_operation operation = m->request.operation;
    const node_set one = ONLY(m->request.node) & ~m->detached;
    const node_set row = m->nodes[m->request.node].fellows & ~m->detached;
    m->phase = NO_WAVE;
    if (operation == WK_OP_START || operation == WK_OP_RESPAWN_TERMINATE) m->up = true;
    switch (operation) {
    case WK_OP_START: plan_start(m, unasked); break;
    case WK_OP_RESPAWN_TERMINATE: plan_start(m, wk_model_of_mode(m, WK_MODE_TERMINATE)); break;
    case WK_OP_RESUME_PAUSABLE: plan_start(m, m->parked); break;
    case WK_OP_RESUME_NODE: plan_start(m, m->parked & one); break;
    case WK_OP_STOP_NODE: plan_stop(m, one); break;
    case WK_OP_RESTART: plan_restart(m, m->request.node); break;
    case WK_OP_ACTIVATE:
        if (row) plan_activate(m, row, unasked);
        break;
    case WK_OP_TEARDOWN:
    case WK_OP_TEARDOWN_CONTINUE:
        m->up = false;
        plan_stop(m, m->all);
        break;
    case WK_OP_START_NODE:
        m->disabled &= ~one;
        m->held &= ~one;
        plan_start(m, one);
        break;
    case WK_OP_DEACTIVATE:
        m->disabled |= row;
        m->held |= dependents_of(m, row);
        plan_stop(m, cascade(m, row, true));
        break;
    }
}

// At each sign of the supervisor at work, since it can be preempted before it looks at the nodes.
void wk_model_plan(model *m) {
    const node_set unasked = ~wk_model_of_mode(m, WK_MODE_ON_DEMAND);
    if (m->phase == TAKEN_UP) plan_operation(m, unasked);
    if (m->todo) return;
    if (m->to_restart) plan_start(m, m->to_restart & unasked);
    m->to_restart = 0;
    if (!m->todo) m->phase = NO_WAVE;
}

bool wk_model_is_between_operations(model *m) {
    RULE(m, m->disabled == m->traced_disabled && m->held == m->traced_held,
         "the marks are those that the operations have set");
    RULE(m, !(m->must_stop & m->running & ~m->detached), "bound waves go ahead of requests");
    return m->phase == NO_WAVE && !m->storm_due;
}

static node_set idle_members(const model *m, uint32_t node) {
    return m->nodes[node].fellows & m->running & ~m->busy;
}

static bool pool_may_scale(const model *m, uint32_t node) {
    const model_node *member = &m->nodes[node];
    node_set needed = member->direct;
    for (uint32_t pass = 0; pass < MAX_NODES; pass++) {
        EACH(dep, needed & ~m->detached) needed |= m->nodes[dep].direct;
    }
    return member->row->is_pool && m->up && !(needed & ~m->running) &&
           !(member->ready_deps & ~m->ready) &&
           !((m->disabled | m->held) & ONLY(member->row->first_node));
}

static bool pool_would_start(const model *m, uint32_t node) {
    const node_set down = m->nodes[node].fellows & startable(m) & ~m->stopping;
    return (down & -down) == ONLY(node) && !idle_members(m, node) && pool_may_scale(m, node);
}

static bool pool_would_stop(const model *m, uint32_t node) {
    const wk_group_decl *row = m->nodes[node].row;
    const node_set idle = idle_members(m, node);
    return m->nodes[node].mode == WK_MODE_ON_DEMAND && (idle & (idle - 1)) &&
           (idle & ~m->detached) >> node == 1 && pool_may_scale(m, node) &&
           m->now >= m->nodes[row->first_node].spare_since + row->cooldown;
}

// For every event of a node in a start wave.
void wk_model_starts(model *m, uint32_t node, const wk_event *event) {
    const node_set it = ONLY(node);
    RULE(m, startable(m) & it, "no wave starts a running, disabled, held or detached node");
    if (m->phase == NO_WAVE) {
        RULE(m, ((m->may_start | m->at_gates) & it) || pool_would_start(m, node),
             "an unasked start is for a bound dependency or a pool");
    } else {
        RULE(m, m->phase == STARTING && (m->todo & it), "only the wave's nodes start");
        RULE(m, !(m->todo & m->nodes[node].deps), "nothing starts before its dependencies");
    }
    m->at_gates |= it;
    if (event->kind == WK_EVENT_GATE) return;

    m->at_gates &= ~it;
    m->todo &= ~it;
    m->may_start &= ~it;
    m->must_start &= ~it;
    m->faulted |= it;
    if (event->kind == WK_EVENT_DEFERRED) {
        m->may_start |= it;
        m->must_start |= it;
    } else if (event->kind == WK_EVENT_FAULT) {
        m->todo &= ~m->nodes[node].dependents;
        m->must_start &= ~m->nodes[node].dependents;
    } else {
        m->faulted &= ~it;
        m->may_stop &= ~it;
        m->must_stop &= ~it;
    }
}

static void stops_unasked(model *m, uint32_t node) {
    const model_node *it = &m->nodes[node];
    const bool for_pool = pool_would_stop(m, node);
    const bool for_bound = m->may_stop & (ONLY(node) | it->bound_to);
    RULE(m, for_pool || for_bound, "an unasked stop is for a bound dependency or a pool");
    if (for_bound) m->may_start |= ONLY(node);
    if (for_pool && !for_bound) m->nodes[it->row->first_node].spare_since = m->now;
    if (for_pool) return;
    m->must_start |= ONLY(node);
    EACH(other, active(m) & ~m->detached) {
        RULE(m, !(m->nodes[other].bound & ONLY(node)), "bound dependents stop first");
    }
}

static void times_out(model *m, uint32_t node) {
    const model_node *it = &m->nodes[node];
    RULE(m, (m->stopping & ONLY(node)) && m->now >= it->asked_at + it->row->ack_timeout,
         "a node has its whole ack_timeout");
    if (m->phase == NO_WAVE) m->must_stop &= ~it->deps;
    if (m->request.operation != WK_OP_TEARDOWN_CONTINUE) m->todo &= ~it->deps;
    m->todo &= ~ONLY(node);
    m->to_restart = 0;
}

// For a node that is asked to stop, or has failed to.
void wk_model_stops(model *m, uint32_t node, const wk_event *event) {
    RULE(m, !(m->detached & ONLY(node)), "no wave stops a detached node");
    if (m->phase != NO_WAVE) {
        RULE(m, m->phase == STOPPING && (m->todo & ONLY(node)), "only the wave's nodes stop");
        RULE(m, !(m->todo & m->nodes[node].dependents), "nothing stops before its dependents");
    }
    if (event->kind == WK_EVENT_FAULT) {
        times_out(m, node);
    } else if (m->phase == NO_WAVE) {
        stops_unasked(m, node);
    }
}

void wk_model_at_rest(model *m) {
    wk_model_plan(m);
    RULE(m, wk_model_is_between_operations(m), "every wave ends");
    EACH(node, m->all) {
        RULE(m,
             !(m->must_start & startable(m) & ONLY(node)) || (m->nodes[node].bound_to & ~m->ready),
             "a bound dependent comes back with its dependencies");
        RULE(m, !pool_would_start(m, node) || (m->faulted & ONLY(node)), "a pool grows");
        RULE(m, !pool_would_stop(m, node), "a pool shrinks");
    }
}
