#include "executor.h"

#include "ranking.h"

void wk_executor_init(wk_executor *executor, wk_port_line line) {
    *executor = (wk_executor){.end = &executor->first, .line = line};
}

bool wk_task_claim(wk_task *task, const wk_executor *executor) {
    const wk_key key = wk_port_lock();
    const bool unused = task->state == 0;
    if (WK_USUALLY(unused)) {
        task->state = WK_TASK_CLAIMED;
    } else {
        wk_port_trace(WK_TRACE_SPAWN_REFUSED, task, executor, 0);
    }
    wk_port_unlock(key);
    return unused;
}

void wk_task_hook_exit(wk_hooked_task *hooked, void (*on_exit)(wk_task *)) {
    const wk_key key = wk_port_lock();
    hooked->on_exit = on_exit;
    hooked->task.state |= WK_TASK_HOOKED;
    wk_port_unlock(key);
}

void wk_task_launch(wk_task *task, wk_executor *executor, wk_frame *frame, wk_poll_fn *poll) {
    const uintptr_t offset = (uintptr_t)frame - (uintptr_t)task;
    WK_REQUIRE(offset <= UINT16_MAX, "a task's frame must follow it in the same struct");
    wk_frame_begin(frame, task);
    task->frame_offset = (uint16_t)offset;
    task->poll = poll;

    const wk_key key = wk_port_lock();
    WK_REQUIRE(task->state & WK_TASK_CLAIMED, "a task must be claimed before it is launched");
    task->executor = executor;
    task->state ^= WK_TASK_CLAIMED | WK_TASK_ALIVE;
    wk_port_trace(WK_TRACE_SPAWN, task, executor, 0);
    wk_task_enqueue(task);
    wk_port_unlock(key);
}

void wk_task_cancel(wk_task *task) {
    const wk_key key = wk_port_lock();
    if (task->state & WK_TASK_ALIVE) task->state |= WK_TASK_CANCELLED;
    wk_task_wake_locked(task);
    wk_port_unlock(key);
}

bool wk_task_is_alive(const wk_task *task) {
    const wk_key key = wk_port_lock();
    const bool alive = task->state != 0;
    wk_port_unlock(key);
    return alive;
}

// From here on the lock is held, except around a task's own code and around long searches.

static void unlink_task(wk_executor *executor, wk_task **link) {
    *link = (*link)->next;
    if (!*link) executor->end = link;
}

WK_INLINE wk_task *take_next(wk_executor *executor, wk_key key) {
    if (WK_RARELY(executor->ranking)) return executor->ranking->take_best(executor, key);
    wk_task *const task = executor->first;
    if (task) unlink_task(executor, &executor->first);
    return task;
}

// A task that was woken during its last poll is in the queue, somewhere after `link`. Others only
// append, so the search needs no lock.
static void leave_queue(wk_task *task, wk_task **link, wk_key key) {
    wk_port_unlock(key);
    while (*link != task) link = &(*link)->next;
    (void)wk_port_lock();
    unlink_task(task->executor, link);
}

WK_INLINE void retire(wk_task *task, wk_task **old_end, wk_trace_kind how, wk_key key) {
    if (WK_RARELY(task->state & WK_TASK_QUEUED)) leave_queue(task, old_end, key);
    if (WK_RARELY(task->state & WK_TASK_HOOKED))
        WK_CONTAINER_OF(task, wk_hooked_task, task)->on_exit(task);
    task->state = 0;
    wk_trace(how, task);
}

WK_INLINE void run_task(wk_executor *executor, wk_task *task, wk_key key) {
    wk_frame *const frame = (wk_frame *)(void *)((char *)task + task->frame_offset);
    wk_task **const old_end = executor->end;
    const bool cancelled = WK_RARELY(task->state & WK_TASK_CANCELLED);
    // Cleared before the poll, so that a wake that comes during the poll is not lost.
    task->state &= (uint8_t)~WK_TASK_QUEUED;
    wk_trace(cancelled ? WK_TRACE_CANCEL : WK_TRACE_POLL, task);

    wk_port_unlock(key);
    const bool finished = cancelled || task->poll(frame) == WK_READY;
    if (finished && WK_RARELY(wk_frame_needs_drop(frame))) wk_frame_drop(frame);
    (void)wk_port_lock();

    if (finished) {
        retire(task, old_end, cancelled ? WK_TRACE_CANCELLED : WK_TRACE_EXIT, key);
    } else {
        wk_trace(WK_TRACE_PENDING, task);
    }
}

WK_INLINE void drain(wk_executor *executor, wk_key key) {
    for (wk_task *task; (task = take_next(executor, key));) {
        run_task(executor, task, key);
        wk_port_between_polls(key);
    }
    executor->awake = false;
}

void wk_executor_poll(wk_executor *executor) {
    const wk_key key = wk_port_lock();
    drain(executor, key);
    wk_port_unlock(key);
}

void wk_executor_run(wk_executor *executor) {
    const wk_key key = wk_port_lock();
    for (;;) {
        drain(executor, key);
        // The lock has been held since the queue was seen empty, so no wake can slip in before
        // this.
        wk_port_sleep(key);
    }
}
