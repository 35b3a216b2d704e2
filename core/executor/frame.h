// A frame is a suspended computation: where to resume, the one thing it is waiting for, and what to
// undo if it never finishes. With a poll function it is what Rust calls a future.
//
// Wait lists and the timer queue point into a frame, so once polled it is never moved or copied.
#ifndef WK_FRAME_H
#define WK_FRAME_H

#include "../list.h"
#include "../port.h"

typedef struct wk_task wk_task;
typedef struct wk_frame wk_frame;

typedef enum { WK_PENDING, WK_READY } wk_poll;

// Gets as far as it can without waiting. Before it returns WK_PENDING, it sees to it that its task
// will be woken.
typedef wk_poll wk_poll_fn(wk_frame *frame);

// Something to undo when a frame ends, such as holding a lock.
typedef struct wk_cleanup {
    struct wk_cleanup *outer;
    struct wk_cleanup **link; // what points here; NULL while it is on no frame
    void (*undo)(struct wk_cleanup *cleanup);
} wk_cleanup;

typedef enum {
    WK_WAIT_NONE,
    WK_WAIT_YIELD,
    WK_WAIT_TIMER,
    WK_WAIT_OBJECT,
    WK_WAIT_FINISHED, // an arm of a join, waiting for the others
} wk_wait;

typedef struct {
    void *object;
    void (*cancel)(wk_frame *frame);
    wk_link link;    // in the object's wait list
    uint32_t ticket; // for the object's own use
} wk_waiter;

struct wk_frame {
    wk_task *task;
    wk_cleanup *cleanups; // innermost first
    uint16_t line;        // of the await at which it is suspended, or 0
    uint8_t wait;         // a wk_wait
    volatile bool woken;  // by the thing that it waits for, and not by chance
    union {
        wk_timer timer;
        wk_waiter waiter;
    };
};

// Makes a frame ready for its first poll.
static inline void wk_frame_begin(wk_frame *frame, wk_task *task) {
    frame->task = task;
    frame->cleanups = NULL;
    frame->line = 0;
    frame->wait = WK_WAIT_NONE;
}

static inline bool wk_frame_is_waiting(const wk_frame *frame) {
    return frame->wait != WK_WAIT_NONE;
}

// For awaitables: `cancel` is called if the frame ends before wk_frame_end_wait.
static inline void wk_frame_wait_on(wk_frame *frame, void *object, void (*cancel)(wk_frame *)) {
    frame->wait = WK_WAIT_OBJECT;
    frame->waiter.object = object;
    frame->waiter.cancel = cancel;
}

static inline wk_poll wk_frame_end_wait(wk_frame *frame) {
    frame->wait = WK_WAIT_NONE;
    return WK_READY;
}

void wk_frame_cancel_wait(wk_frame *frame);

// The one clean-up, for finishing, being cancelled, losing a select and timing out alike: cancels
// the frame's wait, and then undoes what it has deferred, innermost first.
void wk_frame_drop(wk_frame *frame);

static inline bool wk_frame_needs_drop(const wk_frame *frame) {
    return frame->cleanups || wk_frame_is_waiting(frame);
}

void wk_cleanup_push(wk_frame *frame, wk_cleanup *cleanup, void (*undo)(wk_cleanup *));

// Undoes it now, and not when its frame ends. Does nothing if it is on no frame.
void wk_cleanup_run(wk_cleanup *cleanup);

// Takes it off its frame without undoing it.
void wk_cleanup_dismiss(wk_cleanup *cleanup);

// Makes `heir` answer for all that `frame` has to undo.
void wk_cleanup_hand_over(wk_frame *frame, wk_frame *heir);

// A deferred call. It lives in the frame that defers it, or in something that outlasts the frame.
typedef struct {
    wk_cleanup cleanup;
    void (*action)(void *argument);
    void *argument;
} wk_deferred;

// Calls `action(argument)` when the frame ends, however it ends.
void wk_defer(wk_frame *frame, wk_deferred *deferred, void (*action)(void *), void *argument);

#endif
