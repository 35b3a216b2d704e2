// Small tasks and helpers that many tests need.
#ifndef WK_TEST_ACTORS_H
#define WK_TEST_ACTORS_H

#include "tests/support/rig.h"

// Check's own assertions each write to a file, which is too slow for millions of them.
#define HOLDS(condition) ((condition) ? (void)0 : ck_abort_msg("%s", #condition))

// Sleeps until `at`, works, calls `action` and works again, leaving out whichever is zero.
struct errand {
    wk_frame frame;
    wk_time at, work;
    void (*action)(void);
    wk_time work_after;
};

static inline WK_ASYNC(errand, self) {
    if (self->at) WK_AWAIT(wk_sleep_until(self->at));
    if (self->work) wk_work(self->work);
    if (self->action) self->action();
    if (self->work_after) wk_work(self->work_after);
}
WK_END

struct yielder {
    wk_frame frame;
    int times;
};

static inline WK_ASYNC(yielder, self) {
    while (self->times--) WK_AWAIT(wk_yield());
}
WK_END

struct parker {
    wk_frame frame;
};

static inline WK_ASYNC(parker, self) {
    WK_AWAIT(wk_park());
}
WK_END

// A deferred action that puts its argument, a string, in the trace.
static inline void note_text(void *text) {
    wk_rig_note("%s", (const char *)text);
}

static inline void wake_task(wk_task *task) {
    wk_wake((wk_waker){task});
}

#endif
