#include "arms.h"

static wk_frame *arm_at(const wk_arms *arms, uint32_t index) {
    return (wk_frame *)(void *)((char *)arms->first + (size_t)index * arms->stride);
}

static void drop_arms(wk_frame *owner) {
    const wk_arms *arms = owner->waiter.object;
    for (uint32_t i = 0; i < arms->count; i++) wk_frame_drop(arm_at(arms, i));
}

void wk_arms_open(wk_arms *arms, wk_frame *owner, wk_frame *first, uint32_t count,
                  uint32_t stride) {
    if (wk_frame_is_waiting(owner)) return;
    WK_REQUIRE((uintptr_t)owner - (uintptr_t)first >= (size_t)count * stride,
               "a nested select, join or timeout needs arms of its own");
    *arms = (wk_arms){
        .owner = owner, .first = first, .count = count, .stride = stride, .unfinished = count};
    for (uint32_t i = 0; i < count; i++) wk_frame_begin(arm_at(arms, i), owner->task);
    wk_frame_wait_on(owner, arms, drop_arms);
}

void wk_arms_won(wk_arms *arms, uint32_t index) {
    arms->winner = index;
    arms->unfinished = 0;
    wk_cleanup_hand_over(arm_at(arms, index), arms->owner);
    wk_frame_cancel_wait(arms->owner);
}

void wk_arms_finished(wk_arms *arms, uint32_t index) {
    arm_at(arms, index)->wait = WK_WAIT_FINISHED;
    if (--arms->unfinished) return;
    for (uint32_t i = 0; i < arms->count; i++) wk_cleanup_hand_over(arm_at(arms, i), arms->owner);
    wk_frame_end_wait(arms->owner);
}

void wk_timeout_set(wk_frame *arm, wk_time duration) {
    arm->timer.due = wk_after(duration);
}

wk_poll wk_poll_timeout(wk_frame *arm) {
    if (wk_poll_sleep_until(arm, arm->timer.due) == WK_PENDING) return WK_PENDING;
    wk_trace(WK_TRACE_TIMEOUT, arm);
    return WK_READY;
}
