// The heart: tasks, wakers and the run queue. An executor polls each queued task; a task that
// cannot go on leaves its waker with whatever it waits for, and costs nothing until that wakes it.
#ifndef WK_EXECUTOR_H
#define WK_EXECUTOR_H

#include "frame.h"

// A task's state is a set of these. Only the holder of the port's lock reads or changes it.
//
//            claim             launch                   taken off the queue
//   (none) ---------> CLAIMED --------> ALIVE | QUEUED ---------------------> ALIVE
//      ^                                      ^                              polled, and then
//      |                                      +------------- wake ---------- waiting
//      +---------------------- its poll returns WK_READY, or it is cancelled ---+
enum {
    WK_TASK_CLAIMED = 1 << 0, // its storage is in use, but a wake does nothing
    WK_TASK_ALIVE = 1 << 1,
    WK_TASK_QUEUED = 1 << 2,
    WK_TASK_CANCELLED = 1 << 3,
    WK_TASK_HOOKED = 1 << 4, // it is a wk_hooked_task
};

typedef struct wk_executor wk_executor;

// All zeros is a task that can be spawned.
struct wk_task {
    wk_task *next; // in the run queue
    wk_executor *executor;
    wk_poll_fn *poll;
    struct wk_due *dues;   // when its jobs are due, for deadline order
    uint16_t frame_offset; // its outermost frame follows it in the same struct
    uint8_t state;
    uint8_t priority; // for priority order; set it before the spawn
};

// A task that tells its owner when it has exited, at the moment that it can be spawned again.
typedef struct {
    wk_task task;
    void (*on_exit)(wk_task *task); // called with the lock held
} wk_hooked_task;

struct wk_executor {
    wk_task *first;
    wk_task **end;              // the link that the next woken task goes into
    struct wk_ranking *ranking; // NULL for first in, first out
    wk_port_line line;
    bool awake; // pended or running, so it will see a new task without being told
};

void wk_executor_init(wk_executor *executor, wk_port_line line);

// Polls until the queue is empty. This is the whole handler of an interrupt executor.
void wk_executor_poll(wk_executor *executor);

// A thread executor's life: poll, sleep, and poll again.
_Noreturn void wk_executor_run(wk_executor *executor);

// Spawning takes two steps, so that arguments can be written in between: see WK_SPAWN. The claim
// is refused while the task's last run is still alive.
WK_MUST_USE bool wk_task_claim(wk_task *task, const wk_executor *executor);
void wk_task_launch(wk_task *task, wk_executor *executor, wk_frame *frame, wk_poll_fn *poll);

// Between the claim and the launch.
void wk_task_hook_exit(wk_hooked_task *hooked, void (*on_exit)(wk_task *));

// Has the task's own executor drop its frame in place of its next poll. Safe from anywhere.
void wk_task_cancel(wk_task *task);

bool wk_task_is_alive(const wk_task *task);

// With the lock held.
static inline void wk_task_enqueue(wk_task *task) {
    wk_executor *const executor = task->executor;
    task->state |= WK_TASK_QUEUED;
    task->next = NULL;
    *executor->end = task;
    executor->end = &task->next;
    if (!executor->awake) {
        executor->awake = true;
        wk_port_pend(executor->line);
    }
}

// With the lock held. A task is queued at most once, and waking a finished one does nothing.
static inline void wk_task_wake_locked(wk_task *task) {
    if (WK_RARELY(!(task->state & WK_TASK_ALIVE))) return;
    const bool coalesced = task->state & WK_TASK_QUEUED;
    wk_port_trace(WK_TRACE_WAKE, task, NULL, coalesced);
    if (WK_USUALLY(!coalesced)) wk_task_enqueue(task);
}

// The right to queue a task. Copy it freely and keep it as long as you like: tasks are static, so
// the worst that an old waker can do is cause one needless poll. All zeros wakes nobody.
typedef struct {
    wk_task *task;
} wk_waker;

static inline wk_waker wk_waker_of(const wk_frame *frame) {
    wk_trace(WK_TRACE_WAKER_TAKEN, frame->task);
    return (wk_waker){frame->task};
}

// Safe from any handler, tier or core.
static inline void wk_wake(wk_waker waker) {
    if (!waker.task) return;
    const wk_key key = wk_port_lock();
    wk_task_wake_locked(waker.task);
    wk_port_unlock(key);
}

#endif
