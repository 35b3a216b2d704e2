// Async functions: poll functions written as straight-line code.
//
//     struct blink {
//         wk_frame frame; // always first
//         int led;        // arguments, results, and locals that live across an await
//     };
//
//     static WK_ASYNC(blink, self) {
//         for (;;) {
//             pin_toggle(self->led);
//             WK_AWAIT(wk_sleep(wk_ms(500)));
//         }
//     }
//     WK_END
//
//     static WK_TASK(blink) blinker;
//     WK_SPAWN(&executor, &blinker, blink, .led = 3);
//
// The body is one `switch` on the line at which it last gave up, and each await is a case of it.
// The C stack is gone between polls, which is why lasting locals belong in the struct.
#ifndef WK_ASYNC_H
#define WK_ASYNC_H

#include "executor.h"

// Too large for an int, so that a user's own `switch` cannot capture an await unnoticed.
#define WK_CASE_(line) (((int64_t)1 << 32) + (line))

// For a board that lists async functions, or shows where they wait: its header redefines these.
#define WK_ASYNC_ATTRIBUTES
#define WK_ASYNC_BEGINS(function, name)
#define WK_ASYNC_SUSPENDS() (void)0

#define WK_ASYNC(name, self) WK_ASYNC_ON(name, name, self)

// An async function on the struct of another, such as a node's cleanup.
// clang-format off
#define WK_ASYNC_ON(function, name, self)                                                          \
    WK_ASYNC_ATTRIBUTES WK_MUST_USE wk_poll function(wk_frame *const wk_frame_) {                  \
        _Static_assert(offsetof(struct name, frame) == 0,                                          \
                       "an async function's struct must begin with `wk_frame frame`");             \
        WK_ASYNC_BEGINS(function, name)                                                            \
        struct name *const self __attribute__((unused)) = (struct name *)wk_frame_;                \
        switch (WK_CASE_(wk_frame_->line)) {                                                       \
        default: WK_PANIC("an async function was resumed at a line that has no await");            \
        case WK_CASE_(0):

#define WK_END } return WK_READY; }

// Polls an awaitable until it is ready. Only one await fits on a line.
#define WK_AWAIT(awaitable)                                                                        \
    do {                                                                                           \
        _Static_assert(__LINE__ <= UINT16_MAX, "an await must be in a file's first 65,535 lines"); \
        wk_frame *WK_HERE;                                                                         \
        __attribute__((fallthrough));                                                              \
    case WK_CASE_(__LINE__):                                                                       \
        WK_HERE = wk_frame_;                                                                       \
        (void)WK_HERE;                                                                             \
        if (WK_IS_POLL_(awaitable) == WK_PENDING) {                                                \
            wk_frame_->line = __LINE__;                                                            \
            WK_ASYNC_SUSPENDS();                                                                   \
            return WK_PENDING;                                                                     \
        }                                                                                          \
    } while (0)
// clang-format on

// Each awaitable is a macro that calls a poll function with WK_HERE, the frame that waits. That
// name exists only inside WK_AWAIT, so a forgotten await does not compile.
#define WK_HERE this_must_be_inside_WK_AWAIT

#define WK_IS_POLL_(awaitable) _Generic((awaitable), wk_poll: (awaitable))

// `start` at the first poll and `resume` at later ones, so that its arguments are evaluated once.
#define WK_START_OR_RESUME(start, resume) \
    ((wk_poll)(wk_frame_is_waiting(WK_HERE) ? (resume) : (start)))

// Ends an async function early.
#define WK_RETURN return WK_READY

// Storage for one task that runs the async function `name`. Its sizeof is the task's whole cost.
#define WK_TASK(name)     \
    struct {              \
        wk_task task;     \
        struct name self; \
    }

#define WK_FUNCTION_(name, ...) name
#define WK_ARGUMENTS_(name, ...) ((struct name){__VA_ARGS__})

// WK_SPAWN(executor, &storage, function, .argument = value...). Gives false, and changes nothing,
// if the task is still alive. Members that are not named start as zero.
#define WK_SPAWN(executor, storage, ...)                                            \
    wk_spawned_(wk_task_claim(&(storage)->task, executor) &&                        \
                ((storage)->self = WK_ARGUMENTS_(__VA_ARGS__, .frame.line = 0),     \
                 wk_task_launch(&(storage)->task, executor, &(storage)->self.frame, \
                                WK_FUNCTION_(__VA_ARGS__, ~)),                      \
                 true))

static inline bool wk_spawned_(bool spawned) {
    return spawned;
}

// Awaitable: wk_call(&self->child, function, .argument = value...) runs another async function,
// whose struct is a member of this one's. Cancelling it cancels the child.
#define wk_call(child, ...)                                                  \
    ((wk_frame_is_waiting(WK_HERE)                                           \
          ? (void)0                                                          \
          : (void)(*(child) = WK_ARGUMENTS_(__VA_ARGS__, .frame.line = 0))), \
     wk_poll_call(WK_HERE, &(child)->frame, WK_FUNCTION_(__VA_ARGS__, ~)))

void wk_drop_child(wk_frame *frame);

WK_MUST_USE static inline wk_poll wk_poll_call(wk_frame *frame, wk_frame *child, wk_poll_fn *poll) {
    if (!wk_frame_is_waiting(frame)) {
        wk_frame_begin(child, frame->task);
        wk_frame_wait_on(frame, child, wk_drop_child);
    }
    if (poll(child) == WK_PENDING) return WK_PENDING;
    if (wk_frame_needs_drop(child)) wk_frame_drop(child);
    return wk_frame_end_wait(frame);
}

// Awaitable: goes to the back of the run queue. Cancelling it leaves one needless poll.
#define wk_yield() wk_poll_yield(WK_HERE)

WK_MUST_USE static inline wk_poll wk_poll_yield(wk_frame *frame) {
    if (wk_frame_is_waiting(frame)) return wk_frame_end_wait(frame);
    frame->wait = WK_WAIT_YIELD;
    wk_trace(WK_TRACE_YIELD, frame);
    wk_wake((wk_waker){frame->task});
    return WK_PENDING;
}

// Awaitable: is never ready. Only cancelling ends it.
#define wk_park() wk_poll_park(WK_HERE)

WK_MUST_USE static inline wk_poll wk_poll_park(const wk_frame *frame) {
    wk_trace(WK_TRACE_PARK, frame);
    return WK_PENDING;
}

#endif
