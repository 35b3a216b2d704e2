// What comes before what. Each context has a vector clock, and passes it on through a *meeting*
// whenever it does something that another context can wait for or learn of.
#include "sim/probe/state.h"

static void join(const wk_probe *probe, uint64_t *clock, const uint64_t *earlier) {
    for (size_t i = 0; i < probe->context_count; i++) clock[i] = MAX(clock[i], earlier[i]);
}

static wk_meeting *find_meeting(wk_probe *probe, const void *object) {
    wk_meeting *meeting = g_hash_table_lookup(probe->meetings, object);
    if (meeting) return meeting;
    meeting = g_malloc0(sizeof *meeting + probe->context_count * sizeof *meeting->clock);
    meeting->object = object;
    g_hash_table_insert(probe->meetings, (gpointer)object, meeting);
    return meeting;
}

wk_meeting *wk_order_meeting(wk_probe *probe, const void *object) {
    const uintptr_t address = (uintptr_t)object;
    wk_meeting **const recent = &probe->recent[(address ^ address >> 8) % WK_MEETING_CACHE];
    if (WK_RARELY(!*recent || (*recent)->object != object)) *recent = find_meeting(probe, object);
    wk_meeting *const meeting = *recent;
    if (meeting->run != probe->run_number) {
        meeting->run = probe->run_number;
        meeting->writer = WK_ID_NONE;
        memset(meeting->clock, 0, probe->context_count * sizeof *meeting->clock);
    }
    return meeting;
}

static void pass_on(const wk_probe *probe, wk_context *from, uint64_t *to) {
    join(probe, to, from->clock);
    from->clock[from->index]++;
}

void wk_order_release(wk_probe *probe, wk_context *context, wk_meeting *meeting) {
    pass_on(probe, context, meeting->clock);
}

void wk_order_acquire(const wk_probe *probe, wk_context *context, const wk_meeting *meeting) {
    join(probe, context->clock, meeting->clock);
}

static void tell(wk_probe *probe, wk_context *context, const void *object) {
    wk_order_release(probe, context, wk_order_meeting(probe, object));
}

static void hear(wk_probe *probe, wk_context *context, const void *object) {
    wk_order_acquire(probe, context, wk_order_meeting(probe, object));
}

void wk_probe_tell(const void *object) {
    wk_probe *const probe = wk_this_probe();
    if (probe && wk_this_context(probe)) tell(probe, wk_this_context(probe), object);
}

void wk_probe_hear(const void *object) {
    wk_probe *const probe = wk_this_probe();
    if (probe && wk_this_context(probe)) hear(probe, wk_this_context(probe), object);
}

// Two meetings that are about no object of the firmware's.
static const char critical_sections, nodes;

void wk_order_hear_of_nodes(wk_probe *probe, wk_context *context) {
    if (WK_RARELY(probe->run->scenario->node_count)) hear(probe, context, &nodes);
}

// What is done before any time has passed is set-up, and comes before all that is done later.
void wk_order_end_start(wk_probe *probe) {
    probe->is_starting = false;
    for (size_t from = 0; from < probe->context_count; from++) {
        const uint64_t time = probe->contexts[from].clock[from]++;
        for (size_t to = 0; to < probe->context_count; to++)
            if (to != from) probe->contexts[to].clock[from] = time;
    }
}

static void begin_run(wk_probe *probe, wk_context *context, const void *subject) {
    const wk_scene *scene = wk_this_scene();
    context->who = scene->actors[scene->depth];
    context->site = context->locks = 0;
    context->volatile_read.address = 0;
    hear(probe, context, subject);
}

static void begin_poll(wk_probe *probe, wk_context *context, const wk_task *task) {
    begin_run(probe, context, task);
    context->polling = task;
    if (context->core != WK_WORLD) wk_probe_count_step(probe);
}

static void end_poll(wk_probe *probe, wk_context *context, const wk_task *task, bool for_good) {
    context->polling = nullptr;
    context->site = 0;
    if (!for_good) return;
    tell(probe, context, task);
    if (probe->run->scenario->node_count && context->core != WK_WORLD &&
        wk_task_named(probe->run, context->who)->actor.node) {
        tell(probe, context, &nodes);
    }
}

// A task that is being polled may see at once what it is woken for.
static void wake(wk_probe *probe, wk_context *context, const wk_task *task) {
    for (size_t i = 0; i < probe->context_count; i++) {
        if (probe->contexts[i].polling == task)
            join(probe, probe->contexts[i].clock, context->clock);
    }
    tell(probe, context, task);
}

// A context that pends a more urgent line of its own core does not go on until that has run. Nor
// does any, past a line that is pending at boot.
static void pend(wk_probe *probe, wk_context *context, const wk_line *line) {
    wk_context *const target = probe->context_at[line->core->index][line->tier + 1];
    if (line->kind == WK_LINE_HANDLER) tell(probe, context, line);
    if (!target) return;
    if (context->core == target->core) {
        target->runs_ahead_of = context->tier > line->tier ? context->tier : context->runs_ahead_of;
    } else if (!probe->run->booted) {
        target->runs_ahead_of = (wk_tier)(line->tier + 1);
    }
}

static void enter_line(wk_probe *probe, wk_context *context, const wk_line *line) {
    begin_run(probe, context, line);
    const union {
        void (*function)(void);
        const void *address;
    } handler = {wk_tie_of(probe->run, line->tag)->handler};
    if (handler.address) context->site = wk_site_of(probe, handler.address) + WK_SHORTEST_CALL;
}

static void leave_line(wk_probe *probe, wk_context *context) {
    context->site = 0;
    if (!context->runs_ahead_of) return;
    for (size_t i = 0; i < probe->context_count; i++) {
        wk_context *const other = &probe->contexts[i];
        if (other->core == context->core && other->tier >= context->runs_ahead_of)
            pass_on(probe, context, other->clock);
    }
    context->runs_ahead_of = 0;
}

// A critical section is a lock among sections, and also keeps out the more urgent tiers of its
// core, which therefore need none of their own.
static void cross_critical(wk_probe *probe, wk_context *context, bool is_entry) {
    (is_entry ? hear : tell)(probe, context, &critical_sections);
    for (size_t i = 0; i < probe->context_count; i++) {
        wk_context *const other = &probe->contexts[i];
        if (other->core != context->core || other->tier >= context->tier) continue;
        if (is_entry) pass_on(probe, other, context->clock);
        if (!is_entry) pass_on(probe, context, other->clock);
    }
    if (is_entry) context->spin.weight += WK_SPIN_HEAVY;
}

// Taking a value makes room, which a sender can wait for. That has a meeting of its own.
static void move_value(wk_probe *probe, wk_context *context, const char *queue, bool is_send) {
    if (!is_send || context->core != WK_WORLD) hear(probe, context, queue + is_send);
    tell(probe, context, queue + !is_send);
}

static bool is_supervisor(const wk_probe *probe, const wk_context *context) {
    const wk_scenario *scenario = probe->run->scenario;
    return scenario->node_count && context->who == scenario->tasks[scenario->supervisor].id;
}

// clang-format off
#define WK_ORDERINGS(X) \
    X(POLL, begin_poll(probe, context, subject)) \
    X(CANCEL, begin_poll(probe, context, subject)) \
    X(PENDING, end_poll(probe, context, subject, false)) \
    X(EXIT, end_poll(probe, context, subject, true)) \
    X(CANCELLED, end_poll(probe, context, subject, true)) \
    X(SPAWN, tell(probe, context, subject)) \
    X(WAKE, wake(probe, context, subject)) \
    X(PEND, pend(probe, context, subject)) \
    X(IRQ_ENTER, enter_line(probe, context, subject)) \
    X(IRQ_EXIT, leave_line(probe, context)) \
    X(CRITICAL_ENTER, cross_critical(probe, context, true)) \
    X(CRITICAL_EXIT, cross_critical(probe, context, false)) \
    X(SEND, move_value(probe, context, subject, true)) \
    X(RECV, move_value(probe, context, subject, false)) \
    X(CLEAR, move_value(probe, context, subject, false)) \
    X(LOCK, hear(probe, context, subject)) \
    X(UNLOCK, tell(probe, context, subject)) \
    X(PIN, tell(probe, context, subject)) \
    X(PIN_SEEN, hear(probe, context, subject)) \
    X(PROVIDE, tell(probe, context, &nodes)) \
    X(RESOURCE, tell(probe, context, &nodes)) \
    X(STARTED, tell(probe, context, &nodes)) \
    X(STOPPING, tell(probe, context, &nodes)) \
    X(STOPPED, tell(probe, context, &nodes)) \
    X(EXITED, tell(probe, context, &nodes)) \
    X(READY, tell(probe, context, &nodes)) \
    X(UNREADY, tell(probe, context, &nodes)) \
    X(BUSY, tell(probe, context, &nodes)) \
    X(IDLE, tell(probe, context, &nodes))
// clang-format on

// The supervisor acts on all that nodes have done. Anything but a critical section ends a
// busy-wait.
#define INTERCEPT(name, action)                                                           \
    static void on_##name(void *scene, int kind, const void *subject, const void *object, \
                          uint64_t value) {                                               \
        wk_probe *const probe = ((wk_scene *)scene)->run->probe;                          \
        probe->next_tracers[kind](scene, kind, subject, object, value);                   \
        wk_context *const context = wk_this_context(probe);                               \
        if (!context) return;                                                             \
        if (is_supervisor(probe, context)) hear(probe, context, &nodes);                  \
        action;                                                                           \
        if (kind != WK_TRACE_CRITICAL_ENTER && kind != WK_TRACE_CRITICAL_EXIT)            \
            wk_spin_end(&context->spin);                                                  \
    }
WK_ORDERINGS(INTERCEPT)

void wk_order_intercept(wk_probe *probe) {
    memcpy((void *)probe->tracers, (const void *)probe->next_tracers, sizeof probe->tracers);
#define INSTALL(name, action) probe->tracers[WK_TRACE_##name] = on_##name;
    WK_ORDERINGS(INSTALL)
}
