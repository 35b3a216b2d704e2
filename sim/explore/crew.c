#include "sim/explore/crew.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int CACHE_LINE = 64;
constexpr int LARGEST_BATCH = 256;
constexpr int PROGRESS_NS = 100 * 1000 * 1000;

// Only its own worker writes to it.
typedef struct {
    alignas(CACHE_LINE) _Atomic uint64_t runs;
    _Atomic uint64_t failures;
    _Atomic uint64_t place; // of its present run, among those to make
} desk;

// In memory that all the processes share.
typedef struct {
    _Atomic uint64_t next_place, first_failed_place;
    desk desks[];
} office;

typedef struct {
    wk_explorer *explorer;
    const wk_search *search;
    office *shared;
    wk_extremes *extremes; // each worker's in turn, in shared memory too
    pid_t *workers;        // 0 for one that has ended
} crew;

static uint64_t number_of(const wk_search *search, uint64_t place) {
    return place == WK_NO_RUN ? WK_NO_RUN : search->first_run + place * search->stride;
}

// A worker

static wk_run *current_run;
static volatile sig_atomic_t is_dismissed;

static void on_dismissal(int) {
    is_dismissed = true;
    wk_run_interrupt(current_run);
}

static void add_one(_Atomic uint64_t *count) {
    atomic_store_explicit(count, atomic_load(count) + 1, memory_order_relaxed);
}

static void note_failure(office *shared, uint64_t place) {
    uint64_t first = atomic_load(&shared->first_failed_place);
    while (place < first &&
           !atomic_compare_exchange_weak(&shared->first_failed_place, &first, place)) {
    }
}

// Gives false when there is no more to do. Every run before a failure is still made, by someone.
static bool make_run(const crew *self, uint32_t job, uint64_t place) {
    const wk_search *search = self->search;
    desk *const mine = &self->shared->desks[job];
    if (is_dismissed || place >= search->count) return false;
    if (search->stops_at_failure && place > atomic_load(&self->shared->first_failed_place))
        return false;
    atomic_store_explicit(&mine->place, place, memory_order_relaxed);
    const uint64_t number = number_of(search, place);
    const wk_judge *judge = wk_explorer_try(self->explorer, search->first_seed + number);
    if (is_dismissed) return false;
    wk_worst_note(search->figures, &self->extremes[(size_t)job * search->figures->len], judge,
                  number);
    add_one(&mine->runs);
    if (wk_judge_ok(judge)) return true;
    add_one(&mine->failures);
    note_failure(self->shared, place);
    return true;
}

[[noreturn]] static void work(const crew *self, uint32_t job, pid_t parent, const sigset_t *mask) {
    constexpr int BATCHES_A_JOB = 64;
    const struct sigaction action = {.sa_handler = on_dismissal};
    current_run = self->explorer->run;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    sigprocmask(SIG_SETMASK, mask, nullptr);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const uint64_t even_share = self->search->count / self->search->jobs / BATCHES_A_JOB;
    const uint64_t batch = CLAMP(even_share, 1, LARGEST_BATCH);
    for (bool more = getppid() == parent; more;) {
        const uint64_t first = atomic_fetch_add(&self->shared->next_place, batch);
        for (uint64_t i = 0; i < batch && more; i++) more = make_run(self, job, first + i);
    }
    _exit(0);
}

// The parent

static void dismiss_all(const crew *self) {
    for (uint32_t job = 0; job < self->search->jobs; job++) {
        if (self->workers[job] > 0) kill(self->workers[job], SIGTERM);
    }
}

// Gives how many are still at work.
static uint32_t look_in(const crew *self, wk_search_result *result) {
    uint32_t busy = 0;
    result->runs = result->failures = 0;
    for (uint32_t job = 0; job < self->search->jobs; job++) {
        const desk *theirs = &self->shared->desks[job];
        int status = 0;
        if (self->workers[job] > 0 && waitpid(self->workers[job], &status, WNOHANG) != 0)
            self->workers[job] = 0;
        if (status != 0) {
            result->fatal_run = MIN(result->fatal_run, number_of(self->search, theirs->place));
            dismiss_all(self);
        }
        busy += self->workers[job] > 0;
        result->runs += theirs->runs;
        result->failures += theirs->failures;
    }
    return busy;
}

static void oversee(const crew *self, const sigset_t *signals, wk_search_result *result) {
    while (look_in(self, result)) {
        const int number = sigtimedwait(signals, nullptr, &(struct timespec){0, PROGRESS_NS});
        if (number == SIGINT || number == SIGTERM) {
            result->was_interrupted = true;
            dismiss_all(self);
        } else if (number < 0 && self->search->show_progress) {
            self->search->show_progress(result->runs, self->search->count, result->failures);
        }
    }
}

// Fewer workers only take longer, so it fails only if it has none.
static bool hire_and_oversee(const crew *self, wk_search_result *result) {
    const pid_t parent = getpid();
    sigset_t signals;
    sigset_t before;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGCHLD);
    sigprocmask(SIG_BLOCK, &signals, &before);
    for (uint32_t job = 0; job < self->search->jobs; job++) {
        self->workers[job] = fork();
        if (self->workers[job] == 0) work(self, job, parent, &before);
        if (self->workers[job] < 0) break;
    }
    const bool has_workers = self->workers[0] > 0;
    if (has_workers) oversee(self, &signals, result);
    sigprocmask(SIG_SETMASK, &before, nullptr);
    return has_workers;
}

static void sum_up(const crew *self, wk_search_result *result) {
    const wk_search *search = self->search;
    const uint64_t failed_place = self->shared->first_failed_place;
    result->first_failure = number_of(search, failed_place);
    if (search->stops_at_failure && failed_place != WK_NO_RUN && !result->was_interrupted) {
        result->runs = failed_place + 1;
        result->failures = 1;
    }
    result->extremes = g_new(wk_extremes, search->figures->len);
    wk_worst_begin(search->figures, result->extremes);
    for (size_t job = 0; job < search->jobs; job++)
        wk_worst_merge(search->figures, result->extremes,
                       &self->extremes[job * search->figures->len]);
}

bool wk_search_run(wk_explorer *explorer, const wk_search *search, wk_search_result *result) {
    const size_t figures = search->figures->len;
    const size_t office_size = sizeof(office) + search->jobs * sizeof(desk);
    const size_t size = office_size + search->jobs * figures * sizeof(wk_extremes);
    char *const room =
        mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED) return false;
    g_autofree pid_t *workers = g_new0(pid_t, search->jobs);
    const crew self = {explorer, search, (void *)room, (void *)(room + office_size), workers};
    self.shared->first_failed_place = WK_NO_RUN;
    for (size_t job = 0; job < search->jobs; job++)
        wk_worst_begin(search->figures, &self.extremes[job * figures]);

    *result = (wk_search_result){.fatal_run = WK_NO_RUN};
    const bool has_run = hire_and_oversee(&self, result);
    const int error = errno;
    if (has_run) sum_up(&self, result);
    munmap(room, size);
    errno = error;
    return has_run;
}
