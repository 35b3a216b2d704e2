#include "sim/firmware/running/crash.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unwind.h>

#include "sim/firmware/running/stall.h"
#include "sim/run/stream.h"
#include "sim/trace/text.h"

constexpr int PAGE = 4096;
constexpr int EVENT_STACK = 8 * PAGE;
constexpr int HANDLER_STACK = 32 * PAGE;
constexpr int NEAR_STACK = 16 * PAGE;

static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
static struct sigaction earlier_actions[WK_COUNT_OF(faults)];

bool wk_crash_is_possible(void) {
    return wk_this_scene() && wk_this_scene()->run->options.firmware;
}

// A caller's address is that of the instruction after its call, which may be on the next line.
static _Unwind_Reason_Code note_call(struct _Unwind_Context *frame, void *context) {
    wk_run *const run = context;
    wk_crash_note *const note = &run->crash;
    int was_interrupted = 0;
    const uintptr_t address = _Unwind_GetIPInfo(frame, &was_interrupted);
    if (!wk_code_contains(run->options.firmware->code, address)) return _URC_NO_REASON;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the unwinder gives addresses as numbers.
    note->calls[note->call_count++] = (const char *)address - !was_interrupted;
    return note->call_count < WK_COUNT_OF(note->calls) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

// The stack is walked last. If it is so torn that this faults too, the rest is noted already.
void wk_crash_plainly(wk_finding_kind kind, const char *cause) {
    (void)wk_lock_quietly();
    const wk_scene *scene = wk_this_scene();
    wk_run *const run = scene->run;
    if (!run->ended_early) {
        run->ended_early = true;
        wk_choose_shortcuts(run);
        run->end = wk_chip_now(run->chip);
        run->crash.finding = (wk_event){.kind = WK_EVENT_FINDING,
                                        .who = wk_acting(scene)->id,
                                        .core = scene->core,
                                        .detail = (uint8_t)kind};
        memccpy(run->crash.cause, cause, '\0', sizeof run->crash.cause - 1);
        _Unwind_Backtrace(note_call, run);
    }
    wk_chip_abandon();
}

void wk_crash(wk_finding_kind kind, const char *cause, ...) {
    char text[sizeof wk_this_scene()->run->crash.cause];
    va_list values;
    va_start(values, cause);
    (void)vsnprintf(text, sizeof text, cause, values);
    va_end(values);
    wk_crash_plainly(kind, text);
}

void wk_crash_on_panic(const char *complaint) {
    wk_crash(WK_FINDING_CRASH, "broke a rule of the runtime: %s", complaint);
}

// No address is given, since addresses differ from run to run and a trace does not.
static const char *cause_of(int number, const siginfo_t *info, const void *context) {
    const uintptr_t address = (uintptr_t)info->si_addr;
    if (number == SIGABRT) return "called abort";
    if (number == SIGFPE) return "divided by zero, or made a division overflow";
    if (number == SIGILL) return "reached a trap or an illegal instruction";
    if (address - wk_host_stack_at(context) + NEAR_STACK < 2 * (uintptr_t)NEAR_STACK)
        return "overflowed its stack, or an array on it";
    return address < PAGE && info->si_code != SI_KERNEL ? "used a null pointer"
                                                        : "used memory that is not its own";
}

static void on_fault(int number, siginfo_t *info, void *context) {
    if (wk_crash_is_possible()) wk_crash_plainly(WK_FINDING_CRASH, cause_of(number, info, context));
    for (size_t i = 0; i < WK_COUNT_OF(faults); i++)
        sigaction(faults[i], &earlier_actions[i], nullptr);
    (void)raise(number);
}

// The sanitizer has printed its report by now, and would end the program next.
static void on_sanitizer_report(const char *report) {
    static const char opening[] = "AddressSanitizer: ";
    const char *kind = strstr(report, opening);
    if (!kind || !wk_crash_is_possible()) return;
    kind += strlen(opening);
    wk_crash(WK_FINDING_CRASH, "was stopped by AddressSanitizer, for a %.*s",
             (int)strcspn(kind, " \n"), kind);
}

// The handler never returns, so its signal must not be blocked while it runs.
static gpointer catch_faults(gpointer unused) {
    const struct sigaction action = {.sa_sigaction = on_fault,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < WK_COUNT_OF(faults); i++)
        sigaction(faults[i], &action, &earlier_actions[i]);
    const union {
        void *address;
        void (*set)(void (*callback)(const char *));
    } sanitizer = {dlsym(RTLD_DEFAULT, "__asan_set_error_report_callback")};
    if (sanitizer.address) sanitizer.set(on_sanitizer_report);
    return unused;
}

static void drop_handler_stack(gpointer room) {
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, nullptr);
    g_free(room);
}

// A stack that has overflowed has no room for the handler. A sanitizer brings another itself.
void wk_crash_prepare_thread(void) {
    static GOnce handlers = G_ONCE_INIT;
    static GPrivate handler_stack = G_PRIVATE_INIT(drop_handler_stack);
    static thread_local bool is_prepared;
    wk_stall_watch();
    if (is_prepared) return;
    is_prepared = true;
    g_once(&handlers, catch_faults, nullptr);
    stack_t stack;
    if (sigaltstack(nullptr, &stack) == 0 && !(stack.ss_flags & SS_DISABLE)) return;
    stack = (stack_t){.ss_sp = g_malloc(HANDLER_STACK), .ss_size = HANDLER_STACK};
    g_private_set(&handler_stack, stack.ss_sp);
    sigaltstack(&stack, nullptr);
}

[[gnu::noinline, gnu::no_sanitize("address")]] void wk_crash_need_stack(void) {
    volatile char room[EVENT_STACK];
    for (size_t end = sizeof room; end > 0; end -= PAGE) room[end - 1] = 0;
}

static const char *find_line(const wk_run *run) {
    const char *line = nullptr;
    for (uint8_t i = 0; !line && i < run->crash.call_count; i++)
        line = wk_firmware_line_at(run->options.firmware, run->crash.calls[i]);
    return line;
}

static const char *advice_for(wk_finding_kind kind) {
    if (kind != WK_FINDING_LIVELOCK) return "To see its stack, run the same command under gdb.";
    return "C takes no time, so the clock would never move. Await something in the loop, or call "
           "wk_work; and if it waits for a flag, make that volatile.";
}

void wk_crash_report(wk_run *run) {
    wk_event finding = run->crash.finding;
    if (!finding.who) return;
    g_autofree char *cause = g_utf8_make_valid(run->crash.cause, -1);
    g_autoptr(GString) text = g_string_new(wk_name(run->scenario, finding.who));
    const char *line = find_line(run);
    g_string_append_printf(text, " %s%s%s. The run ends here, at ", cause, line ? ", at " : "",
                           line ? line : "");
    wk_put_time(text, run->end);
    g_string_append_printf(text, ". %s", advice_for(finding.detail));
    finding.t = run->end;
    finding.has_text = true;
    finding.text = text->str;
    wk_judge_accept(run->judge, &finding);
}
