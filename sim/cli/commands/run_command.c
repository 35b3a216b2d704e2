#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "sim/cli/live_help.h"
#include "sim/cli/output.h"
#include "sim/explore/replay.h"
#include "sim/export/format.h"
#include "sim/judge/report/summary.h"
#include "sim/run/run.h"
#include "sim/trace/story/narrator.h"

enum { LIVE, DURATION, SEED, REPLAY, QUIET, TRACE, REPORT, PERFETTO, VCD, JUNIT };

// The options that name a file to write.
static const struct {
    int option;
    const wk_format *format;
} file_kinds[] = {
    {TRACE, &wk_trace_format}, {REPORT, &wk_report_format}, {PERFETTO, &wk_perfetto_format},
    {VCD, &wk_vcd_format},     {JUNIT, &wk_junit_format},
};

constexpr int FILE_COUNT = WK_COUNT_OF(file_kinds);

constexpr int FLUSH_BYTES = 1 << 16;
constexpr int LIVE_SLICE_NS = 50 * 1000 * 1000;

typedef struct {
    const char *path; // of the scenario, or of firmware that stands alone
    wk_firmware *firmware;
    wk_replay *replay;
    wk_trace_header header;
    bool quiet;
    wk_output text, files[FILE_COUNT];
    wk_narrator *narrator;    // null if no story is told
    void *states[FILE_COUNT]; // null for a file that takes no events
    uint64_t lost_events;
} session;

// For the signal handler, which may run on any thread.
static wk_run *_Atomic current_run;
static atomic_bool is_signalled;

static void interrupt_run(void) {
    wk_run *run = atomic_load(&current_run);
    if (run) wk_run_interrupt(run);
}

static void on_signal(int) {
    const int interrupted_errno = errno;
    atomic_store(&is_signalled, true);
    interrupt_run();
    errno = interrupted_errno;
}

// Under nohup, a hang-up stays ignored.
static void catch_signals(void) {
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    struct sigaction hang_up;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    sigaction(SIGHUP, nullptr, &hang_up);
    if (hang_up.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
}

static void flush_events(session *self) {
    bool all_open = true;
    for (size_t i = 0; i < FILE_COUNT; i++) all_open &= wk_output_flush(&self->files[i]);
    if (!wk_output_flush(&self->text) || !all_open) interrupt_run();
}

static void accept_event(void *context, const wk_event *event) {
    session *self = context;
    size_t waiting = 0;
    if (event->kind == WK_EVENT_LOST) self->lost_events += (uint64_t)event->value;
    if (self->narrator) {
        wk_narrator_append(self->narrator, event, self->text.pending);
        waiting += self->text.pending->len;
    }
    for (size_t i = 0; i < FILE_COUNT; i++) {
        if (!self->states[i]) continue;
        file_kinds[i].format->append_event(self->states[i], event, self->files[i].pending);
        waiting += self->files[i].pending->len;
    }
    if (waiting >= FLUSH_BYTES) flush_events(self);
}

static bool open_files(session *self, const wk_arguments *arguments) {
    wk_output *outputs[FILE_COUNT];
    for (size_t i = 0; i < FILE_COUNT; i++) {
        outputs[i] = &self->files[i];
        outputs[i]->path = arguments->values[file_kinds[i].option];
        outputs[i]->in_haste = &is_signalled;
    }
    if (self->replay) g_ptr_array_add(arguments->also_read, g_strdup(arguments->values[REPLAY]));
    return wk_outputs_open(outputs, FILE_COUNT, arguments);
}

// Returns whether any of them takes events.
static bool begin_files(session *self) {
    bool takes_events = false;
    for (size_t i = 0; i < FILE_COUNT; i++) {
        if (!self->files[i].pending || !file_kinds[i].format->new_state) continue;
        self->states[i] = file_kinds[i].format->new_state(&self->header);
        takes_events = true;
    }
    return takes_events;
}

// Returns whether all of them were written.
static bool end_files(session *self, const wk_judge *judge) {
    bool written = true;
    for (size_t i = 0; i < FILE_COUNT; i++) {
        const wk_format *format = file_kinds[i].format;
        wk_output *file = &self->files[i];
        if (self->states[i]) format->free_state(g_steal_pointer(&self->states[i]));
        if (file->pending && format->append_verdict)
            format->append_verdict(judge, self->path, file->pending);
        written &= wk_output_close(file);
    }
    return written;
}

// Where a file takes standard output, there is no story, and the summary steps aside.
static void prepare_text(session *self) {
    bool is_taken = false;
    for (size_t i = 0; i < FILE_COUNT; i++) is_taken |= self->files[i].is_borrowed;
    wk_output_borrow(&self->text, is_taken ? STDERR_FILENO : STDOUT_FILENO);
    if (!self->quiet && !is_taken) {
        self->narrator = wk_narrator_new(self->header.scenario, wk_output_style(&self->text));
    }
}

static void play(session *self, wk_run *run) {
    const bool live = self->header.live;
    if (live && !self->quiet) {
        g_autoptr(GString) help = g_string_new(nullptr);
        wk_live_help_append(self->header.scenario, help);
        (void)fputs(help->str, stderr);
    }
    for (wk_time until = live ? LIVE_SLICE_NS : WK_NEVER; wk_run_advance(run, until);) {
        flush_events(self);
        if (live) until = wk_run_now(run) + LIVE_SLICE_NS;
    }
}

static wk_exit_status conclude(session *self, const wk_judge *judge) {
    const bool has_files = end_files(self, judge);
    const wk_summary_options options = {wk_output_style(&self->text), self->lost_events};
    if (self->replay && (!self->quiet || !wk_judge_ok(judge))) {
        if (self->narrator) wk_put(self->text.pending, "\n");
        wk_replay_append_story(self->replay, self->text.pending);
    }
    (self->quiet ? wk_summary_append_failures : wk_summary_append)(judge, &options,
                                                                   self->text.pending);
    if (self->header.live && !wk_judge_ok(judge)) {
        wk_put(self->text.pending, "A slow or busy host can cause this in a live run. To judge the "
                                   "model alone, run it without --live.\n");
    }
    if (!wk_output_close(&self->text) || !has_files) return WK_EXIT_BAD_INPUT;
    return wk_judge_ok(judge) ? WK_EXIT_OK : WK_EXIT_FAILED;
}

static wk_exit_status run_session(session *self) {
    const wk_trace_header *header = &self->header;
    catch_signals();
    prepare_text(self);
    const bool files_take_events = begin_files(self);
    const wk_run_options options = {
        .guide = self->replay ? wk_replay_guide(self->replay) : nullptr,
        .live = header->live,
        .firmware = self->firmware,
        .duration = header->duration,
        .seed = header->seed,
        .sink = {self->narrator || files_take_events ? accept_event : nullptr, self},
    };
    wk_run *run = wk_run_new(header->scenario, &options);
    atomic_store(&current_run, run);
    if (atomic_load(&is_signalled)) interrupt_run();
    play(self, run);
    atomic_store(&current_run, nullptr);

    const wk_exit_status status = conclude(self, wk_run_judge(run));
    wk_run_free(run);
    g_clear_pointer(&self->narrator, wk_narrator_free);
    return status;
}

static bool load_replay(session *self, const char *which) {
    if (!which) return true;
    g_autoptr(GString) messages = g_string_new(nullptr);
    self->replay =
        wk_replay_new(which, &(wk_sources){self->header.scenario, self->firmware}, messages);
    (void)fputs(messages->str, stderr);
    if (self->replay) self->header.seed = wk_replay_seed(self->replay);
    return self->replay != nullptr;
}

static wk_exit_status load_and_run(session *self, const wk_arguments *arguments) {
    wk_scenario *scenario = wk_load_or_complain(self->firmware, wk_scenario_argument(arguments));
    if (!scenario) return WK_EXIT_BAD_INPUT;
    self->header.scenario = scenario;
    self->header.frame_sizes = wk_firmware_frame_sizes(self->firmware);
    if (!arguments->values[DURATION]) self->header.duration = scenario->duration;
    if (!arguments->values[SEED]) self->header.seed = scenario->seed;

    const bool is_ready =
        load_replay(self, arguments->values[REPLAY]) && open_files(self, arguments);
    const wk_exit_status status = is_ready ? run_session(self) : WK_EXIT_BAD_INPUT;
    wk_replay_free(self->replay);
    wk_scenario_free(scenario);
    return status;
}

static wk_exit_status run(const wk_arguments *arguments) {
    const char *const *values = arguments->values;
    session self = {
        .path = wk_first_argument(arguments),
        .header.live = values[LIVE] != nullptr,
        .quiet = values[QUIET] != nullptr,
        .text.in_haste = &is_signalled,
    };
    if (!wk_option_read_time(arguments, DURATION, &self.header.duration) ||
        !wk_option_read_number(arguments, SEED, &self.header.seed)) {
        return WK_EXIT_BAD_INPUT;
    }
    if (wk_options_clash(arguments, REPLAY, LIVE) || wk_options_clash(arguments, REPLAY, SEED))
        return WK_EXIT_BAD_INPUT;
    const wk_firmware_use use = self.header.live ? WK_FIRMWARE_LIVE : WK_FIRMWARE_VIRTUAL;
    if (!wk_compile_or_complain(arguments, use, &self.firmware)) return WK_EXIT_BAD_INPUT;
    const wk_exit_status status = load_and_run(&self, arguments);
    wk_firmware_free(self.firmware);
    return status;
}

const wk_command wk_run_command = {
    .name = "run",
    .summary = "Run a scenario, tell its story, and check its expectations",
    .details =
        "Runs the scenario, and prints what happens and then a summary. C files are compiled,\n"
        "as CC and CFLAGS say, and run with it, or alone. A FILE or an OUT of - is standard\n"
        "input or output. Exit status: 0 if all held; 1 if an expectation failed, or a fault\n"
        "or finding was unexpected; 2 for bad input or usage, C that does not compile, or an\n"
        "output that cannot be written.",
    .takes_firmware = true,
    .example = "waken run app.json --duration 2s --quiet --report report.json",
    .options =
        {
            [LIVE] = {"live", nullptr, "Run on the host's threads and signals, in real time"},
            [DURATION] = {"duration", "TIME", "Run this long, such as 500ms, whatever FILE says"},
            [SEED] = {"seed", "N", "Seed the random choices with N, whatever FILE says"},
            [REPLAY] = {"replay", "FILE", "Make the run that `explore` saved; or give seed=N"},
            [QUIET] = {"quiet", nullptr, "Print only what failed"},
            [TRACE] = {"trace", "OUT.jsonl", "Write every event, as one JSON object a line"},
            [REPORT] = {"report", "OUT.json", "Write the run's figures as JSON"},
            [PERFETTO] = {"perfetto", "OUT.json", "Write a timeline that Perfetto opens"},
            [VCD] = {"vcd", "OUT.vcd", "Write pins, variables and task states as waveforms"},
            [JUNIT] = {"junit", "OUT.xml", "Write each expectation as a test case, for CI"},
        },
    .run = run,
};
