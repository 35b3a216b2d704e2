#include "sim/firmware/running/stall.h"

#include <pthread.h>
#include <unistd.h>

#include "hal_sim/live/linux.h"
#include "sim/run/stream.h"

// Debuggers pass it on in silence, and a program that they have stopped uses no CPU time.
#define TICK_SIGNAL SIGVTALRM

constexpr int TICKS_A_SECOND = 20;
constexpr int TICK_NS = 1'000'000'000 / TICKS_A_SECOND;

typedef struct {
    wk_time now;
    uint32_t polls, passes;
} progress;

static thread_local struct {
    bool has_timer;
    progress seen;
    volatile sig_atomic_t idle_ticks;
} watch;

[[noreturn]] static void end_run(void) {
    watch.idle_ticks = 0;
    wk_crash_plainly(WK_FINDING_LIVELOCK, "is in a loop that neither waits nor works");
}

// A live core's time passes by itself, and its run ends on time whatever it does.
static bool has_stood_still(void) {
    const wk_scene *scene = wk_this_scene();
    if (!wk_crash_is_possible() || (wk_this_cpu.live && scene->core != WK_NO_CORE)) return false;
    const wk_run *run = scene->run;
    const progress before = watch.seen;
    watch.seen = (progress){run->polls.instant, run->polls.count, run->passes.count};
    if (wk_this_cpu.clock) watch.seen.now = *wk_this_cpu.clock;
    return before.now == watch.seen.now && before.polls == watch.seen.polls &&
           before.passes == watch.seen.passes;
}

// Only the firmware's own code is safe to leave. Other code gets a second more, to return there or
// to reach wk_stall_check.
static void on_tick(int, siginfo_t *, void *context) {
    watch.idle_ticks = has_stood_still() ? watch.idle_ticks + 1 : 0;
    if (watch.idle_ticks < TICKS_A_SECOND) return;
    const wk_firmware *firmware = wk_this_scene()->run->options.firmware;
    if (wk_code_contains(firmware->code, wk_host_interrupted_at(context)) ||
        watch.idle_ticks >= 2 * TICKS_A_SECOND) {
        end_run();
    }
}

void wk_stall_check(void) {
    if (WK_RARELY(watch.idle_ticks >= TICKS_A_SECOND) && has_stood_still()) end_run();
}

static void forget_timer(void) {
    watch.has_timer = false;
}

// The handler may never return, so its signal must not be blocked while it runs.
static gpointer catch_ticks(gpointer unused) {
    const struct sigaction action = {.sa_sigaction = on_tick,
                                     .sa_flags = SA_SIGINFO | SA_RESTART | SA_NODEFER};
    sigaction(TICK_SIGNAL, &action, nullptr);
    pthread_atfork(nullptr, nullptr, forget_timer); // a child has none of its parent's
    return unused;
}

static void delete_timer(gpointer timer) {
    timer_delete(*(timer_t *)timer);
    g_free(timer);
}

void wk_stall_watch(void) {
    static GOnce handler = G_ONCE_INIT;
    static GPrivate own_timer = G_PRIVATE_INIT(delete_timer);
    watch.idle_ticks = 0;
    if (watch.has_timer) return;
    watch.has_timer = true;
    g_once(&handler, catch_ticks, nullptr);
    if (!g_private_get(&own_timer)) g_private_set(&own_timer, g_new(timer_t, 1));
    timer_t *const timer = g_private_get(&own_timer);
    *timer = wk_host_thread_timer_new(CLOCK_THREAD_CPUTIME_ID, TICK_SIGNAL);
    timer_settime(*timer, 0, &(struct itimerspec){{0, TICK_NS}, {0, TICK_NS}}, nullptr);
}
