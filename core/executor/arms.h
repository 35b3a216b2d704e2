// Waiting for several things at once. A frame can wait for only one, so each arm gets a frame of
// its own, and only functions that select or join pay for them.
//
//     WK_ARMS(2) race; // in the function's struct
//
//     WK_AWAIT(wk_select(self->race, wk_signal_recv(&stop, &self->why), wk_sleep(wk_ms(5))));
//     if (wk_winner(self->race) == 0) ...
//
// Cancelling any of these cancels every arm. A lock that an arm takes passes to the function when
// the whole is ready. They nest, each with arms of its own.
#ifndef WK_ARMS_H
#define WK_ARMS_H

#include "../time/timer.h"
#include "async.h"

typedef struct {
    wk_frame *owner;
    wk_frame *first;
    uint32_t count, stride; // the arms' frames are `stride` bytes apart
    uint32_t winner;
    uint32_t unfinished;
} wk_arms;

#define WK_ARMS(count)       \
    struct {                 \
        wk_arms set;         \
        wk_frame arm[count]; \
    }

// Awaitable: polls up to eight arms in order, and cancels the rest when one is ready.
#define wk_select(arms, ...)                      \
    (WK_OPEN_(arms, WK_COUNT_ARMS_(__VA_ARGS__)), \
     (void)(WK_EACH_ARM_(WK_RACE_, arms, __VA_ARGS__) false), wk_arms_poll(&(arms).set))

// Which arm won the select, from 0.
#define wk_winner(arms) ((arms).set.winner)

// Awaitable: is ready when all of up to eight arms have been.
#define wk_join(arms, ...)                        \
    (WK_OPEN_(arms, WK_COUNT_ARMS_(__VA_ARGS__)), \
     (void)(WK_EACH_ARM_(WK_GATHER_, arms, __VA_ARGS__) false), wk_arms_poll(&(arms).set))

// Awaitable: a select between `body` and a timer that counts from now. Takes WK_ARMS(2).
#define wk_timeout(arms, duration, body)                                                  \
    ((wk_frame_is_waiting(WK_HERE) ? (void)0 : wk_timeout_set(&(arms).arm[1], duration)), \
     wk_select(arms, body, wk_poll_timeout(WK_HERE)))

#define wk_timed_out(arms) (wk_winner(arms) == 1)

// The steps behind those macros, for poll functions written by hand: open the arms at each poll,
// poll each unfinished one, tell `won` or `finished` of those that are ready, and return
// wk_arms_poll.
void wk_arms_open(wk_arms *arms, wk_frame *owner, wk_frame *first, uint32_t count, uint32_t stride);
void wk_arms_won(wk_arms *arms, uint32_t index);
void wk_arms_finished(wk_arms *arms, uint32_t index);

WK_MUST_USE static inline wk_poll wk_arms_poll(const wk_arms *arms) {
    return arms->unfinished ? WK_PENDING : WK_READY;
}

static inline bool wk_arm_is_finished(const wk_frame *arm) {
    return arm->wait == WK_WAIT_FINISHED;
}

// A timeout's timer is set before its body's first poll, which may be long, but armed after it.
void wk_timeout_set(wk_frame *arm, wk_time duration);
WK_MUST_USE wk_poll wk_poll_timeout(wk_frame *arm);

#define WK_OPEN_(arms, count)                                                                     \
    ((void)sizeof(struct {                                                                        \
         _Static_assert((count) <= WK_COUNT_OF((arms).arm), "WK_ARMS has too few arms for this"); \
         char unused;                                                                             \
     }),                                                                                          \
     wk_arms_open(&(arms).set, WK_HERE, (arms).arm, count, sizeof(wk_frame)))

#define WK_ARM_IS_READY_(arms, index, awaitable) \
    (WK_HERE = &(arms).arm[index], WK_IS_POLL_(awaitable) == WK_READY)

#define WK_RACE_(arms, index, awaitable) \
    (WK_ARM_IS_READY_(arms, index, awaitable) && (wk_arms_won(&(arms).set, index), true)) ||

#define WK_GATHER_(arms, index, awaitable)                                                  \
    (!wk_arm_is_finished(&(arms).arm[index]) && WK_ARM_IS_READY_(arms, index, awaitable) && \
     (wk_arms_finished(&(arms).set, index), false)) ||

#define WK_NINTH_(a, b, c, d, e, f, g, h, ninth, ...) ninth
#define WK_COUNT_ARMS_(...) WK_NINTH_(__VA_ARGS__, 8, 7, 6, 5, 4, 3, 2, 1, ~)
#define WK_EACH_ARM_(X, arms, ...)                                                    \
    WK_NINTH_(__VA_ARGS__, WK_8_, WK_7_, WK_6_, WK_5_, WK_4_, WK_3_, WK_2_, WK_1_, ~) \
    (X, arms, 0, __VA_ARGS__)
#define WK_1_(X, arms, i, a) X(arms, i, a)
#define WK_2_(X, arms, i, a, ...) X(arms, i, a) WK_1_(X, arms, (i) + 1, __VA_ARGS__)
#define WK_3_(X, arms, i, a, ...) X(arms, i, a) WK_2_(X, arms, (i) + 1, __VA_ARGS__)
#define WK_4_(X, arms, i, a, ...) X(arms, i, a) WK_3_(X, arms, (i) + 1, __VA_ARGS__)
#define WK_5_(X, arms, i, a, ...) X(arms, i, a) WK_4_(X, arms, (i) + 1, __VA_ARGS__)
#define WK_6_(X, arms, i, a, ...) X(arms, i, a) WK_5_(X, arms, (i) + 1, __VA_ARGS__)
#define WK_7_(X, arms, i, a, ...) X(arms, i, a) WK_6_(X, arms, (i) + 1, __VA_ARGS__)
#define WK_8_(X, arms, i, a, ...) X(arms, i, a) WK_7_(X, arms, (i) + 1, __VA_ARGS__)

#endif
