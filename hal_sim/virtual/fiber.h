// Coroutines with stacks of their own, so that one host thread can be several cores in turn.
#ifndef WK_FIBER_H
#define WK_FIBER_H

#include <stddef.h>

// All zeros stands for the host thread's own stack.
typedef struct wk_fiber {
    void *resume; // where it was left
    void *stack;
    size_t stack_size;
    void (*entry)(void *argument); // must not return
    void *argument;
    struct wk_fiber *came_from;
    void *sanitizer_state;
} wk_fiber;

void wk_fiber_create(wk_fiber *fiber, void (*entry)(void *), void *argument);

// It may be suspended at any depth: nothing on its stack is unwound.
void wk_fiber_restart(wk_fiber *fiber);
void wk_fiber_destroy(wk_fiber *fiber);

// Returns when some fiber switches back to `from`, which must be the running one.
void wk_fiber_switch(wk_fiber *from, wk_fiber *to);

#endif
