// N tasks whose waits end at random times, or are cancelled. An operation is one wait.
#include "sim/run/random.h"
#include "tests/bench/bench.h"

static wk_random luck;
static wk_signal never_sent = WK_SIGNAL(uint32_t);

struct waiting {
    wk_frame frame;
    wk_trial *trial;
    uint64_t turn;
    wk_time due;
    uint32_t item;
    wk_deferred counted;
    WK_ARMS(2) arms;
};
typedef WK_TASK(waiting) waiting_task;

// From a microsecond to a tenth of a second, with each power of two about as likely as another.
static wk_time some_time(void) {
    const wk_time least = wk_us(1) << wk_draw(&luck, (wk_range){0, 16});
    return wk_draw(&luck, (wk_range){least, 2 * least});
}

static void spawn(wk_executor *executor, waiting_task *task, wk_poll_fn *poll) {
    WK_REQUIRE(wk_task_claim(&task->task, executor), "a task has outlived its cancellation");
    wk_task_launch(&task->task, executor, &task->self.frame, poll);
}

static waiting_task *spawn_all(wk_executor *executor, wk_trial *trial, wk_poll_fn *poll) {
    waiting_task *const tasks = wk_trial_room(trial, sizeof *tasks);
    for (uint32_t i = 0; i < trial->size; i++) {
        tasks[i].self = (struct waiting){.trial = trial, .turn = i};
        spawn(executor, &tasks[i], poll);
    }
    wk_trial_begin(trial);
    return tasks;
}

static WK_ASYNC_ON(sleeping, waiting, self) {
    for (;;) {
        self->due = wk_after(some_time());
        WK_AWAIT(wk_sleep_until(self->due));
        wk_trial_count_if(self->trial, wk_now() == self->due);
    }
}
WK_END

void wk_bench_sleep(wk_executor *executor, wk_trial *trial) {
    spawn_all(executor, trial, sleeping);
    wk_executor_run(executor);
}

static WK_ASYNC_ON(selecting, waiting, self) {
    for (;;) {
        WK_AWAIT(wk_select(self->arms, wk_signal_recv(&never_sent, &self->item), wk_yield()));
        wk_trial_count_turn(self->trial, &self->turn);
    }
}
WK_END

void wk_bench_select(wk_executor *executor, wk_trial *trial) {
    spawn_all(executor, trial, selecting);
    wk_executor_run(executor);
}

static WK_ASYNC_ON(in_time, waiting, self) {
    for (;;) {
        WK_AWAIT(wk_timeout(self->arms, some_time(), wk_yield()));
        wk_trial_count_turn(self->trial, &self->turn);
    }
}
WK_END

void wk_bench_timeout(wk_executor *executor, wk_trial *trial) {
    spawn_all(executor, trial, in_time);
    wk_executor_run(executor);
}

static void count_cancelled(void *argument) {
    struct waiting *const self = argument;
    wk_trial_count_turn(self->trial, &self->turn);
}

static WK_ASYNC_ON(doomed, waiting, self) {
    wk_defer(&self->frame, &self->counted, count_cancelled, self);
    WK_AWAIT(wk_sleep(some_time()));
}
WK_END

// Each is cancelled in its sleep, and spawned again.
void wk_bench_cancel(wk_executor *executor, wk_trial *trial) {
    waiting_task *const tasks = spawn_all(executor, trial, doomed);
    wk_executor_poll(executor);
    for (uint32_t i = 0;; i = i + 1 < trial->size ? i + 1 : 0) {
        wk_task_cancel(&tasks[i].task);
        wk_executor_poll(executor);
        spawn(executor, &tasks[i], doomed);
    }
}
