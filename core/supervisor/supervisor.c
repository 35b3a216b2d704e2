// The supervisor's loop, and its mailbox.
#include "internal.h"

const char *wk_fault_name(wk_fault_kind kind) {
    static const char *const names[] = {WK_FAULT_KINDS(WK_WORD_TEXT)};
    return names[kind];
}

void wk_report_fault(wk_supervisor *supervisor, wk_fault fault) {
    supervisor->fault = fault;
    supervisor->has_fault = supervisor->wave.faulted = true;
    wk_port_trace(WK_TRACE_FAULT, fault.node, &fault, 0);
}

static wk_request make_request(const wk_supervisor *supervisor, wk_operation operation,
                               wk_node *node) {
    WK_REQUIRE(supervisor->graph, "a supervisor must have a sound graph before it is asked");
    WK_REQUIRE(operation < WK_OP_START_NODE ? !node : node && node->supervisor == supervisor,
               "a request must name a node of this graph if, and only if, it acts on one");
    return (wk_request){operation, node};
}

wk_poll wk_poll_ask(wk_frame *frame, wk_supervisor *supervisor, wk_operation operation,
                    wk_node *node) {
    const wk_request request = make_request(supervisor, operation, node);
    const wk_key key = wk_port_lock();
    const wk_poll result = wk_channel_poll_send(frame, &supervisor->mailbox, WK_ITEM(&request));
    if (result == WK_READY) wk_alert_locked(supervisor);
    wk_port_unlock(key);
    return result;
}

bool wk_try_ask(wk_supervisor *supervisor, wk_operation operation, wk_node *node) {
    const wk_request request = make_request(supervisor, operation, node);
    const wk_key key = wk_port_lock();
    const bool posted = wk_channel_post(&supervisor->mailbox, &request);
    if (posted) wk_alert_locked(supervisor);
    wk_port_unlock(key);
    return posted;
}

static bool serve_mailbox(wk_supervisor *supervisor) {
    wk_request request = {WK_OP_START, NULL};
    if (supervisor->booted && !wk_channel_try_recv(&supervisor->mailbox, &request)) return false;
    supervisor->booted = true;
    wk_begin_request(supervisor, request);
    return true;
}

static bool serve_health(wk_supervisor *supervisor) {
    const wk_key key = wk_port_lock();
    const bool has_news = supervisor->news.first;
    wk_port_unlock(key);
    if (has_news) {
        wk_read_news(supervisor);
        return true;
    }
    const wk_timer *pulse = supervisor->health.first;
    if (!pulse || pulse->due > wk_now()) return false;
    wk_check_first_pulse(supervisor);
    return true;
}

// Does the most urgent thing that there is to do, or gives false.
static bool serve(wk_supervisor *supervisor) {
    if (serve_health(supervisor)) return true;
    if (supervisor->wave.kind) return wk_serve_wave(supervisor);
    if (supervisor->restarting) {
        wk_finish_restart(supervisor);
        return true;
    }
    return wk_serve_bound(supervisor) || serve_mailbox(supervisor) || wk_serve_pools(supervisor);
}

// Gives false if something has come in since `serve` looked.
static bool try_to_sleep(wk_supervisor *supervisor, wk_frame *frame) {
    const wk_key key = wk_port_lock();
    const bool has_operation = supervisor->bound_changed || supervisor->mailbox.ring.length ||
                               supervisor->pool_deps_changed || supervisor->pools.first;
    const bool has_work = supervisor->news.first ||
                          (supervisor->wave.kind ? !!supervisor->opened.first : has_operation);
    if (!has_work) supervisor->sleeper = wk_waker_of(frame).task;
    wk_port_unlock(key);
    return !has_work;
}

static wk_time next_due(const wk_supervisor *supervisor) {
    const wk_timer_tree *other =
        supervisor->wave.kind ? &supervisor->wave.timeouts : &supervisor->reviews;
    return wk_time_min(wk_timer_due(supervisor->health.first), wk_timer_due(other->first));
}

// One real timer stands for all of the supervisor's own.
static void set_timer(wk_frame *frame, wk_time due) {
    if (wk_frame_is_waiting(frame)) {
        if (!frame->woken && frame->timer.due == due) return;
        wk_frame_cancel_wait(frame);
    }
    if (due != WK_NEVER) wk_timer_arm(frame, due);
}

wk_poll wk_supervisor_poll(wk_frame *frame, wk_supervisor *supervisor, wk_fault *fault) {
    WK_REQUIRE(supervisor->graph, "a supervisor must have a sound graph before it runs");
    supervisor->executor = frame->task->executor;
    const wk_key key = wk_port_lock();
    supervisor->sleeper = NULL;
    wk_port_unlock(key);

    while (!supervisor->has_fault) {
        if (serve(supervisor)) continue;
        const wk_time due = next_due(supervisor);
        if (due <= wk_now() || !try_to_sleep(supervisor, frame)) continue;
        set_timer(frame, due);
        return WK_PENDING;
    }
    supervisor->has_fault = false;
    *fault = supervisor->fault;
    wk_frame_cancel_wait(frame);
    return WK_READY;
}
